import { type Command, Option } from "commander";
import { common, compilerOptions, count, jobsOption, levelsOption, positive, seed, stepOption } from "../options.js";
import type { TestOptions } from "../run-test.js";

export function testCommand(program: Command): void {
  compilerOptions(common(program.command("test")))
    .description("run test cases; with no file, the built-in catalogue")
    .argument("[file...]", ".ts or .js modules that export cases")
    .addOption(levelsOption("O2"))
    .addOption(stepOption())
    .option("--iterations <n>", "inputs for each case (default: 100)", count)
    .option("--epsilon <e>", "tolerance of a bare epsilonEquality (default: 1e-6)", positive)
    .option("--seed <s>", "the seed of the inputs (default: a random one)", seed)
    .option("--filter <text>", "only the cases whose names contain this")
    .addOption(jobsOption())
    .option("--work-dir <dir>", "build in this folder, and keep the files")
    .addOption(
      new Option("--log-level <level>", "print failures, every case, or every input")
        .choices(["error", "info", "debug"])
        .default("info"),
    )
    .option("--junit <file>", "write the results as JUnit XML")
    .option("--csv <file>", "write the results and metrics as CSV")
    .action(async (files: string[], options: TestOptions) => (await import("../run-test.js")).runTest(files, options));
}
