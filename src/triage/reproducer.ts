import type { Pipeline } from "../core/pipeline.js";
import { usesFloats } from "../ir/features.js";
import { printSelfChecking, type SelfCheckingOptions } from "../ir/print/self-checking.js";
import { encodeTrial, type Trial } from "../ir/trial.js";
import type { Reproducer, Symptom } from "../store/finding.js";
import { isSplit } from "../toolchain/batch-build.js";
import { identify } from "../toolchain/identity.js";
import { type ReplayOptions, replay } from "./replay.js";

export interface Failing {
  readonly symptom: Symptom;
  readonly reproducer: Reproducer;
}

/** A trial as self-checking files, with the pipeline that builds them. */
export async function standingAlone(
  trial: Trial,
  given: Pipeline,
  options: Pick<SelfCheckingOptions, "without" | "direct">,
): Promise<Pick<Reproducer, "pipeline" | "files">> {
  const { exactFloatFlags, hasOwnStdio: withStdio } = (await identify(given.cc)).profile;
  const flags = given.flags.filter((flag) => !exactFloatFlags.includes(flag));
  const pipeline = { ...given, flags: usesFloats(trial.program) ? [...flags, ...exactFloatFlags] : flags };
  return { pipeline, files: printSelfChecking([trial], { ...options, withStdio, split: isSplit(pipeline) }) };
}

/** Prints a trial as a self-checking file, and replays that alone. */
export async function failingAlone(
  trial: Trial,
  given: Pipeline,
  options: ReplayOptions & Pick<SelfCheckingOptions, "without" | "direct">,
): Promise<Failing | undefined> {
  const { pipeline, files } = await standingAlone(trial, given, options);
  const symptom = await replay({ pipeline, files }, options);
  if (!symptom) return undefined;
  const { observed, rate } = symptom;
  return { symptom, reproducer: { pipeline, files, trial: encodeTrial(trial), observed, ...(rate && { rate }) } };
}
