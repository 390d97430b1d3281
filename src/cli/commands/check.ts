import type { Command } from "commander";
import {
  type CommonOptions,
  type CompilerOptions,
  common,
  compilerOptions,
  levelsOption,
  positive,
} from "../options.js";

export interface CheckOptions extends CommonOptions, CompilerOptions {
  readonly levels?: readonly string[];
  readonly reference?: string;
  readonly timeout: number;
}

export function checkCommand(program: Command): void {
  common(compilerOptions(program.command("check")))
    .description("test a C file from elsewhere; exits 1 if the compiler is at fault")
    .argument("<file>", "a whole program in one file")
    .addOption(levelsOption())
    .option("--reference <command>", "a compiler to compare with where the levels agree")
    .option("--timeout <seconds>", "CPU time for a build, and for a run", positive, 10)
    .action(async (file: string, options: CheckOptions) => {
      const { checkFile } = await import("../run-check.js");
      await checkFile(file, options);
    });
}
