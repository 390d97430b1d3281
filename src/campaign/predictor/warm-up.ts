import type { NewExample } from "../../store/examples.js";
import { type Finding, idOf } from "../../store/finding.js";
import type { Plan } from "../../store/plan.js";
import type { Workspace } from "../../store/workspace.js";
import { type RaceOptions, runCourse } from "./evaluate.js";
import type { Lesson } from "./guidance.js";
import type { Setup } from "./setup.js";

/** How many examples a first model needs. */
export function warmUpSize({ unitSize }: Plan): number {
  return Math.max(80, 4 * unitSize);
}

/** The observations that have features, as examples. An ordinary one stands for `weight` programs. */
export function examplesIn(
  { observations }: Lesson,
  findings: readonly Finding[],
  { isPlain, weight }: Pick<NewExample, "isPlain" | "weight">,
): NewExample[] {
  return observations.flatMap(({ features, ...observation }) => {
    const ids = findings.filter(({ recipe }) => recipe?.seed === observation.seed).map(idOf);
    const isOrdinary = ids.length === 0 && !observation.timedOut;
    return features ? [{ ...observation, features, isPlain, weight: isOrdinary ? weight : 1, findings: ids }] : [];
  });
}

/** Tests so many programs in plain order, from the plan's seed, and adds them to the training set. */
export async function warmUp(
  workspace: Workspace,
  { plan, sensor, fit, canWatch }: Setup,
  programs: number,
  options: Omit<RaceOptions, "found">,
): Promise<void> {
  const examples = workspace.examples(fit);
  const findings: Finding[] = [];
  await runCourse(
    {
      plan,
      guidance: { ...sensor, study: "all", watch: canWatch },
      isOver: (units) => units * plan.unitSize >= programs,
      found: (finding) => {
        workspace.findings.add(finding);
        findings.push(finding);
      },
      finished: ({ lesson }) => lesson && examples.add(examplesIn(lesson, findings, { isPlain: true, weight: 1 })),
    },
    options,
  );
  examples.trim();
}
