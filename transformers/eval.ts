import { type Outcome, ok, type Transformer } from "../src/core/transformer.js";
import { demandFn, type Fn } from "../src/dsl/fn.js";
import { runsOf } from "../src/ir/interpret/interpreter.js";
import type { Trial, Values } from "../src/ir/trial.js";
import { type Computation, isComputation } from "./computation.js";
import { decoded, type FunctionTransformer, functionTransformer } from "./function.js";

/** Computes with the interpreter, which is exact, and discards an input that has undefined behaviour. */
export function evalTransformer<Args, Result>(f: Fn<Args, Result>): FunctionTransformer<Args, Result>;
/** @internal */
export function evalTransformer<Input, Output>(computation: Computation<Input, Output>): Transformer<Input, Output>;
export function evalTransformer<Input, Output>(
  subject: Fn<Input, Output> | Computation<Input, Output>,
): Transformer<Input, Output> {
  return isComputation(subject) ? ofPrograms(subject) : ofFunction(subject);
}

function ofFunction<Args, Result>(f: Fn<Args, Result>): Transformer<Args, Result> {
  demandFn(f, "evalTransformer");
  const evaluate = (args: Args): Outcome<Result> => {
    const run = f.evaluate(args);
    return run.kind === "ok" ? decoded(f.resultCodec, ok(run.outputs, { runSeconds: run.seconds })) : run;
  };
  return functionTransformer("eval", f, () => async (inputs) => inputs.map(evaluate));
}

function ofPrograms<Input, Output>(computation: Computation<Input, Output>): Transformer<Input, Output> {
  const evaluate = (trial: Trial): Outcome<Output> => {
    const outputs: Values[] = [];
    for (const run of runsOf(trial)) {
      if (run.kind === "discard") return { kind: "discard", reason: run.reason };
      outputs.push(run.outputs);
    }
    return ok(computation.read(outputs));
  };
  return { name: "eval", prepare: () => async (inputs) => computation.trials(inputs).map(evaluate) };
}
