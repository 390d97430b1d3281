/** C text from elsewhere has no interpreter. Other levels and other compilers stand in for one, once it is screened. */
import { groupBy } from "../base/lists.js";
import { joinWords } from "../base/words.js";
import { levelOf, type Pipeline } from "../core/pipeline.js";
import type { Outcome } from "../core/transformer.js";
import type { Finding, Kind } from "../store/finding.js";
import { compilerOf } from "./compiler.js";
import { patient, type TimeLimits } from "./limits.js";
import { replay, symptomOf } from "./replay.js";
import { type Screening, screen, screenerFor } from "./screen.js";
import { Specimen } from "./specimen.js";

export interface FileRun {
  readonly pipeline: Pipeline;
  readonly result: Outcome<string>;
}

export interface JudgeOptions {
  /** Ample for the program wherever it passes. */
  readonly limits: TimeLimits;
  readonly signal?: AbortSignal;
}

/** What a program should print, and why a compiler that prints something else may still be right. */
export interface Standard {
  readonly expected?: string;
  readonly doubt?: string;
  /** It is meant to be valid C, so a rejection counts even where no output is expected. */
  readonly mustBuild?: boolean;
}

const ALIASING =
  "-fno-strict-aliasing cures it, and sanitizers cannot see a breach of the aliasing rules. Check that the program has none.";
const KNOWS_ITS_LEVEL =
  /\b(__OPTIMIZE(_SIZE)?__|__NO_INLINE__|__builtin_constant_p|__builtin_(dynamic_)?object_size|__TIME(STAMP)?__)\b/;

/** For a generator's program, which is written to mean the same to every compiler. */
export async function findingsAmong(
  files: readonly string[],
  runs: readonly FileRun[],
  options: JudgeOptions,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const values = runs.flatMap(({ result }) => (result.kind === "ok" ? [result.value] : []));
  const commonest = [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length)[0]?.[0];
  for (const own of groupBy(runs, ({ pipeline }) => joinWords(pipeline.cc)).values()) {
    const screening = await screen(files, await screenerFor(own[0].pipeline), {
      ...options.limits,
      signal: options.signal,
    });
    const standard = { ...standardOf(files, screening, values, commonest), mustBuild: screening.kind === "unknown" };
    findings.push(...(await findingsAgainst(standard, files, own, options)));
  }
  return findings;
}

/** A program that the screen rejects has no right output. Otherwise the screen settles which of the values is right. */
export function standardOf(
  files: readonly string[],
  screening: Screening,
  values: readonly string[],
  fallback?: string,
): Standard {
  if (screening.kind === "unknown") {
    return { expected: fallback, doubt: `it was not screened for undefined behaviour: ${screening.reason}` };
  }
  if (screening.kind !== "clean") return {};
  // Where no level gives a result, the compiler that screened it serves as a reference.
  if (values.length === 0) return byOtherCompiler(screening.behaviour);
  if (!values.includes(screening.behaviour)) {
    return { expected: fallback, doubt: "another compiler gives yet another result, so C may allow several" };
  }
  const word = KNOWS_ITS_LEVEL.exec(files.join("\n"))?.[0];
  return {
    expected: screening.behaviour,
    doubt: word ? `it uses ${word}, which may differ between builds` : screening.doubt,
  };
}

export function byOtherCompiler(expected: string): Standard {
  return { expected, doubt: "it differs from another compiler alone, and C may allow both" };
}

/** One finding for each kind of failure of one compiler that comes again. A crash is a bug whatever the program means. */
export async function findingsAgainst(
  { expected, doubt, mustBuild = false }: Standard,
  files: readonly string[],
  runs: readonly FileRun[],
  { limits, signal }: JudgeOptions,
): Promise<Finding[]> {
  const kindOf = ({ result }: FileRun): Kind => (result.kind === "fault" ? symptomOf(result.fault).kind : "wrong-code");
  const anyBuilds = runs.some((run) => kindOf(run) === "wrong-code" || kindOf(run) === "hang");
  const isCertain = (kind: Kind): boolean => kind === "crash" || (kind === "compile-timeout" && anyBuilds);
  const countsAlone = (kind: Kind): boolean => isCertain(kind) || (kind === "rejects-valid" && mustBuild);
  const wrong = runs.filter((run) =>
    expected === undefined ? countsAlone(kindOf(run)) : run.result.kind !== "ok" || run.result.value !== expected,
  );

  const findings: Finding[] = [];
  for (const alike of groupBy(wrong, kindOf).values()) {
    const { pipeline } = alike[0];
    const again = await replay({ pipeline, files, expected }, { ...patient(limits), signal });
    // A compiler that runs away may overflow its stack in the end, at a place that means nothing.
    const { result } = alike[0];
    const ranAway = again?.kind === "crash" && result.kind === "fault" && result.fault.kind === "compile-timeout";
    const symptom = ranAway ? { ...symptomOf(result.fault), observed: "Given much longer, it crashes." } : again;
    if (!symptom || (expected === undefined && !countsAlone(symptom.kind))) continue;
    const original = { pipeline, files, expected, limits, observed: symptom.observed };
    const isAtRun = symptom.kind === "wrong-code" || symptom.kind === "hang";
    const mayAlias =
      isAtRun && (await new Specimen(symptom.kind, original, signal).failsWith(["-fno-strict-aliasing"])) === false;
    findings.push({
      kind: symptom.kind,
      signature: symptom.signature,
      compiler: await compilerOf(pipeline),
      levels: alike.map((run) => levelOf(run.pipeline)).filter(Boolean),
      original,
      suspect: isCertain(symptom.kind) ? undefined : doubt,
      warning: mayAlias ? ALIASING : undefined,
    });
  }
  return findings;
}
