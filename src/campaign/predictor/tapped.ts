import type { Finding } from "../../store/finding.js";
import type { Lane } from "../lane.js";
import type { Unit, UnitResult } from "../unit.js";

/** Changes a unit before it runs, and hears what came of it. */
export type Tap = (unit: Unit) => {
  readonly unit: Unit;
  readonly finish: (result: UnitResult, findings: readonly Finding[]) => UnitResult;
};

export function tapped(lane: Lane, tap: Tap): Lane {
  return {
    get capacity() {
      return lane.capacity;
    },
    close: () => lane.close(),
    run: async (plan, given, context) => {
      const { unit, finish } = tap(given);
      const findings: Finding[] = [];
      const found = (finding: Finding): void => {
        findings.push(finding);
        context.found(finding);
      };
      const result = await lane.run(plan, unit, { ...context, found });
      return result && finish(result, findings);
    },
  };
}
