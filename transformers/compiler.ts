import { nameOf, type Pipeline } from "../src/core/pipeline.js";
import { type Outcome, ok, type Transformer } from "../src/core/transformer.js";
import { type BatchLimits, TrialRunner } from "../src/toolchain/trial-runner.js";
import type { Computation } from "./computation.js";

/** Computes with a compiler. All the programs of a batch go into one file, which later batches reuse. */
export function compilerTransformer<Input, Output>(
  computation: Computation<Input, Output>,
  pipeline: Pipeline,
  limits: BatchLimits = {},
): Transformer<Input, Output> {
  return {
    name: nameOf(pipeline),
    prepare: (context) => {
      const runner = new TrialRunner(pipeline, context, limits);
      return async (inputs) =>
        (await runner.run(computation.trials(inputs))).map(
          (outcome): Outcome<Output> =>
            outcome.kind === "ok" ? ok(computation.read(outcome.value), outcome.metrics) : outcome,
        );
    },
  };
}
