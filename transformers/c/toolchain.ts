/** Which compiler a transformer uses, and whether that compiler has the types that it needs. */
import { UserError } from "../../src/base/errors.js";
import { joinWords, splitWords } from "../../src/base/words.js";
import type { Pipeline } from "../../src/core/pipeline.js";
import { Unsupported } from "../../src/core/transformer.js";
import { show } from "../../src/core/values.js";
import { FEATURES, type Feature, usesFloats } from "../../src/ir/features.js";
import type { Program } from "../../src/ir/nodes.js";
import { inputFields, outputFields } from "../../src/ir/trial.js";
import { expressionsIn } from "../../src/ir/walk.js";
import { anchored } from "../../src/process/which.js";
import { probeDialect } from "../../src/toolchain/probe.js";

/** How C is built. What is left out comes from the run: `--cc`, `--levels`, `--cflags` and `--run-under`. */
export interface CompileOptions {
  /** A command, such as `gcc -m32`. The run's `--cflags` and `--run-under` then do not apply. */
  readonly cc?: string;
  /** In place of the level. */
  readonly flags?: string;
  readonly runUnder?: string;
  /** Adds the metrics `lines`, `coveredLines`, `branches` and `coveredBranches`. */
  readonly coverage?: boolean;
}

const OPTION_TYPES = { cc: "string", flags: "string", runUnder: "string", coverage: "boolean" };

export function commandOf(line: string): string[] {
  const words = splitWords(line);
  return words.length > 0 ? anchored(words) : [];
}

/** @internal */
export function pipelineFor({ cc, flags, runUnder }: CompileOptions, run: Pipeline): Pipeline {
  return {
    ...(cc === undefined ? run : { cc: commandOf(cc) }),
    flags: flags === undefined ? run.flags : splitWords(flags),
    ...(runUnder !== undefined && { runUnder: commandOf(runUnder) }),
  };
}

/** The name of a transformer with these options. Throws a `UserError` if they are mistyped. */
export function labelOf(kind: string, options: CompileOptions): string {
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || OPTION_TYPES[key as keyof CompileOptions] === typeof value) continue;
    throw new UserError(
      `${show(options)} are no compiler options. Write them as { cc: "clang", flags: "-O3 -fwrapv" }.`,
    );
  }
  const { cc, flags } = options;
  return [cc ?? kind, flags].filter(Boolean).join(" ");
}

const OPTIONAL: readonly { feature: Feature; lack: string; usedBy: (program: Program) => boolean }[] = [
  { feature: "floats", lack: "does not round floats to their own type", usedBy: usesFloats },
  {
    feature: "int128",
    lack: "has no __int128",
    usedBy: (program) =>
      [...expressionsIn(program), ...inputFields(program), ...outputFields(program)].some(
        ({ type }) => type.kind === "int" && type.bits === 128,
      ),
  },
];

const probed = new Map<string, ReturnType<typeof probeDialect>>();

/** @internal Throws a `UserError` if the compiler does not work at all. */
export async function demandSupport(pipeline: Pipeline, program: Program): Promise<void> {
  const plain = { ...pipeline, flags: [] };
  const key = JSON.stringify(plain);
  const unused = FEATURES.filter((name) => !OPTIONAL.some(({ feature }) => feature === name));
  const dialect = probed.get(key) ?? probeDialect(plain, unused);
  probed.set(key, dialect);
  const { features } = await dialect;
  const missing = OPTIONAL.find(({ feature, usedBy }) => !features.includes(feature) && usedBy(program));
  if (missing) throw new Unsupported(`${joinWords(pipeline.cc)} ${missing.lack}`);
}
