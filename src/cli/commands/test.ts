import { type Command, Option } from "commander";
import { common, compilerOptions, count, jobsOption, list, positive, repeated, seed } from "../options.js";
import type { TestOptions } from "../run-test.js";

export function testCommand(program: Command): void {
  compilerOptions(common(program.command("test")))
    .description("run test cases; with no file, the built-in catalogue")
    .argument("[file...]", ".ts or .js modules that export cases")
    .option("--levels <levels>", "such as O0,O2,Os; each case runs at each (default: O2)", list)
    .option("--step <template>", "a build command, with {cc} {flags} {source} {output}; may be repeated", repeated)
    .option("--iterations <n>", "inputs for each case (default: 100)", count)
    .option("--epsilon <e>", "tolerance of a bare epsilonEquality (default: 1e-6)", positive)
    .option("--seed <s>", "(default: random)", seed)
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
