import { messageOf } from "../src/base/errors.js";
import { failed, type Outcome, ok, type Transformer } from "../src/core/transformer.js";
import type { Signature } from "../src/core/type.js";
import type { Codec } from "../src/dsl/interface.js";
import type { Values } from "../src/ir/trial.js";

declare const SOLE: unique symbol;

/** What a function of one parameter makes of that argument alone. It exists only as a type, for `pipe`. */
export interface Unary<Argument, Result> {
  readonly [SOLE]: (argument: Argument) => Result;
}

/** A transformer whose input is the tuple of a function's arguments. */
export interface FunctionTransformer<Args, Result>
  extends Transformer<Args, Result>,
    Unary<Args extends readonly [infer Only] ? Only : never, Result> {}

/** @internal */
export function functionTransformer<Args, Result>(
  name: string,
  { input, output }: Signature<Args, Result>,
  prepare: Transformer<Args, Result>["prepare"],
): FunctionTransformer<Args, Result> {
  return { name, prepare, input: input.shape, output: output.shape } as FunctionTransformer<Args, Result>;
}

/** @internal */
export function decoded<Result>(codec: Codec, outcome: Outcome<Values>): Outcome<Result> {
  try {
    return outcome.kind === "ok" ? ok(codec.decode(outcome.value) as Result, outcome.metrics) : outcome;
  } catch (error) {
    return failed(messageOf(error));
  }
}
