/** The compiler's own coverage: how often each of its branches is taken while it compiles one program. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "../../src/base/errors.js";
import { joinWords } from "../../src/base/words.js";
import type { Pipeline } from "../../src/core/pipeline.js";
import { printProgram } from "../../src/ir/print/program.js";
import { withScratch } from "../../src/process/scratch.js";
import { build } from "../../src/toolchain/build.js";
import { type Features, PROBE_FAILED, type Probe } from "../features.js";
import { readBranches } from "./gcda.js";

/** With a prefix inside the build's own folder, no two probes share a counter file. */
const STEPS = [["env", "GCOV_PREFIX=.", "GCOV_PREFIX_STRIP=99", "{cc}", "{flags}", "-w", "-S", "{source}"]];
const COMPILE_SECONDS = 120;
/** One compile takes 100,000 branches, and each path through the compiler is many of them. One in this many is kept. */
const SAMPLING = 4;

const idleCounts = new Map<string, Promise<Features | undefined>>();

/** Throws a `UserError` unless the pipeline's compiler takes the sample, and writes counters. */
export async function checkInstrumented(pipeline: Pipeline, sample: string): Promise<void> {
  const built = await withScratch((scratch) => build({ ...pipeline, steps: STEPS }, [sample], { scratch }));
  if (built.kind === "fault") {
    throw new UserError(
      `--instrumented-cc "${joinWords(pipeline.cc)}" fails on a small file:\n${built.fault.output.trim()}`,
    );
  }
  if ((await coverageOf("", pipeline))?.size) return;
  throw new UserError(
    `"${joinWords(pipeline.cc)}" writes no gcov counters. --instrumented-cc needs a GCC configured with --enable-coverage: see docs/predictor.md.`,
  );
}

/** A branch that is taken just as often for an empty file is left out. */
export function gcovProbe(pipeline: Pipeline): Probe {
  return async (specimens, signal) => {
    const key = JSON.stringify(pipeline);
    if (!idleCounts.has(key)) idleCounts.set(key, coverageOf("", pipeline));
    const idle = await idleCounts.get(key);
    const features: Features[] = [];
    for (const specimen of specimens) {
      const text = typeof specimen === "string" ? specimen : printProgram(specimen);
      features.push((await coverageOf(text, pipeline, idle, signal)) ?? new Map([[PROBE_FAILED, 1]]));
    }
    return features;
  };
}

function coverageOf(
  text: string,
  pipeline: Pipeline,
  idle?: Features,
  signal?: AbortSignal,
): Promise<Features | undefined> {
  return withScratch(async (scratch) => {
    const built = await build({ ...pipeline, steps: STEPS }, [text], {
      scratch,
      signal,
      compileSeconds: COMPILE_SECONDS,
    });
    if (built.kind === "fault") return undefined;
    const features: Features = new Map();
    for (const file of readdirSync(built.folder).filter((name) => name.endsWith(".gcda"))) {
      const source = basename(file, ".gcda");
      readBranches(readFileSync(join(built.folder, file)), (owner, branch, count) => {
        if ((owner + branch) % SAMPLING !== 0) return;
        const name = `${source}:${owner}:${branch}`;
        const more = count - (idle?.get(name) ?? 0);
        if (more > 0) features.set(name, more);
      });
    }
    return features;
  });
}
