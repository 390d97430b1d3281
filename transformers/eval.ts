import { type Outcome, ok, type Transformer } from "../src/core/transformer.js";
import { runsOf } from "../src/ir/interpret/interpreter.js";
import type { Trial, Values } from "../src/ir/trial.js";
import type { Computation } from "./computation.js";

/** Computes with the interpreter, which is exact, and discards an input that has undefined behaviour. */
export function evalTransformer<Input, Output>(computation: Computation<Input, Output>): Transformer<Input, Output> {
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
