import { type Command, InvalidArgumentError } from "commander";
import {
  type CommonOptions,
  type CompilerOptions,
  common,
  compilerOptions,
  count,
  positive,
  repeated,
} from "../options.js";

export interface EquivOptions extends CommonOptions, CompilerOptions {
  /** One name for both files, or one for each. */
  readonly function?: string;
  readonly assume?: readonly string[];
  readonly graph?: string;
  readonly maxPaths?: number;
  readonly maxSeconds?: number;
}

function names(value: string): string {
  if (!/^\s*[^\s,]+\s*(,\s*[^\s,]+\s*)?$/.test(value))
    throw new InvalidArgumentError("Give one name, or two with a comma between.");
  return value;
}

function drawing(value: string): string {
  if (!/\.(svg|dot|gv)$/i.test(value)) throw new InvalidArgumentError("Give a file that ends in .svg, .dot or .gv.");
  return value;
}

export function equivCommand(program: Command): void {
  const command = program
    .command("equiv")
    .description("decide whether two functions agree")
    .usage("<A.c> <B.c> --function <name> [options]")
    .argument("<A.c>")
    .argument("<B.c>")
    .option("--function <name>", 'the function in both files; or "f,g" for f in A.c and g in B.c', names)
    .option("--assume <expr>", "a condition in C on the parameters, as A.c names them; may be repeated", repeated)
    .option("--graph <file>", "draw both graphs, as SVG or as Graphviz source", drawing)
    .option("--max-paths <n>", "the most paths of one function (default: 1024)", count)
    .option("--max-seconds <s>", "the most CPU time for the analysis (default: 60)", positive);
  common(compilerOptions(command)).action(async (first: string, second: string, options: EquivOptions) => {
    const { equiv } = await import("../run-equiv.js");
    await equiv([first, second], options);
  });
}
