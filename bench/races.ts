/**
 * Checks that OpenMP programs have no data race, with Clang's thread sanitizer and LLVM's Archer, which tells it about
 * OpenMP's synchronisation. A control with a known race shows that the two are at work.
 */
import { openmp } from "../generators/parallel/openmp/index.js";
import { chunks } from "../src/base/lists.js";
import { withScratch } from "../src/process/scratch.js";
import { buildAndRun } from "../src/toolchain/build.js";
import { withThreads } from "../src/toolchain/parallel.js";
import { TrialRunner } from "../src/toolchain/trial-runner.js";
import { settings } from "./support/options.js";
import { EVERYTHING, trialsFrom } from "./support/programs.js";

const { clang, seed, programs } = settings({ clang: "clang-19", seed: 1, programs: 1000 });

const RACE = `
int count;
int main(void) {
  #pragma omp parallel for
  for (int i = 0; i < 100; i++)
    count++;
  return 0;
}
`;

const env = { TSAN_OPTIONS: "ignore_noninstrumented_modules=1 halt_on_error=1" };
const pipeline = { ...withThreads({ cc: [clang], flags: [], cflags: ["-fsanitize=thread", "-g"], env }, 3), tries: 1 };

const control = await buildAndRun(pipeline, [RACE]);
if (control.kind !== "ran" || !control.finished.stderr.includes("data race"))
  throw new Error(`${clang} misses a plain race. It needs libomp and its sanitizer runtimes.`);

let reports = 0;
for (const [round, trials] of chunks(trialsFrom(seed, programs, EVERYTHING, openmp), openmp.unitSize).entries()) {
  const outcomes = await withScratch((scratch) => new TrialRunner(pipeline, { scratch }).run(trials));
  for (const [at, outcome] of outcomes.entries()) {
    if (outcome.kind !== "fault") continue;
    console.log(`seed ${seed + round * openmp.unitSize + at}: ${outcome.fault.signature}\n${outcome.fault.output}`);
    reports++;
  }
}
console.log(`${reports} reports in ${programs} programs`);
if (reports > 0) process.exitCode = 1;
