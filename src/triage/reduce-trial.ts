/** Reduces a finding that has a typed tree: first the program, then its flags, and last the form of its file. */

import { firstDifference } from "../base/difference.js";
import { minimise } from "../base/minimise.js";
import { levelOf, type Pipeline } from "../core/pipeline.js";
import { FEATURES } from "../ir/features.js";
import { expectedOf } from "../ir/interpret/interpreter.js";
import { decodeTrial, type Trial } from "../ir/trial.js";
import { withScratch } from "../process/scratch.js";
import { cpuSecondsSoFar } from "../process/usage.js";
import { reduce } from "../reduce/reduce.js";
import type { Finding, Reproducer, Symptom } from "../store/finding.js";
import { wholeFlags } from "../toolchain/extra-flags.js";
import { DEFAULT_LEVELS } from "../toolchain/levels.js";
import { TrialRunner } from "../toolchain/trial-runner.js";
import { batchLimits, patientLimits } from "./limits.js";
import { isAsFrequent, isIntermittent, triesFor } from "./rate.js";
import { replay, symptomOf } from "./replay.js";
import { failingAlone } from "./reproducer.js";

export interface ReduceOptions {
  readonly signal?: AbortSignal;
  /** Flags that make the finding pass. They must make the result pass too, or it has become another bug. */
  readonly cure?: readonly string[];
  /** The search ends with what it has after this much. */
  readonly cpuSeconds?: number;
  /** Gets each smaller reproducer as soon as it is confirmed. */
  readonly onBetter?: (reproducer: Reproducer) => void;
}

/** A candidate that runs for longer than this among others seems to hang. */
const SCREENING_RUN_SECONDS = 0.1;

/** Gives the original if it no longer fails. */
export async function reduceTrialFinding(finding: Finding, options: ReduceOptions = {}): Promise<Reproducer> {
  const { signal, cure, cpuSeconds = Number.POSITIVE_INFINITY, onBetter } = options;
  const { original, recipe, kind, signature } = finding;
  if (!original.trial) throw new TypeError("only a generated program has a tree to reduce");
  const deadline = cpuSecondsSoFar() + cpuSeconds;
  const without = FEATURES.filter((feature) => recipe && !recipe.features.includes(feature));
  const isSame = (symptom?: Pick<Symptom, "kind" | "signature">): boolean =>
    symptom?.kind === kind && symptom.signature === signature;
  const cured = (pipeline: Pipeline): Pipeline => ({ ...pipeline, flags: [...pipeline.flags, ...(cure ?? [])] });

  const confirmed = async (
    trial: Trial,
    pipeline: Pipeline,
    form: { direct?: boolean; patient?: boolean } = {},
  ): Promise<Reproducer | undefined> => {
    const limits = { ...(form.patient ? patientLimits : batchLimits)(pipeline), signal };
    const failing = await failingAlone(trial, pipeline, { ...limits, without, direct: form.direct });
    if (!failing || !isSame(failing.symptom) || !isAsFrequent(failing.symptom.rate, original.rate)) return undefined;
    const { reproducer } = failing;
    return cure && (await replay({ ...reproducer, pipeline: cured(reproducer.pipeline) }, limits))
      ? undefined
      : reproducer;
  };
  let best = original;
  const keep = (reproducer?: Reproducer): boolean => {
    if (!reproducer) return false;
    best = reproducer;
    // A time-out counts only at the patient limit, so a quick one is not yet a result.
    if (kind !== "hang" && kind !== "compile-timeout") onBetter?.(reproducer);
    return true;
  };

  const start = decodeTrial(original.trial);
  if (!(await confirmed(start, original.pipeline))) return original;
  const screenings = isIntermittent(original.rate) ? Math.ceil(triesFor(original) / 2) : 1;
  const inBatch = async (trials: readonly Trial[]): Promise<boolean[]> => {
    const same = (await symptomsOf(trials, original.pipeline, signal, screenings)).map(isSame);
    const failing = trials.filter((_, at) => same[at]);
    const uncured = cure ? await symptomsOf(failing, cured(original.pipeline), signal) : [];
    return trials.map((trial, at) => same[at] && !uncured[failing.indexOf(trial)]);
  };
  const oneByOne = async (trials: readonly Trial[]): Promise<boolean[]> => {
    for (const trial of trials)
      if (await confirmed(trial, original.pipeline)) return trials.map((other) => other === trial);
    return trials.map(() => false);
  };
  const trial = await reduce(start, {
    // A failure that depends on the stack or on the checks themselves shows only in a file of its own.
    screen: (await inBatch([start]))[0] ? inBatch : oneByOne,
    accept: async (candidate) => keep(await confirmed(candidate, original.pipeline)),
    isOver: () => cpuSecondsSoFar() > deadline,
  });

  await simplifyPipeline(original.pipeline, async (pipeline) => keep(await confirmed(trial, pipeline)));
  const result =
    (await confirmed(trial, best.pipeline, { direct: true, patient: true })) ??
    (await confirmed(trial, best.pipeline, { patient: true })) ??
    original;
  onBetter?.(result);
  return result;
}

async function symptomsOf(
  trials: readonly Trial[],
  pipeline: Pipeline,
  signal?: AbortSignal,
  runs = 1,
): Promise<(Omit<Symptom, "observed"> | undefined)[]> {
  const isQuick = !pipeline.runUnder && !pipeline.slowness;
  const limits = { ...batchLimits(pipeline), ...(isQuick && { runSeconds: SCREENING_RUN_SECONDS }) };
  const symptoms = new Map<Trial, Omit<Symptom, "observed">>();
  await withScratch(async (scratch) => {
    const runner = new TrialRunner(pipeline, { scratch, signal }, limits);
    for (let run = 0; run < runs; run++) {
      const passing = trials.filter((trial) => !symptoms.has(trial));
      for (const [at, outcome] of (await runner.run(passing)).entries()) {
        if (outcome.kind === "fault") symptoms.set(passing[at], symptomOf(outcome.fault));
        else if (outcome.kind === "ok" && firstDifference(expectedOf(passing[at]), outcome.value))
          symptoms.set(passing[at], { kind: "wrong-code", signature: "" });
      }
    }
  });
  return trials.map((trial) => symptoms.get(trial));
}

/** Offers one compiler for two, fewer flags, and lower levels. The last pipeline that `takes` is the simplest. */
async function simplifyPipeline(given: Pipeline, takes: (pipeline: Pipeline) => Promise<boolean>): Promise<void> {
  const alone = { ...given, callee: undefined };
  const pipeline = given.callee && (await takes(alone)) ? alone : given;
  const level = levelOf(pipeline);
  const at = (chosen: string, flags: readonly string[]): Pipeline => ({
    ...pipeline,
    flags: [chosen, ...flags].filter(Boolean),
  });
  const others = pipeline.flags.filter((flag) => flag !== level);
  const needed = (await minimise(wholeFlags(others), (fewer) => takes(at(level, fewer.flat())))).flat();
  for (const lower of DEFAULT_LEVELS.slice(0, Math.max(0, DEFAULT_LEVELS.indexOf(level)))) {
    if (await takes(at(lower, needed))) return;
  }
}
