/** The truth about a finding of the planted compiler is which faults, each alone, make it fail. */
import { flagsOf } from "../../src/core/pipeline.js";
import { run } from "../../src/process/run.js";
import type { Reproducer } from "../../src/store/finding.js";
import { Executor } from "../../src/toolchain/executor.js";
import { limitsFor } from "../../src/triage/limits.js";
import { replay } from "../../src/triage/replay.js";
import { CLANG, EMIT_IR, faultNamed, plant } from "./faults.js";
import { plantedCompiler } from "./index.js";

const executor = new Executor();

/** A compiler for each of the suspects is written into the folder. */
export async function faultsBehind(form: Reproducer, suspects: readonly string[], folder: string): Promise<string[]> {
  const flags = flagsOf(form.pipeline).filter((flag) => !flag.startsWith("-O"));
  const { stdout } = await run([CLANG, ...EMIT_IR, ...flags, "-x", "c", "-", "-o", "-"], { input: form.files[0].text });
  const ir = stdout.toString();
  const guilty: string[] = [];
  for (const name of suspects.filter((each) => plant([faultNamed(each)], ir) !== ir)) {
    const pipeline = { ...form.pipeline, cc: [plantedCompiler([name], folder)] };
    if (await replay({ ...form, pipeline }, executor, limitsFor(form))) guilty.push(name);
  }
  return guilty;
}
