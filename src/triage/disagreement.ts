/** C text from elsewhere has no interpreter. What most pipelines print stands in for one. */
import { groupBy } from "../base/lists.js";
import { levelOf, type Pipeline } from "../core/pipeline.js";
import type { Result } from "../core/property.js";
import type { Finding } from "../store/finding.js";
import { compilerOf } from "./compiler.js";
import { PATIENCE, type TimeLimits } from "./limits.js";
import { type ReplayOptions, replay, symptomOf } from "./replay.js";

export interface FileRun {
  readonly pipeline: Pipeline;
  readonly result: Result<string>;
}

/** One finding for each compiler and kind of failure that comes again. */
export async function findingsAmong(
  files: readonly string[],
  runs: readonly FileRun[],
  options: ReplayOptions & TimeLimits,
): Promise<Finding[]> {
  const values = runs.flatMap(({ result }) => (result.kind === "ok" ? [result.value] : []));
  const votes = [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length);
  const expected: string | undefined = votes[0]?.[0];
  const kindOf = ({ result }: FileRun) => (result.kind === "fault" ? symptomOf(result.fault).kind : "wrong-code");
  const wrong = runs.filter((run) =>
    expected === undefined ? kindOf(run) === "crash" : run.result.kind !== "ok" || run.result.value !== expected,
  );
  const patient = {
    ...options,
    compileSeconds: PATIENCE * options.compileSeconds,
    runSeconds: PATIENCE * options.runSeconds,
  };

  const findings: Finding[] = [];
  for (const alike of groupBy(wrong, (run) => `${run.pipeline.cc} ${kindOf(run)}`).values()) {
    const { pipeline } = alike[0];
    const symptom = await replay({ pipeline, files, expected }, patient);
    if (!symptom) continue;
    findings.push({
      kind: symptom.kind,
      signature: symptom.signature,
      compiler: await compilerOf(pipeline),
      levels: alike.map((run) => levelOf(run.pipeline)).filter(Boolean),
      original: { pipeline, files, expected, observed: symptom.observed },
    });
  }
  return findings;
}
