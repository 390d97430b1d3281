import type { Fault } from "../core/transformer.js";
import { describeEnding, hung } from "../process/run.js";
import type { Kind, Reproducer, Symptom } from "../store/finding.js";
import { buildAndRun } from "../toolchain/build.js";
import { behaviourOf } from "../toolchain/faults.js";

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

/** Builds and runs files in a fresh folder and a fresh process. Says how they fail, if they do. */
export async function replay(
  { pipeline, files, expected }: Pick<Reproducer, "pipeline" | "files" | "expected">,
  options: ReplayOptions = {},
): Promise<Symptom | undefined> {
  const execution = await buildAndRun(pipeline, files, options);
  if (execution.kind === "fault") return symptomOf(execution.fault);
  const { ok, ending, stdout, stderr } = execution.finished;
  if (expected === undefined ? ok : behaviourOf(execution.finished) === expected) return undefined;
  if (hung(ending)) {
    return { kind: "hang", signature: describeEnding(ending), observed: "" };
  }
  // A self-checking file says what differs before it aborts.
  const wrongValue = expected === undefined ? stdout.length > 0 : ending.kind === "exit";
  const observed =
    wrongValue && expected !== undefined ? behaviourOf(execution.finished) : `${wrongValue ? stdout : stderr}`;
  return {
    kind: "wrong-code",
    signature: wrongValue ? "" : describeEnding(ending),
    observed: observed.slice(0, KEPT_OUTPUT),
  };
}
