import { sum } from "../base/lists.js";
import type { TimeLimits } from "../core/job.js";
import type { Pipeline } from "../core/pipeline.js";
import type { Program } from "../ir/nodes.js";
import { statementsOf } from "../ir/walk.js";
import type { Reproducer } from "../store/finding.js";
import type { BatchLimits } from "../toolchain/trial-runner.js";

type HasProgram = { readonly program: Program };

/** A time-out is a finding only if it comes again, alone, at this many times the limit. */
const PATIENCE = 10;

/** A program with more statements than this gets a further second to build for each so many. */
const STATEMENTS_A_SECOND = 50;

/** CPU limits for trees. A small one builds in milliseconds and runs in microseconds, but a runner takes time to start. */
export function batchLimits({ runUnder, slowness = 1 }: Pipeline, trials: readonly HasProgram[] = []): TimeLimits {
  const compileSeconds = 1 + sum(trials.map(furtherSeconds));
  return { compileSeconds: slowness * compileSeconds, runSeconds: slowness * (runUnder ? 2 : 0.4) };
}

/** For a runner, which splits its batches. A part must not be waited for as long as the whole. */
export function runnerLimits(pipeline: Pipeline): BatchLimits {
  const compileSecondsFor = (programs: readonly Program[]): number =>
    batchLimits(
      pipeline,
      programs.map((program) => ({ program })),
    ).compileSeconds;
  return { runSeconds: batchLimits(pipeline).runSeconds, compileSecondsFor };
}

export function patientLimits(pipeline: Pipeline, trials?: readonly HasProgram[]): TimeLimits {
  return patient(batchLimits(pipeline, trials));
}

function furtherSeconds({ program }: HasProgram): number {
  return Math.floor(statementsOf(program).length / STATEMENTS_A_SECOND);
}

export function patient({ compileSeconds, runSeconds }: TimeLimits): TimeLimits {
  return { compileSeconds: PATIENCE * compileSeconds, runSeconds: PATIENCE * runSeconds };
}

/** A build is taken for endless after this many times the slowest that ended, and no less than this share of its limit. */
const ENDLESS = { factor: 8, leastShare: 0.2 };

/** Learns from the builds that end how soon to give up on the others. A search for a hang spends most of its time waiting. */
export class Impatience {
  private slowest?: number;
  private least = 0;

  ended(cpuSeconds: number): void {
    this.slowest = Math.max(this.slowest ?? 0, cpuSeconds);
  }

  /** A build that seemed endless has ended. From now on each gets twice as long as that took. Says false the second time. */
  relent(): boolean {
    if (this.least > 0) return false;
    this.least = 2 * (this.slowest ?? 0);
    return this.least > 0;
  }

  tighten({ compileSeconds, runSeconds }: TimeLimits): TimeLimits {
    const enough = Math.max(ENDLESS.leastShare * compileSeconds, ENDLESS.factor * (this.slowest ?? Infinity));
    return { compileSeconds: Math.max(this.least, Math.min(compileSeconds, enough)), runSeconds };
  }
}

type Form = Pick<Reproducer, "pipeline" | "trial" | "limits">;

/** The limits under which a stored failure is replayed. */
export function limitsFor(form: Form): TimeLimits {
  return patient(quickLimitsFor(form));
}

/** The limits for a search, in which many attempts may time out. A program from elsewhere may need seconds. */
export function quickLimitsFor({ pipeline, trial, limits }: Form): TimeLimits {
  return limits ?? (trial ? batchLimits(pipeline, [trial]) : { compileSeconds: 6, runSeconds: 3 });
}
