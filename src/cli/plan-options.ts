/** The options that say what to generate and how to build it. */

import { type Command, InvalidArgumentError } from "commander";
import { type CompilerOptions, compilerOptions, list, positive, repeated } from "./options.js";
import { type ParallelOptions, parallelOptions } from "./parallel-options.js";

export interface PlanOptions extends CompilerOptions, ParallelOptions {
  readonly generator: string;
  readonly levels?: readonly string[];
  readonly without?: readonly string[];
  readonly only?: readonly string[];
  readonly step?: readonly string[];
  readonly timeout: number;
}

export function planOptions(command: Command): Command {
  return parallelOptions(compilerOptions(command))
    .option("--levels <list>", "optimisation levels (default: O0,O1,O2,O3,Os)", levels)
    .option("--generator <name>", "native, covers, variants, openmp, dvmh, csmith or yarpgen", "native")
    .option("--without <features>", 'parts of C to leave out, such as floats,varargs; "fuzz doctor" lists them', list)
    .option("--only <features>", 'parts of C to use beyond integers, "if" and "return"; may be "none"', list)
    .option("--step <template>", "a build command, with {cc} {flags} {source} {output}; may be repeated", repeated)
    .option("--timeout <seconds>", "CPU time for a run of a Csmith or YARPGen program", positive, 30);
}

export function levels(value: string, earlier: readonly string[] = []): string[] {
  const given = list(value).map((level) => level.replace(/^-?[oO]?/, "-O"));
  if (given.length === 0 || given.some((level) => !/^-O(\d?|[szg]|fast)$/.test(level))) {
    throw new InvalidArgumentError("Give levels such as O0,O2,Os.");
  }
  return [...new Set([...earlier, ...given])];
}
