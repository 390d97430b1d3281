/** Programs in the IR, as a test case: the interpreter and each pipeline must give exactly the same. */
import type { TrialGenerator } from "../../generators/generator.js";
import { strictEquality } from "../../properties/equality.js";
import { compilerTransformer } from "../../transformers/compiler.js";
import { wholePrograms } from "../../transformers/computation.js";
import { evalTransformer } from "../../transformers/eval.js";
import { firstDifference } from "../base/difference.js";
import { groupBy, sum, unique } from "../base/lists.js";
import { levelOf, nameOf, type Pipeline } from "../core/pipeline.js";
import type { Result } from "../core/property.js";
import { FEATURES } from "../ir/features.js";
import type { Trial, Values } from "../ir/trial.js";
import { operate } from "../operator/operator.js";
import type { Kind } from "../store/finding.js";
import type { Subject } from "../store/plan.js";
import { confirm, type Hint } from "../triage/confirm.js";
import { batchLimits, patientLimits } from "../triage/limits.js";
import { symptomOf } from "../triage/replay.js";
import { vote } from "../triage/vote.js";
import { pipelinesAt } from "./flags.js";
import { recipeOf } from "./plan.js";
import type { Tested, UnitContext, Work } from "./unit.js";

type Outputs = readonly Values[];
type Misbehaviour = Pick<Hint, "kind" | "input" | "pipeline"> & { readonly subject: Subject };

export async function testTrials(
  generator: TrialGenerator,
  { plan, subjects, seeds }: Work,
  context: UnitContext,
): Promise<Tested> {
  const { signal } = context;
  const recipes = seeds.map((seed) => recipeOf(plan, subjects[0], seed));
  await generator.prepare?.();
  const trials = recipes.map(generator.generate);
  const columns = subjects.flatMap((subject) =>
    pipelinesAt(subject, seeds[0]).map((pipeline) => ({ subject, pipeline })),
  );
  const { failures } = await operate<Trial, Outputs>(
    {
      name: generator.name,
      gen: { samples: () => trials.map((value) => ({ value })) },
      trans: [
        evalTransformer(wholePrograms),
        ...columns.map(({ pipeline }) => compilerTransformer(wholePrograms, pipeline, batchLimits(pipeline))),
      ],
      prop: strictEquality,
    },
    { seed: seeds[0], iterations: trials.length, signal },
  );

  const timedOut: string[] = [];
  const keyOf = (subject: Subject, kind: Kind): string => `${subjects.indexOf(subject)} ${kind}`;
  for (const { input: trial, results } of failures) {
    const recipe = recipes[trials.indexOf(trial)];
    const neighbours = trials.filter((other) => other !== trial).map(({ program }) => program);
    const wrong = columns.flatMap(({ subject, pipeline }, at) =>
      misbehaviour(subject, pipeline, results[0].value, results[at + 1]),
    );
    if (wrong.some(({ kind }) => kind === "hang" || kind === "compile-timeout")) timedOut.push(recipe.seed);
    // Hints of two kinds may turn out to be one failure.
    const reported = new Set<string>();
    for (const alike of groupBy(wrong, ({ subject, kind }) => keyOf(subject, kind)).values()) {
      const { subject, pipeline, kind } = alike[0];
      const without = FEATURES.filter((feature) => !subject.features.includes(feature));
      const options = { ...patientLimits(pipeline), without, signal };
      const failing = await firstOf(alike, (hint) => confirm({ ...hint, trial, neighbours }, options));
      if (!failing) {
        context.unconfirmed?.(recipe.seed, `${kind} with ${nameOf(pipeline)}`);
        continue;
      }
      if (reported.has(keyOf(subject, failing.symptom.kind))) continue;
      reported.add(keyOf(subject, failing.symptom.kind));
      const shownAt = alike.findIndex((hint) => levelOf(hint.pipeline) === levelOf(failing.reproducer.pipeline));
      context.found({
        kind: failing.symptom.kind,
        signature: failing.symptom.signature,
        compiler: subject.compiler,
        levels: unique(alike.slice(shownAt).map((hint) => levelOf(hint.pipeline))).filter(Boolean),
        recipe,
        original: failing.reproducer,
        suspect: await vote(failing, subject.target, options),
      });
    }
  }
  return { checks: columns.length * sum(trials.map(({ inputs }) => inputs.length)), timedOut };
}

function misbehaviour(
  subject: Subject,
  pipeline: Pipeline,
  expected: Outputs,
  result: Result<Outputs>,
): Misbehaviour[] {
  if (result.kind === "fault") return [{ subject, pipeline, kind: symptomOf(result.fault).kind }];
  const difference = firstDifference(expected, result.value);
  return difference ? [{ subject, pipeline, kind: "wrong-code", input: Number(difference.path[0]) }] : [];
}

async function firstOf<Item, Found>(
  items: readonly Item[],
  attempt: (item: Item) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  for (const item of items) {
    const found = await attempt(item);
    if (found) return found;
  }
  return undefined;
}
