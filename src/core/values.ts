import { inspect } from "node:util";
import { UserError } from "../base/errors.js";
import { nameOfShape, type ScalarShape, type Shape } from "./type.js";

/** A value as it would be written in a test case, on one line. */
export function show(value: unknown): string {
  return inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, depth: 6, maxArrayLength: 256 });
}

/** Why a value is not of a type; undefined if it is. */
export function misfit(shape: Shape, value: unknown): string | undefined {
  if (shape.kind !== "tuple" && shape.kind !== "vector") {
    return isScalarOf(shape, value) ? undefined : `${show(value)} is no ${nameOfShape(shape)}${hintFor(shape, value)}`;
  }
  if (!Array.isArray(value) || (shape.kind === "tuple" && value.length !== shape.items.length)) {
    return `${show(value)} is no ${nameOfShape(shape)}`;
  }
  if (shape.kind === "vector" && value.length > shape.capacity) {
    return `${value.length} elements do not fit in a ${nameOfShape(shape)}`;
  }
  let found: string | undefined;
  for (let at = 0; at < value.length && !found; at++) found = misfit(partOf(shape, at), value[at]);
  return found;
}

export function demandArguments(parameters: Shape, input: unknown): void {
  const problem = misfit(parameters, input);
  if (!problem) return;
  const hint = Array.isArray(input)
    ? ""
    : ". An input is the array of all the arguments: wrap the generator in tuple(…).";
  throw new UserError(`the arguments ${show(input).slice(0, 200)} do not fit the function: ${problem}${hint}`);
}

export function partOf(shape: Shape<"tuple" | "vector">, at: number): Shape {
  return shape.kind === "tuple" ? shape.items[at] : shape.element;
}

function isScalarOf(shape: ScalarShape, value: unknown): boolean {
  if (shape.kind === "bool") return typeof value === "boolean";
  if (shape.kind === "int" && shape.bits > 32) {
    return typeof value === "bigint" && (shape.signed ? BigInt.asIntN : BigInt.asUintN)(shape.bits, value) === value;
  }
  if (typeof value !== "number") return false;
  if (shape.kind === "float") return shape.bits === 64 || Object.is(Math.fround(value), value);
  if (shape.kind === "fixed") return ((value / 2 ** shape.exponent) | 0) * 2 ** shape.exponent === value;
  const unused = 32 - shape.bits;
  return (shape.signed ? (value << unused) >> unused : (value << unused) >>> unused) === value;
}

function hintFor(shape: ScalarShape, value: unknown): string {
  if (typeof value !== "number") return "";
  if (shape.kind === "float") return " (Math.fround makes one)";
  return shape.kind === "int" && shape.bits > 32 ? " (that takes a bigint)" : "";
}

/** JavaScript gives -0 for `-4 % 2`, but an integer or a fixed-point number has only one zero. */
export function withOneZero(shape: Shape, value: unknown): unknown {
  if (shape.kind !== "tuple" && shape.kind !== "vector") return value === 0 && shape.kind !== "float" ? 0 : value;
  if (!Array.isArray(value) || (shape.kind === "tuple" && value.length !== shape.items.length)) return value;
  return value.map((item, at) => withOneZero(partOf(shape, at), item));
}
