/** Turns what a user passes to an operation into a node, or says what is wrong with it. */
import { UserError } from "../base/errors.js";
import { nameOfShape, type ScalarShape } from "../core/type.js";
import { misfit, show } from "../core/values.js";
import { binary, convert, literal } from "../ir/build.js";
import type { Expression } from "../ir/nodes.js";
import { INT, INT128 } from "../ir/types.js";
import type { Count } from "./expr.js";
import { ScalarExpr } from "./scalars.js";
import { guard } from "./trace.js";
import { cTypeOf, INT32, toScalar } from "./types.js";

export function describe(given: unknown): string {
  if (Array.isArray(given)) return `[${given.map(describe).join(", ")}]`;
  const shape = (given as Partial<ScalarExpr<unknown, never>> | undefined)?.type?.shape;
  return shape ? nameOfShape(shape) : show(given);
}

/** An expression of the type, or a literal. A float literal is rounded; any other must be exact. */
export function operandOf(shape: ScalarShape, given: unknown): Expression {
  if (given instanceof ScalarExpr && nameOfShape(given.shape) === nameOfShape(shape)) return given.node;
  if (typeof given === "object") {
    throw new UserError(`expected ${nameOfShape(shape)}, but got ${describe(given)}. Convert a scalar with .to(type).`);
  }
  const value = asLiteral(shape, given);
  const problem = misfit(shape, value);
  if (problem) throw new UserError(problem);
  return literal(cTypeOf(shape), toScalar(shape, value));
}

function asLiteral(shape: ScalarShape, given: unknown): unknown {
  if (shape.kind === "float" && shape.bits === 32 && typeof given === "number") return Math.fround(given);
  if (shape.kind !== "int" || !(typeof given === "bigint" || Number.isSafeInteger(given))) return given;
  return shape.bits > 32 ? BigInt(given as number) : Number(given);
}

export function integerNode(count: Count): Expression {
  return count instanceof ScalarExpr && count.shape.kind === "int" ? count.node : operandOf(INT32, count);
}

/** A length or an index, as an `int`. */
export function countNode(count: Count): Expression {
  const node = integerNode(count);
  const narrowed = convert(INT, node);
  if (narrowed !== node) guard(binary("==", convert(INT128, narrowed), node), "a count is beyond int32");
  return narrowed;
}
