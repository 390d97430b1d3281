import { UserError } from "../base/errors.js";
import {
  DEFAULT_CAPACITY,
  type ScalarShape,
  type Shape,
  type Signature,
  type Type,
  type TypeLike,
  type ValueOf,
} from "../core/type.js";
import { show } from "../core/values.js";
import * as ir from "../ir/types.js";

const INTEGERS = [ir.INT8, ir.INT16, ir.INT, ir.INT64, ir.INT128];
const LARGEST_EXPONENT = 31;

export const BOOL: Shape<"bool"> = { kind: "bool" };
export const INT32: Shape<"int"> = { kind: "int", bits: 32, signed: true };
export const MOST_ELEMENTS = 65_536;

export function shapeOf(type: TypeLike): Shape {
  if (Array.isArray(type)) return { kind: "tuple", items: type.map(shapeOf) };
  const shape = (type as Type<unknown> | undefined)?.shape;
  if (!shape)
    throw new UserError(`${show(type)} is no type. Write one such as int32, [int32, bool] or vector(float32).`);
  return shape;
}

/** A list whose length is known at run time, and is at most `capacity`. */
export function vector<const Element extends TypeLike>(
  element: Element,
  capacity = DEFAULT_CAPACITY,
): Type<ValueOf<Element>[]> {
  return { shape: vectorShape(shapeOf(element), capacity) };
}

/** The type of a function that is written in another language. */
export function signature<const Parameters extends readonly TypeLike[], const Result extends TypeLike>(
  parameters: Parameters,
  result: Result,
): Signature<ValueOf<Parameters>, ValueOf<Result>> {
  return { input: { shape: parametersOf(parameters) }, output: { shape: shapeOf(result) } };
}

export function parametersOf(parameters: readonly TypeLike[]): Shape {
  if (!Array.isArray(parameters)) throw new UserError("give the types of the parameters as an array, such as [int32]");
  return shapeOf(parameters);
}

export function vectorShape(element: Shape, capacity: number): Shape<"vector"> {
  if (!Number.isInteger(capacity) || capacity < 0 || capacity > MOST_ELEMENTS) {
    throw new UserError(`a vector's capacity is a whole number from 0 to ${MOST_ELEMENTS}, not ${show(capacity)}`);
  }
  return { kind: "vector", element, capacity };
}

export function fixedShape(exponent: number): Shape<"fixed"> {
  if (!Number.isInteger(exponent) || Math.abs(exponent) > LARGEST_EXPONENT) {
    throw new UserError(
      `a fixed-point exponent is a whole number from -${LARGEST_EXPONENT} to ${LARGEST_EXPONENT}, not ${show(exponent)}`,
    );
  }
  return { kind: "fixed", exponent };
}

/** The C type that holds a scalar. It is the same on every target. */
export function cTypeOf(shape: ScalarShape): ir.ScalarType {
  switch (shape.kind) {
    case "bool":
      return ir.BOOL;
    case "int":
      return ir.withSign(INTEGERS[Math.log2(shape.bits / 8)], shape.signed);
    case "float":
      return shape.bits === 32 ? ir.FLOAT : ir.DOUBLE;
    case "fixed":
      return ir.INT;
  }
}

export function toScalar(shape: ScalarShape, value: unknown): ir.Scalar {
  if (shape.kind === "float") return value as number;
  return BigInt(shape.kind === "fixed" ? (value as number) / 2 ** shape.exponent : (value as number));
}

export function fromScalar(shape: ScalarShape, scalar: ir.Scalar): unknown {
  if (shape.kind === "bool") return scalar !== 0n;
  if (shape.kind === "fixed") return Number(scalar) * 2 ** shape.exponent;
  return shape.kind === "int" && shape.bits > 32 ? scalar : Number(scalar);
}

/** @internal */
export function demandSignature(given: Signature<unknown, unknown>, caller: string): void {
  if (given?.input?.shape && given.output?.shape) return;
  throw new UserError(`${caller} takes a signature first, such as signature([int32], int32), or a function of the DSL`);
}
