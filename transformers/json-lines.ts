/** Values as lines of JSON. What a JSON number cannot hold travels as a string: wide integers, NaN and infinities. */
import { nameOfShape, type Shape } from "../src/core/type.js";
import { misfit, partOf } from "../src/core/values.js";

export function toLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toLine).join(",")}]`;
  if (Object.is(value, -0)) return "-0.0";
  return typeof value === "boolean" || Number.isFinite(value) ? String(value) : `"${value}"`;
}

/** The value on a line; null if it says so. Throws where it is not of the type. */
export function fromLine(shape: Shape, line: string): unknown {
  // Every bare token is quoted, since `JSON.parse` would round a wide integer, and refuse Python's NaN.
  const tree: unknown = JSON.parse(
    line.replace(/"[^"]*"|([^\s,[\]"]+)/g, (token, bare) => (bare ? `"${bare}"` : token)),
  );
  if (tree === "null") return null;
  const value = typed(shape, tree);
  const problem = misfit(shape, value);
  if (problem) throw new Error(problem);
  return value;
}

function typed(shape: Shape, tree: unknown): unknown {
  if (shape.kind === "tuple" || shape.kind === "vector") {
    const fits = Array.isArray(tree) && (shape.kind === "vector" || tree.length === shape.items.length);
    if (fits) return tree.map((item, at) => typed(partOf(shape, at), item));
  } else if (typeof tree === "string") {
    if (shape.kind === "bool" && /^(true|false)$/.test(tree)) return tree === "true";
    if (shape.kind === "int" && /^-?\d+$/.test(tree)) return shape.bits > 32 ? BigInt(tree) : Number(tree) + 0;
    const isNumber = tree === "NaN" || (tree.trim() !== "" && !Number.isNaN(Number(tree)));
    if (shape.kind === "float" && isNumber) return shape.bits === 32 ? Math.fround(Number(tree)) : Number(tree);
    if (isNumber) return Number(tree) + 0;
  }
  throw new Error(`expected ${nameOfShape(shape)}`);
}
