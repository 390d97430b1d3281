import { type Command, Option } from "commander";
import { type CommonOptions, common, list } from "../options.js";
import { printResult } from "../output.js";

interface Options extends CommonOptions {
  readonly metric?: readonly string[];
  readonly csv?: boolean;
}

export function compareCommand(program: Command): void {
  common(program.command("compare"))
    .description("compare the metrics of suite runs")
    .argument("<file...>", 'results of "fuzz suite --output" or "lit -o"; the first is the baseline')
    .option(
      "-m, --metric <name>",
      "such as size..text; may be repeated (default: exec_time, where the files have it)",
      list,
    )
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .action(async (files: string[], options: Options) => {
      const { compareFiles, comparisonCsv, comparisonTable } = await import("../../suite/compare.js");
      const compared = compareFiles(files, options.metric);
      printResult(options, compared, () => (options.csv ? comparisonCsv : comparisonTable)(compared));
    });
}
