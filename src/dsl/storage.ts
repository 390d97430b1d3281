/** Moves the values of the DSL into C variables and out of them. */
import { UserError } from "../base/errors.js";
import { nameOfShape, type Shape } from "../core/type.js";
import { binary, index, int, variable } from "../ir/build.js";
import { declare, store } from "../ir/build-statement.js";
import type { Expression, Statement, Variable } from "../ir/nodes.js";
import type { AnyExpr } from "./expr.js";
import { describe } from "./operands.js";
import { type Place, placeFor, variablesOf } from "./place.js";
import { ScalarExpr, scalarExpr } from "./scalars.js";
import { emit, freshName, guard, local, openBlock, repeat } from "./trace.js";
import { VectorExpr } from "./vector.js";

export function shapeOfExpr(value: unknown): Shape {
  if (Array.isArray(value)) return { kind: "tuple", items: value.map(shapeOfExpr) };
  if (value instanceof ScalarExpr || value instanceof VectorExpr) return value.type.shape;
  throw new UserError(`${describe(value)} is no expression of the DSL. Write a plain value as constant(type, value).`);
}

/** The type that holds the values of both. They may differ only in capacities. */
export function joined(a: Shape, b: Shape, where: string): Shape {
  if (a.kind === "vector" && b.kind === "vector") {
    return { ...a, element: joined(a.element, b.element, where), capacity: Math.max(a.capacity, b.capacity) };
  }
  if (a.kind === "tuple" && b.kind === "tuple" && a.items.length === b.items.length) {
    return { ...a, items: a.items.map((item, at) => joined(item, b.items[at], where)) };
  }
  if (nameOfShape(a) === nameOfShape(b)) return a;
  throw new UserError(`${where} must have one type, not ${nameOfShape(a)} and ${nameOfShape(b)}`);
}

export function allocate(shape: Shape, block: Statement[] = openBlock()): Place {
  const place = placeFor(shape, freshName);
  block.push(...variablesOf(place).map((declared) => declare(declared)));
  return place;
}

export function cellOf(place: Place, indices: readonly Expression[] = []): Expression {
  return local(indices.reduce((base, position) => index(base, position), variable(place.variable as Variable)));
}

/** The value in a place. It copies nothing, so it is good only until the place is next written. */
export function load(place: Place, indices: readonly Expression[] = []): AnyExpr {
  const { shape, parts } = place;
  if (shape.kind === "tuple") return parts.map((part) => load(part, indices)) as unknown as AnyExpr;
  if (shape.kind !== "vector") return scalarExpr(shape, cellOf(place, indices));
  return new VectorExpr(shape, cellOf(place, indices), (position) => load(parts[0], [...indices, position]));
}

export function save(place: Place, value: AnyExpr, indices: readonly Expression[] = []): void {
  const { shape, parts } = place;
  if (shape.kind === "tuple") {
    for (const [at, part] of parts.entries()) save(part, (value as readonly AnyExpr[])[at], indices);
  } else if (shape.kind === "vector") {
    const vector = value as VectorExpr<unknown>;
    if (vector.shape.capacity > shape.capacity) demandRoom(vector.size, shape.capacity);
    emit(store(cellOf(place, indices), vector.size));
    repeat(vector.size, (position) => save(parts[0], vector.read(position), [...indices, position]));
  } else emit(store(cellOf(place, indices), (value as ScalarExpr<unknown, never>).node));
}

export function demandRoom(length: Expression, capacity: number): void {
  guard(binary("<=", length, int(capacity)), `a vector outgrew its capacity of ${capacity}`);
}
