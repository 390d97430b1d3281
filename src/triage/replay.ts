import type { Fault } from "../core/transformer.js";
import { describeEnding, type Finished, hung } from "../process/run.js";
import { withScratch } from "../process/scratch.js";
import type { Kind, Reproducer, Symptom } from "../store/finding.js";
import { build, launch } from "../toolchain/build.js";
import { behaviourOf, runFault } from "../toolchain/faults.js";
import { patientLimits } from "./limits.js";
import { steadyRuns, triesFor } from "./rate.js";

export interface ReplayOptions {
  readonly compileSeconds?: number;
  readonly runSeconds?: number;
  readonly scratch?: string;
  readonly signal?: AbortSignal;
}

const KEPT_OUTPUT = 4000;

const KIND_OF_FAULT: Record<Fault["kind"], Kind> = {
  crash: "crash",
  rejected: "rejects-valid",
  "compile-timeout": "compile-timeout",
  timeout: "hang",
  signal: "wrong-code",
  error: "wrong-code",
};

export function symptomOf({ kind, signature, output }: Fault): Symptom {
  return { kind: KIND_OF_FAULT[kind], signature, observed: output };
}

type Form = Pick<Reproducer, "pipeline" | "files" | "expected" | "rate">;

/** Builds and runs files in a fresh folder and a fresh process. Says how they fail, if they do, and how often. */
export function replay(form: Form, options: ReplayOptions = {}): Promise<Symptom | undefined> {
  return withScratch(async (scratch) => {
    const built = await build(form.pipeline, form.files, { ...options, scratch });
    if (built.kind === "fault") return symptomOf(built.fault);
    const symptoms: Symptom[] = [];
    let runs = 0;
    let secondsLeft = patientLimits(form.pipeline).runSeconds;
    // A hang is too dear to count, and so is a run that is nearly one.
    const isSettled = (): boolean =>
      (runs === steadyRuns(form.pipeline) && symptoms.length === runs) ||
      symptoms.some(({ kind }) => kind === "hang") ||
      secondsLeft <= 0;
    for (; runs < triesFor(form) && !isSettled(); runs++) {
      const finished = await launch(built, options);
      secondsLeft -= finished.cpuSeconds;
      const symptom = symptomOfRun(finished, form.expected);
      if (symptom) symptoms.push(symptom);
    }
    const [first] = symptoms;
    return first && form.pipeline.tries ? { ...first, rate: { failed: symptoms.length, runs } } : first;
  }, options.scratch);
}

function symptomOfRun(finished: Finished, expected: string | undefined): Symptom | undefined {
  const { ok, ending, stdout } = finished;
  if (expected === undefined ? ok : behaviourOf(finished) === expected) return undefined;
  if (hung(ending)) return { kind: "hang", signature: describeEnding(ending), observed: "" };
  // A self-checking file says what differs before it aborts.
  const wrongValue = expected === undefined ? stdout.length > 0 : ending.kind === "exit";
  if (!wrongValue) return symptomOf(runFault(finished));
  const observed = expected === undefined ? stdout.toString() : behaviourOf(finished);
  return { kind: "wrong-code", signature: "", observed: observed.slice(0, KEPT_OUTPUT) };
}
