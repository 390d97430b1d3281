import { verdictOf } from "../../properties/verdict.js";
import { messageOf, UserError } from "../base/errors.js";
import { faultResult, type Result, type Verdict } from "../core/property.js";
import type { TestCase } from "../core/test-case.js";
import type { Batch, Context } from "../core/transformer.js";

export interface Failure<Input, Output> {
  readonly input: Input;
  readonly results: readonly Result<Output>[];
  readonly reason: string | undefined;
}

export type Judgement<Input, Output> =
  | { readonly kind: "passed"; readonly input: Input; readonly results: readonly Result<Output>[] }
  | { readonly kind: "discarded"; readonly input: Input; readonly reason: string }
  | ({ readonly kind: "failed" } & Failure<Input, Output>);

export type Judge<Input, Output> = (inputs: readonly Input[]) => Promise<Judgement<Input, Output>[]>;

/** Prepares a case's transformers. The judge runs them on inputs, and applies the property. */
export async function judgeOf<Input, Output>(
  { trans, prop }: TestCase<Input, Output>,
  context: Context,
): Promise<Judge<Input, Output>> {
  // One at a time, so that a case has one process running, and none is left running if another cannot be prepared.
  const batches: Batch<Input, Output>[] = [];
  for (const transformer of trans) batches.push(await transformer.prepare(context));

  const verdictOn = (input: Input, results: readonly Result<Output>[]): Verdict => {
    try {
      return verdictOf(prop(results, { input, options: context.options }));
    } catch (error) {
      if (error instanceof UserError) throw error;
      return { holds: false, reason: messageOf(error) };
    }
  };

  return async (inputs) => {
    const rows = inputs.map((input) => ({
      input,
      results: [] as Result<Output>[],
      discard: undefined as string | undefined,
    }));
    for (const [at, batch] of batches.entries()) {
      // What one transformer has discarded may have undefined behaviour, so the rest never see it.
      const live = rows.filter(({ discard }) => discard === undefined);
      if (live.length === 0) break;
      const { name } = trans[at];
      const outcomes = await batch(live.map(({ input }) => input));
      if (outcomes.length !== live.length) {
        throw new UserError(`the transformer "${name}" gave ${outcomes.length} outcomes for ${live.length} inputs`);
      }
      for (const [row, outcome] of outcomes.entries()) {
        if (outcome.kind === "discard") live[row].discard = outcome.reason;
        else if (outcome.kind === "fault") live[row].results.push(faultResult(name, outcome.fault));
        else live[row].results.push({ kind: "ok", value: outcome.value, metrics: outcome.metrics, transformer: name });
      }
    }
    return rows.map(({ input, results, discard }) => {
      if (discard !== undefined) return { kind: "discarded", input, reason: discard };
      const { holds, reason, untested } = verdictOn(input, results);
      if (!holds) return { kind: "failed", input, results, reason };
      return untested
        ? { kind: "discarded", input, reason: "the premise is false" }
        : { kind: "passed", input, results };
    });
  };
}
