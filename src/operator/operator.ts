import type { Sample } from "../core/generator.js";
import type { Result } from "../core/property.js";
import type { TestCase } from "../core/test-case.js";
import type { Options } from "../core/transformer.js";
import { withScratch } from "../process/scratch.js";

export interface Failure<Input, Output> {
  readonly input: Input;
  readonly results: readonly Result<Output>[];
  readonly reason: string | undefined;
}

export interface Report<Input, Output> {
  readonly passed: number;
  readonly discarded: number;
  /** In the order of the samples. The first one is shrunk, if its generator can do that. */
  readonly failures: readonly Failure<Input, Output>[];
}

export interface OperatorOptions extends Options {
  /** Where the case's scratch folder is made. */
  readonly workDir?: string;
  readonly signal?: AbortSignal;
}

type Judgement<Input, Output> = "passed" | "discarded" | Failure<Input, Output>;
type Judge<Input, Output> = (samples: readonly Sample<Input>[]) => Promise<Judgement<Input, Output>[]>;

const SHRINK_BATCH = 200;
const SHRINK_ROUNDS = 200;

/** Runs a test case: a hand-written one, or one unit of a campaign. */
export function operate<Input, Output>(
  testCase: TestCase<Input, Output>,
  options: OperatorOptions,
): Promise<Report<Input, Output>> {
  return withScratch(async (scratch) => {
    const judge = await prepare(testCase, options, scratch);
    const samples = [...testCase.gen.samples(options.seed, options.iterations)];
    const judgements = await judge(samples);
    const failures = judgements.filter((judgement) => typeof judgement === "object");
    if (failures.length > 0) failures[0] = await shrink(samples[judgements.indexOf(failures[0])], failures[0], judge);
    const passed = judgements.filter((judgement) => judgement === "passed").length;
    return { passed, discarded: samples.length - passed - failures.length, failures };
  }, options.workDir);
}

async function prepare<Input, Output>(
  { trans, prop }: TestCase<Input, Output>,
  options: OperatorOptions,
  scratch: string,
): Promise<Judge<Input, Output>> {
  const context = { options, scratch, signal: options.signal };
  const batches = await Promise.all(trans.map((transformer) => transformer.prepare(context)));

  return async (samples) => {
    const rows = samples.map(({ value }) => ({ input: value, results: [] as Result<Output>[], discarded: false }));
    for (const [at, batch] of batches.entries()) {
      // What one transformer has discarded may have undefined behaviour, so the rest never see it.
      const live = rows.filter(({ discarded }) => !discarded);
      if (live.length === 0) break;
      for (const [row, outcome] of (await batch(live.map(({ input }) => input))).entries()) {
        if (outcome.kind === "discard") live[row].discarded = true;
        else live[row].results.push({ ...outcome, transformer: trans[at].name });
      }
    }
    return rows.map(({ input, results, discarded }) => {
      if (discarded) return "discarded";
      const verdict = prop(results, { input, options });
      const { holds, reason } = typeof verdict === "boolean" ? { holds: verdict, reason: undefined } : verdict;
      return holds ? "passed" : { input, results, reason };
    });
  };
}

async function shrink<Input, Output>(
  sample: Sample<Input>,
  failure: Failure<Input, Output>,
  judge: Judge<Input, Output>,
): Promise<Failure<Input, Output>> {
  let best = { sample, failure };
  for (let round = 0; round < SHRINK_ROUNDS; round++) {
    const candidates: Sample<Input>[] = [];
    for (const candidate of best.sample.shrink?.() ?? []) if (candidates.push(candidate) === SHRINK_BATCH) break;
    const judgements = await judge(candidates);
    const at = judgements.findIndex((judgement) => typeof judgement === "object");
    if (at < 0) break;
    best = { sample: candidates[at], failure: judgements[at] as Failure<Input, Output> };
  }
  return best.failure;
}
