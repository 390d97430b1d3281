/** A unit is a fixed range of seeds. What it does follows from the plan and its position, never from jobs or timing. */
import { generatorNamed } from "../../generators/index.js";
import { groupBy, range } from "../base/lists.js";
import type { Counts } from "../store/campaigns.js";
import type { Finding } from "../store/finding.js";
import type { Plan, Subject } from "../store/plan.js";
import { testFiles } from "./test-files.js";
import { testTrials } from "./test-trials.js";

export interface Unit {
  readonly position: number;
  /** Less than the plan's size only where a budget of programs ends. */
  readonly size: number;
}

export interface UnitContext {
  readonly signal?: AbortSignal;
  /** Gets each finding as soon as it is confirmed. */
  readonly found: (finding: Finding) => void;
  /** Hears of each failure that did not come again alone. */
  readonly unconfirmed?: (seed: string, what: string) => void;
}

/** Some seeds, and compilers that all get the same program for each. */
export interface Work {
  readonly plan: Plan;
  readonly subjects: readonly Subject[];
  readonly seeds: readonly bigint[];
}

export type Tested = Pick<Counts, "checks" | "timeouts">;

export function seedsOf({ seed, unitSize }: Plan, { position, size }: Unit): bigint[] {
  return range(size).map((offset) => BigInt.asUintN(64, BigInt(seed) + BigInt(position * unitSize + offset)));
}

export async function runUnit(plan: Plan, unit: Unit, context: UnitContext): Promise<Counts> {
  const generator = generatorNamed(plan.generator);
  const seeds = seedsOf(plan, unit);
  const dialectOf = ({ target, features }: Subject): string =>
    JSON.stringify([target, generator.kind === "trials" && features]);
  let [checks, timeouts] = [0, 0];
  for (const subjects of groupBy(plan.subjects, dialectOf).values()) {
    const work = { plan, subjects, seeds };
    const tested = await (generator.kind === "trials"
      ? testTrials(generator, work, context)
      : testFiles(generator, work, context));
    checks += tested.checks;
    timeouts = Math.max(timeouts, tested.timeouts);
  }
  return { programs: seeds.length, skipped: 0, timeouts, checks };
}
