import { nameOf, type Pipeline } from "../src/core/pipeline.js";
import { type Outcome, ok, type Transformer } from "../src/core/transformer.js";
import { demandFn, type Fn } from "../src/dsl/fn.js";
import { Names } from "../src/ir/print/names.js";
import { type BatchLimits, TrialRunner } from "../src/toolchain/trial-runner.js";
import { harness } from "./c/harness.js";
import { type CompileOptions, labelOf } from "./c/toolchain.js";
import { type Computation, isComputation } from "./computation.js";
import { decoded, type FunctionTransformer, functionTransformer } from "./function.js";
import { continued } from "./outcomes.js";

/** Computes with a compiler, which runs once for all the inputs. Those with undefined behaviour are discarded. */
export function compilerTransformer<Args, Result>(
  f: Fn<Args, Result>,
  options?: CompileOptions,
): FunctionTransformer<Args, Result>;
/** @internal All the programs of a batch go into one file, which later batches reuse. */
export function compilerTransformer<Input, Output>(
  computation: Computation<Input, Output>,
  pipeline: Pipeline,
  limits?: BatchLimits,
): Transformer<Input, Output>;
export function compilerTransformer<Input, Output>(
  subject: Fn<Input, Output> | Computation<Input, Output>,
  options: CompileOptions | Pipeline = {},
  limits: BatchLimits = {},
): Transformer<Input, Output> {
  return isComputation(subject)
    ? ofPrograms(subject, options as Pipeline, limits)
    : ofFunction(subject, options as CompileOptions);
}

function ofFunction<Args, Result>(f: Fn<Args, Result>, options: CompileOptions): Transformer<Args, Result> {
  demandFn(f, "compilerTransformer");
  return functionTransformer(labelOf("compiled", options), f, async (context) => {
    const batch = await harness({ names: new Names(f.program), source: f.source }, options, context);
    return async (inputs) => {
      const defined = inputs.map((args) => f.evaluate(args)).map((run) => (run.kind === "ok" ? ok(run.inputs) : run));
      return (await continued(defined, batch)).map((outcome) => decoded(f.resultCodec, outcome));
    };
  });
}

function ofPrograms<Input, Output>(
  computation: Computation<Input, Output>,
  pipeline: Pipeline,
  limits: BatchLimits,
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
