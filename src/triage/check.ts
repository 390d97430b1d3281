/** Tests a file from elsewhere: its levels against each other, and where they agree, against a reference. */
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../base/errors.js";
import { unique } from "../base/lists.js";
import { joinWords } from "../base/words.js";
import { nameOf, type Pipeline } from "../core/pipeline.js";
import { ok } from "../core/transformer.js";
import { hung } from "../process/run.js";
import { withScratch } from "../process/scratch.js";
import type { Finding } from "../store/finding.js";
import { build, type Executable, launch } from "../toolchain/build.js";
import { behaviourOf, runFault } from "../toolchain/faults.js";
import { byOtherCompiler, type FileRun, findingsAgainst, type Standard, standardOf } from "./disagreement.js";
import type { TimeLimits } from "./limits.js";
import { type Screening, screen, screenerFor, varies } from "./screen.js";

export type Verdict = "bug" | "undefined" | "unstable" | "suspect" | "agrees";

export interface Checked {
  readonly verdict: Verdict;
  /** What the user should know besides the findings. */
  readonly reason?: string;
  readonly findings: readonly Finding[];
}

export interface CheckOptions {
  readonly reference?: Pipeline;
  /** CPU time for the first build and the first run. The others get a multiple of what those took. */
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
}

interface TimedRun extends FileRun {
  readonly built?: Executable;
  /** What would be ample for other builds, if this one ran to its end. */
  readonly ample?: TimeLimits;
}

/** The pipelines are one compiler's levels, the lowest first. */
export function check(file: string, pipelines: readonly Pipeline[], options: CheckOptions): Promise<Checked> {
  const { reference, timeoutSeconds, signal } = options;
  const files = [file];
  return withScratch(async (scratch) => {
    const generous = { compileSeconds: timeoutSeconds, runSeconds: timeoutSeconds };
    const all: TimedRun[] = [];
    const limitsNow = (): TimeLimits => all.find(({ ample }) => ample)?.ample ?? generous;
    for (const pipeline of [...(reference ? [reference] : []), ...pipelines]) {
      all.push(await timedRun(pipeline, files, { ...limitsNow(), scratch, signal }));
    }
    const ranAt = performance.now();
    const limits = limitsNow();
    const runs = all.slice(reference ? 1 : 0);
    const screening = await screen(files, await screenerFor(pipelines[0]), { ...limits, signal });
    const standard = standardFor(files, runs, screening, reference && all[0]);
    const findings = await findingsAgainst(standard, files, runs, { limits, signal });

    const certain = findings.filter(({ kind }) => kind === "crash" || kind === "compile-timeout");
    const blameless = (verdict: Verdict, reason: string): Checked => ({
      verdict: certain.length > 0 ? "bug" : verdict,
      reason,
      findings: certain,
    });
    if (screening.kind === "undefined" || screening.kind === "unstable")
      return blameless(screening.kind, screening.reason);
    const steady = all.find(({ result }) => result.kind === "ok" && result.value === standard.expected);
    if (steady?.built && standard.expected !== undefined && findings.length > certain.length) {
      // A program that prints the time of day shows it only once a second has passed.
      await sleep(Math.max(0, ranAt + 1000 - performance.now()), undefined, { signal });
      if (await varies(steady.built, standard.expected, { ...limits, signal })) {
        return blameless("unstable", "its output varies from run to run");
      }
    }
    if (findings.length > 0) return { verdict: findings.some(({ suspect }) => !suspect) ? "bug" : "suspect", findings };
    if (!all.some(({ ample }) => ample) && screening.kind !== "clean") throw neverRan(all, timeoutSeconds);
    return { verdict: "agrees", reason: caveatOf(standard, screening, reference && all[0]), findings };
  });
}

async function timedRun(
  pipeline: Pipeline,
  files: readonly string[],
  options: TimeLimits & { scratch: string; signal?: AbortSignal },
): Promise<TimedRun> {
  const built = await build(pipeline, files, options);
  if (built.kind === "fault") return { pipeline, result: built };
  const finished = await launch(built, options);
  if (hung(finished.ending)) return { pipeline, built, result: { kind: "fault", fault: runFault(finished) } };
  const ample = {
    compileSeconds: Math.ceil(2 + 30 * built.cpuSeconds),
    runSeconds: Math.ceil(0.5 + 5 * finished.cpuSeconds),
  };
  return { pipeline, built, ample, result: ok(behaviourOf(finished)) };
}

function standardFor(
  files: readonly string[],
  runs: readonly FileRun[],
  screening: Screening,
  reference?: FileRun,
): Standard {
  const values = unique(runs.flatMap(({ result }) => (result.kind === "ok" ? [result.value] : [])));
  const second = reference?.result.kind === "ok" ? reference.result.value : undefined;
  const standard = standardOf(files, screening, values, values.find((value) => value === second) ?? values[0]);
  if (screening.kind === "undefined" || screening.kind === "unstable") return standard;
  const levelsAgree = values.length === 0 || (values.length === 1 && runs.every(({ result }) => result.kind === "ok"));
  return !levelsAgree || second === undefined || second === values[0] ? standard : byOtherCompiler(second);
}

function caveatOf({ expected }: Standard, screening: Screening, reference?: FileRun): string | undefined {
  if (screening.kind === "unknown") return `it was not screened for undefined behaviour: ${screening.reason}`;
  if (reference?.result.kind === "fault") {
    return `the reference, ${joinWords(reference.pipeline.cc)}, gave no result: ${reference.result.fault.signature}`;
  }
  if (!reference && screening.kind === "clean" && screening.behaviour !== expected) {
    return "the compiler that screened it gives another result; name one with --reference to record that";
  }
  return undefined;
}

function neverRan(runs: readonly TimedRun[], timeoutSeconds: number): UserError {
  const [{ pipeline, result }] = runs;
  if (
    result.kind === "fault" &&
    runs.every((run) => run.result.kind === "fault" && run.result.fault.kind === "rejected")
  ) {
    const complaint = result.fault.output.trim().split("\n").slice(0, 10).join("\n");
    return new UserError(`no compiler accepts the file. ${nameOf(pipeline)} says:\n${complaint}`);
  }
  return new UserError(
    `the file does not build and finish within ${timeoutSeconds} s at any level. Give a larger --timeout.`,
  );
}
