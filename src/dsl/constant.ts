import { UserError } from "../base/errors.js";
import { nameOfShape, type Shape, type TypeLike, type ValueOf } from "../core/type.js";
import { show } from "../core/values.js";
import { int } from "../ir/build.js";
import type { AnyExpr, Expr } from "./expr.js";
import { operandOf } from "./operands.js";
import { scalarExpr } from "./scalars.js";
import { allocate, save } from "./storage.js";
import { shapeOf } from "./types.js";
import { finished } from "./vector.js";

/** A value, except that any integer may be written as a number or as a bigint. */
type Literal<Value> = Value extends boolean
  ? boolean
  : Value extends number | bigint
    ? number | bigint
    : { readonly [K in keyof Value]: Literal<Value[K]> };

export function constant<const T extends TypeLike>(type: T, value: Literal<ValueOf<T>>): Expr<ValueOf<T>> {
  return constantOf(shapeOf(type), value) as Expr<ValueOf<T>>;
}

function constantOf(shape: Shape, value: unknown): AnyExpr {
  if (shape.kind !== "tuple" && shape.kind !== "vector") return scalarExpr(shape, operandOf(shape, value));
  const fits = (length: number) => (shape.kind === "tuple" ? length === shape.items.length : length <= shape.capacity);
  if (!Array.isArray(value) || !fits(value.length)) throw new UserError(`${show(value)} is no ${nameOfShape(shape)}`);
  if (shape.kind === "tuple") return shape.items.map((item, at) => constantOf(item, value[at])) as unknown as AnyExpr;
  const place = allocate(shape);
  for (const [at, item] of value.entries()) save(place.parts[0], constantOf(shape.element, item), [int(at)]);
  return finished(place, int(value.length));
}
