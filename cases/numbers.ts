/** The rows of the catalogue's tables, and the arithmetic of its references. */
import * as types from "../generators/values/types.js";
import type { Float64, Int64, Shape } from "../src/core/type.js";

const { int8, int16, int32, int64, int128, uint8, uint16, uint32, uint64, uint128, float32, float64 } = types;

export type Whole = number | bigint;

/** A table is written once for all its rows, so one type stands for them all. */
export interface IntegerRow {
  readonly type: types.NumberType<Int64>;
  readonly bits: number;
  readonly signed: boolean;
  /** The value of the type that is congruent to this one. */
  readonly wrap: (value: Whole) => Whole;
}

export interface FloatRow {
  readonly type: types.NumberType<Float64>;
  readonly precision: number;
  readonly round: (value: number) => number;
}

function integerRow(type: types.NumberType<unknown>): IntegerRow {
  const { bits, signed } = type.shape as Shape<"int">;
  const reduce = signed ? BigInt.asIntN : BigInt.asUintN;
  const wrap = (value: Whole): Whole => (bits > 32 ? reduce(bits, BigInt(value)) : Number(reduce(bits, BigInt(value))));
  return { type: type as IntegerRow["type"], bits, signed, wrap };
}

export const INTEGERS: Record<string, IntegerRow> = Object.fromEntries(
  Object.entries({ int8, int16, int32, int64, int128, uint8, uint16, uint32, uint64, uint128 }).map(([name, type]) => [
    name,
    integerRow(type),
  ]),
);

/** A double has over twice a float's digits, so to round the result of + - * / twice does no harm. */
export const FLOATS: Record<string, FloatRow> = {
  float32: { type: float32 as unknown as FloatRow["type"], precision: 24, round: Math.fround },
  float64: { type: float64, precision: 53, round: (value) => value },
};

export const FLOAT_ARITHMETIC = {
  add: { operator: "+", compute: (a: number, b: number) => a + b },
  sub: { operator: "-", compute: (a: number, b: number) => a - b },
  mul: { operator: "*", compute: (a: number, b: number) => a * b },
  div: { operator: "/", compute: (a: number, b: number) => a / b },
};

export const COMPARISONS = {
  eq: (a: Whole, b: Whole) => a === b,
  ne: (a: Whole, b: Whole) => a !== b,
  lt: (a: Whole, b: Whole) => a < b,
  le: (a: Whole, b: Whole) => a <= b,
  gt: (a: Whole, b: Whole) => a > b,
  ge: (a: Whole, b: Whole) => a >= b,
};

/** The methods that every scalar type has. */
export const ORDER = {
  ...COMPARISONS,
  min: (a: Whole, b: Whole) => (b < a ? b : a),
  max: (a: Whole, b: Whole) => (b > a ? b : a),
};

export type OrderMethod = keyof typeof ORDER;

/** The nearest float, with ties to even. `Math.fround(Number(value))` would round twice. */
export function nearestFloat(value: bigint, row: FloatRow): number {
  if (value < 0n) return -nearestFloat(-value, row);
  const unit = 1n << BigInt(Math.max(value.toString(2).length - row.precision, 0));
  const [units, twiceRest] = [value / unit, 2n * (value % unit)];
  const up = twiceRest > unit || (twiceRest === unit && units % 2n === 1n);
  return row.round(Number((up ? units + 1n : units) * unit));
}

export function roundHalfAway(value: number): number {
  return value < 0 ? -Math.round(-value) : Math.round(value);
}
