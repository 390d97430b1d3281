/** How the type of a value and the type of the expression that computes it follow from each other. */
import type { Float, Integer, Type } from "../core/type.js";
import type { BoolExpr, FixedExpr, FloatExpr, IntExpr } from "./scalars.js";
import type { VectorExpr } from "./vector.js";

/** An expression that computes a `Value`. A tuple is an array of expressions. */
export type Expr<Value> = [Value] extends [boolean]
  ? BoolExpr
  : [Value] extends [readonly unknown[]]
    ? number extends Value["length"]
      ? VectorExpr<Value[number]>
      : { [K in keyof Value]: Expr<Value[K]> }
    : [Value] extends [Integer]
      ? IntExpr<Value>
      : [Value] extends [Float]
        ? FloatExpr<Value>
        : FixedExpr;

export type AnyExpr = { readonly type: Type<unknown> } | readonly [AnyExpr, ...AnyExpr[]];

/** The value that an expression computes. */
export type Computed<E> = E extends { readonly type: Type<infer Value> }
  ? Value
  : readonly [AnyExpr, ...AnyExpr[]] extends E
    ? unknown[]
    : { -readonly [K in keyof E]: Computed<E[K]> };

/** A length, an index or the count of a shift or a loop. */
export type Count = { readonly type: Type<Integer> } | number;
