/** A peer's programs, as a test case: all pipelines must agree. */
import type { FileGenerator } from "../../generators/generator.js";
import { strictEquality } from "../../properties/equality.js";
import { wholeFilesTransformer } from "../../transformers/whole-files.js";
import { operate } from "../operator/operator.js";
import { findingsAmong } from "../triage/disagreement.js";
import { pipelinesAt } from "./flags.js";
import { recipeOf } from "./plan.js";
import type { Tested, UnitContext, Work } from "./unit.js";

export async function testFiles(
  generator: FileGenerator,
  { plan, subjects, seeds }: Work,
  { signal, found }: UnitContext,
): Promise<Tested> {
  const pipelines = subjects.flatMap((subject) => pipelinesAt(subject, seeds[0]));
  const limits = { compileSeconds: Math.max(30, plan.timeoutSeconds), runSeconds: plan.timeoutSeconds };
  const trans = pipelines.map((pipeline, at) => wholeFilesTransformer(pipeline, { ...limits, discardSlow: at === 0 }));
  let checks = 0;
  const timedOut: string[] = [];
  for (const seed of seeds) {
    const recipe = recipeOf(plan, subjects[0], seed);
    const files = await generator.generate(recipe, signal);
    if (!files) continue;
    const { discarded, failures } = await operate(
      { name: generator.name, gen: { samples: () => [{ value: files }] }, trans, prop: strictEquality },
      { seed, iterations: 1, signal },
    );
    if (discarded) timedOut.push(recipe.seed);
    checks += discarded ? 0 : pipelines.length;
    for (const { results } of failures) {
      const runs = pipelines.map((pipeline, at) => ({ pipeline, result: results[at] }));
      for (const finding of await findingsAmong(files, runs, { limits, signal })) found({ ...finding, recipe });
    }
  }
  return { checks, timedOut };
}
