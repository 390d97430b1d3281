import { nameOf, type Pipeline } from "../src/core/pipeline.js";
import { type Outcome, ok, type Transformer } from "../src/core/transformer.js";
import { buildAndRun } from "../src/toolchain/build.js";
import { behaviourOf, runFault } from "../src/toolchain/faults.js";

export interface FileLimits {
  readonly compileSeconds: number;
  readonly runSeconds: number;
  /** Discards a program that times out, which spares the pipelines after this one. */
  readonly discardSlow?: boolean;
}

/** Builds and runs C text from elsewhere. The value is what it prints, and how it ends. */
export function wholeFilesTransformer(pipeline: Pipeline, limits: FileLimits): Transformer<readonly string[], string> {
  return {
    name: nameOf(pipeline),
    prepare:
      ({ scratch, signal }) =>
      async (inputs) => {
        const outcomes: Outcome<string>[] = [];
        for (const files of inputs) {
          const execution = await buildAndRun(pipeline, files, { ...limits, scratch, signal });
          if (execution.kind === "fault") outcomes.push(execution);
          else if (execution.finished.ending.kind !== "limit") outcomes.push(ok(behaviourOf(execution.finished)));
          else if (limits.discardSlow) outcomes.push({ kind: "discard", reason: "time-out" });
          else outcomes.push({ kind: "fault", fault: runFault(execution.finished) });
        }
        return outcomes;
      },
  };
}
