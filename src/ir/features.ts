import type { Program } from "./nodes.js";
import { inputFields, outputFields } from "./trial.js";
import { expressionsIn } from "./walk.js";

/** The parts of the language beyond integers of up to 32 bits, `if` and `return`. Each can be turned off. */
export const FEATURES = [
  "int64",
  "bool",
  "loops",
  "switch",
  "goto",
  "calls",
  "arrays",
  "pointers",
  "structs",
  "unions",
  "bit-fields",
  "enums",
  "floats",
  "qualifiers",
  "compound-literals",
  "function-pointers",
  "varargs",
  "strings",
  "library",
  "malloc",
  "int128",
  "wide-bit-fields",
  "packed",
  "noinline",
  "case-ranges",
  "builtins",
  "overflow-builtins",
  "hints",
  "vectors",
] as const;

export type Feature = (typeof FEATURES)[number];

export function usesFloats(program: Program): boolean {
  const parts = [...expressionsIn(program), ...inputFields(program), ...outputFields(program)];
  return parts.some(({ type }) => (type.kind === "vector" ? type.element : type).kind === "float");
}
