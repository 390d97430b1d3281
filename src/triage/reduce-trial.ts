/** Reduces a finding that has a typed tree: first the program, then its flags, and last the form of its file. */

import type { Pipeline } from "../core/pipeline.js";
import { isAtRun, isSlow } from "../core/symptom.js";
import { FEATURES } from "../ir/features.js";
import { decodeTrial, type Trial } from "../ir/trial.js";
import { cpuDeadline, cpuSecondsSoFar } from "../process/usage.js";
import { type Judge, reduce } from "../reduce/reduce.js";
import { type Finding, isPlaced, type Reproducer } from "../store/finding.js";
import type { Executor } from "../toolchain/executor.js";
import { type Sign, screenBatch } from "./batch-screen.js";
import { batchLimits, Impatience, patientLimits } from "./limits.js";
import { isAsFrequent, isIntermittent, triesFor } from "./rate.js";
import { replay } from "./replay.js";
import { failingAlone } from "./reproducer.js";
import { simplifyPipeline } from "./simplify-pipeline.js";

export interface ReduceOptions {
  /** Flags that make the finding pass. They must make the result pass too, or it has become another bug. */
  readonly cure?: readonly string[];
  /** The search ends with what it has after this much. */
  readonly cpuSeconds?: number;
  /** Says of the best so far that it is a bug which has a reduced program already. That ends the search. */
  readonly isKnown?: (reproducer: Reproducer) => boolean;
  /** Gets each smaller reproducer as soon as it is confirmed. */
  readonly onBetter?: (reproducer: Reproducer) => void;
}

const HANGS_A_SCREENING = 4;

/** Gives the original if it no longer fails. */
export async function reduceTrialFinding(
  finding: Finding,
  executor: Executor,
  options: ReduceOptions = {},
): Promise<Reproducer> {
  const [isOver, impatience] = [cpuDeadline(options.cpuSeconds ?? Number.POSITIVE_INFINITY), new Impatience()];
  const attempt = () => search(finding, executor, { ...options, isOver, impatience });
  // The search may slide from a build that never ends to one that is merely slow.
  const result = (await attempt()) ?? (!isOver() && impatience.relent() ? await attempt() : undefined);
  if (!result) options.onBetter?.(finding.original);
  return result ?? finding.original;
}

/** Gives nothing if what it comes down to does not fail under the full limits. */
async function search(
  finding: Finding,
  given: Executor,
  { cure, isKnown, onBetter, isOver, impatience }: ReduceOptions & { isOver: () => boolean; impatience: Impatience },
): Promise<Reproducer | undefined> {
  const { original, recipe, kind, signature } = finding;
  if (!original.trial) throw new TypeError("only a generated program has a tree to reduce");
  // The names and literals of a tree are printed as they are, so each part of a foreign one is foreign too.
  const { isForeign } = original;
  const executor = isForeign ? given.wary() : given;
  const without = FEATURES.filter((feature) => recipe && !recipe.features.includes(feature));
  const start = decodeTrial(original.trial);
  const quickly = { ...batchLimits(original.pipeline, [start]), without };
  // A program may run wild for seconds before it dies. Under the usual limit of a search, that looks like a hang.
  const diesLate =
    kind === "wrong-code" && (await failingAlone(start, original.pipeline, executor, quickly))?.symptom.kind === "hang";
  const isSame = (sign?: Sign): boolean => sign?.kind === kind && sign.signature === signature;
  const cured = (pipeline: Pipeline): Pipeline => ({ ...pipeline, flags: [...pipeline.flags, ...(cure ?? [])] });

  const confirmed = async (
    trial: Trial,
    pipeline: Pipeline,
    form: { direct?: boolean; patient?: boolean } = {},
  ): Promise<Reproducer | undefined> => {
    const isPatient = form.patient || diesLate;
    const limits = isPatient ? patientLimits(pipeline, [trial]) : impatience.tighten(batchLimits(pipeline, [trial]));
    const started = cpuSecondsSoFar();
    const failing = await failingAlone(trial, pipeline, executor, { ...limits, without, direct: form.direct });
    if (!failing && kind === "compile-timeout") impatience.ended(cpuSecondsSoFar() - started);
    if (!failing || !isSame(failing.symptom) || !isAsFrequent(failing.symptom.rate, original.rate)) return undefined;
    const reproducer = { ...failing.reproducer, ...(isForeign && { isForeign }) };
    return cure && (await replay({ ...reproducer, pipeline: cured(reproducer.pipeline) }, executor, limits))
      ? undefined
      : reproducer;
  };
  let best = original;
  const keep = (reproducer?: Reproducer): boolean => {
    if (!reproducer) return false;
    best = reproducer;
    // A time-out counts only at the patient limit, so a quick one is not yet a result.
    if (!isSlow(kind)) onBetter?.(reproducer);
    return true;
  };

  if (!(await confirmed(start, original.pipeline))) return original;
  const screenings = isIntermittent(original.rate) ? Math.ceil(triesFor(original) / 2) : 1;
  const inBatch: Judge["screen"] = async (trials) => {
    const signs = await screenBatch(trials, original.pipeline, executor, {
      wantsAnother: (runs) => runs < screenings && !isOver(),
      mostHangs: kind === "hang" ? HANGS_A_SCREENING : undefined,
    });
    const failing = trials.filter((trial) => isSame(signs.get(trial)));
    const uncured = cure && (await screenBatch(failing, cured(original.pipeline), executor));
    return trials.map((trial) => (signs.has(trial) ? failing.includes(trial) && !uncured?.get(trial) : undefined));
  };
  // A hang that was screened alone need not be waited for a second time.
  const screened = new WeakMap<Trial, Reproducer | undefined>();
  const oneByOne: Judge["screen"] = async (trials) => {
    const verdicts: boolean[] = [];
    for (const trial of trials) {
      if (verdicts.at(-1) || isOver()) break;
      screened.set(trial, await confirmed(trial, original.pipeline));
      verdicts.push(!!screened.get(trial));
    }
    return verdicts;
  };
  const trial = await reduce(start, {
    // A failure that depends on the stack or on the checks themselves shows only in a file of its own. A build that
    // does not end would be waited for in every part of a batch, and one that dies without a word would split it blindly.
    screen: (isAtRun(kind) || isPlaced(finding)) && (await inBatch([start]))[0] ? inBatch : oneByOne,
    accept: async (candidate) =>
      keep((isSlow(kind) && screened.get(candidate)) || (await confirmed(candidate, original.pipeline))),
    isOver,
    isEnough: () => !!isKnown?.(best),
  });

  // Even the finding of a known bug may turn out to be its smallest, and be the one that is shown.
  await simplifyPipeline(original.pipeline, async (pipeline) => keep(await confirmed(trial, pipeline)));
  if (isKnown?.(best) && !isSlow(kind)) return best;
  const result =
    (await confirmed(trial, best.pipeline, { direct: true, patient: true })) ??
    (await confirmed(trial, best.pipeline, { patient: true }));
  if (result) onBetter?.(result);
  return result;
}
