import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../src/base/errors.js";
import { readText } from "../src/base/text.js";
import type { Signature } from "../src/core/type.js";
import { argumentPlace, Codec, ENTRY, isReturned, programOf, resultPlace } from "../src/dsl/interface.js";
import type { Place } from "../src/dsl/place.js";
import { demandSignature } from "../src/dsl/types.js";
import { entryOf, type Variable } from "../src/ir/nodes.js";
import { Names, parameterList } from "../src/ir/print/names.js";
import { isScalar } from "../src/ir/types.js";
import { harness } from "./c/harness.js";
import { type CompileOptions, labelOf } from "./c/toolchain.js";
import { decoded, type FunctionTransformer, functionTransformer } from "./function.js";

/** A C function, by its name, in a text or in a file. A relative path starts at the current folder. */
export type CFunction = { readonly name: string } & ({ readonly source: string } | { readonly file: string | URL });

/** Keeps the names of the harness apart from the user's. */
const SUFFIX = "_sparfuzz";

/**
 * Computes with a function in C. A scalar is passed by value, a vector as a pointer and a length, and a tuple as its
 * parts. A scalar result is returned; any other goes through further parameters, which point to its parts.
 */
export function refCTransformer<Args, Result>(
  signature: Signature<Args, Result>,
  definition: CFunction,
  options: CompileOptions = {},
): FunctionTransformer<Args, Result> {
  demandSignature(signature, "refCTransformer");
  const { text, flags } = sourceOf(definition);
  const [args, result] = [argumentPlace(signature.input.shape), resultPlace(signature.output.shape)];
  const names = new Names(programOf(args, result, []), SUFFIX);
  // The file may be a whole program, whose `main` must make way for the harness's.
  const renamed = [
    `#define main main${SUFFIX}`,
    "#line 1",
    text,
    wrapper(definition.name, names, args, result),
    "#undef main\n",
  ];
  const source = renamed.join("\n");
  const unit = { names, source, counted: text, flags, libraries: ["-lm"] };
  return functionTransformer(`${definition.name} ${labelOf("in C", options)}`, signature, async (context) => {
    const batch = await harness(unit, options, context);
    const [argumentCodec, resultCodec] = [new Codec(args), new Codec(result)];
    return async (inputs) =>
      (await batch(inputs.map((input) => argumentCodec.encode(input)))).map((outcome) => decoded(resultCodec, outcome));
  });
}

function sourceOf(definition: CFunction): { text: string; flags: string[] } {
  const { name, source, file } = (definition ?? {}) as { name?: string; source?: string; file?: string | URL };
  if (!/^[A-Za-z_]\w*$/.test(name ?? "") || (source === undefined) === (file === undefined)) {
    throw new UserError(
      'refCTransformer takes the C function as { name: "f", source: "…" } or { name: "f", file: "f.c" }',
    );
  }
  if (file === undefined) return { text: String(source), flags: [] };
  const path = file instanceof URL ? fileURLToPath(file) : resolve(file);
  return { text: readText(path), flags: [`-I${dirname(path)}`] };
}

/** The entry that the driver calls, which calls the user's function. */
function wrapper(name: string, names: Names, args: Place, result: Place): string {
  const { globals } = names.program;
  const { parameters, returns } = entryOf(names.program);
  // `int64_t` is `long` on some targets and `long long` on others, so a pointer has no type that suits every function.
  const passed = ({ name, type }: Variable, isResult: boolean): string =>
    isScalar(type) && !isResult ? name : `(void *)&${names.of(name)}`;
  const words = [
    ...inCallOrder(args).map((variable) => passed(variable, false)),
    ...(isReturned(result) ? [] : inCallOrder(result).map((variable) => passed(variable, true))),
  ];
  const declared = parameterList(parameters.map((parameter) => names.declaration(parameter.type, parameter.name)));
  return [
    // The wrapper is then no part of the function's coverage.
    '#line 1 "wrapper.c"',
    ...globals.map((global) => `${names.declaration(global.type, names.of(global.name))};`),
    `${names.declaration(returns, `${names.of(ENTRY)}(${declared})`)} {`,
    `  ${isReturned(result) ? "return " : ""}(${name})(${words.join(", ")});`,
    "}",
  ].join("\n");
}

/** A vector's elements come before its length. */
function inCallOrder({ variable, parts }: Place): Variable[] {
  return [...parts.flatMap(inCallOrder), ...(variable ? [variable] : [])];
}
