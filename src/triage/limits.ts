import type { Pipeline } from "../core/pipeline.js";
import type { Reproducer } from "../store/finding.js";

export interface TimeLimits {
  readonly compileSeconds: number;
  readonly runSeconds: number;
}

/** A time-out is a finding only if it comes again, alone, at this many times the limit. */
export const PATIENCE = 10;

/** CPU limits for one small program. It builds in milliseconds and runs in microseconds, but a runner takes time to start. */
export function batchLimits({ runUnder }: Pipeline): TimeLimits {
  return { compileSeconds: 1, runSeconds: runUnder ? 2 : 0.4 };
}

export function patientLimits(pipeline: Pipeline): TimeLimits {
  const { compileSeconds, runSeconds } = batchLimits(pipeline);
  return { compileSeconds: PATIENCE * compileSeconds, runSeconds: PATIENCE * runSeconds };
}

/** The limits under which a stored failure is replayed. A program from elsewhere may need seconds. */
export function limitsFor({ pipeline, trial }: Pick<Reproducer, "pipeline" | "trial">): TimeLimits {
  return trial ? patientLimits(pipeline) : { compileSeconds: 60, runSeconds: 30 };
}
