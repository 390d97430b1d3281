import { tuple } from "../../generators/values/combinators.js";
import { bool, float64, int32, int64 } from "../../generators/values/types.js";
import { signature } from "../../src/dsl/types.js";
import { discard } from "../../transformers/ref.js";
import { INTEGERS } from "../numbers.js";
import { type Case, eachOf } from "../three-ways.js";
import { inC } from "./in-c.js";
import { ARITHMETIC, C_FLOATS, C_INTEGERS, commonType, computed, isShift } from "./rules.js";

const undefinedBehaviour = (): never => discard("undefined behaviour");

/** C11 6.5.16.2: the operation is done in the common type, and only its result is converted. */
const compoundAssignments = (["signed char", "unsigned short", "unsigned", "long long"] as const).flatMap((name) => {
  const row = C_INTEGERS[name];
  const common = commonType(row);
  return Object.keys(ARITHMETIC).map((operator) =>
    inC(
      `${name} ${operator}= int`,
      signature([row.type, int32], [row.type, int64]),
      `void f(${name} x, int y, ${name} *stored, long long *value) { *value = x ${operator}= y; *stored = x; }`,
      ([x, y]) => {
        const stored = row.wrap(computed(operator, BigInt(x), BigInt(y), common) ?? undefinedBehaviour());
        return [stored, BigInt(stored)];
      },
      { gen: tuple(row.type, isShift(operator) ? int32({ min: 0, max: common.bits - 1 }) : int32) },
    ),
  );
});

const byDouble = inC(
  "int *= double",
  signature([int32, float64], int32),
  "int f(int x, double y) { x *= y; return x; }",
  ([x, y]) => Math.trunc(x * y),
  { gen: tuple(int32({ min: -40_000, max: 40_000 }), float64({ min: -40_000, max: 40_000 })) },
);

/** C11 6.5.2.4: `x++` gives the old value itself, which the new one minus 1 need not be. */
const stepping = (name: string): string =>
  `void f(${name} x, ${name} *old, ${name} *up, ${name} *down) { ${name} y = x; *old = x++; *up = x; *down = --y; }`;

const increments = [
  ...eachOf(C_INTEGERS, (name, row) =>
    inC(`${name} ++ and --`, signature([row.type], [row.type, row.type, row.type]), stepping(name), ([x]) => [
      x,
      ...["+", "-"].map((operator) =>
        row.wrap(computed(operator, BigInt(x), 1n, commonType(row)) ?? undefinedBehaviour()),
      ),
    ]),
  ),
  ...eachOf(C_FLOATS, (name, { type, round }) =>
    inC(`${name} ++ and --`, signature([type], [type, type, type]), stepping(name), ([x]) => [
      x,
      round(x + 1),
      round(x - 1),
    ]),
  ),
  inC("_Bool ++ and --", signature([bool], [bool, bool, bool]), stepping("_Bool"), ([x]) => [x, true, !x]),
];

/** C11 6.3.1.1: a bit-field whose values all fit in an `int` promotes to `int`, even an unsigned one. */
const bitFields = (["signed", "unsigned"] as const).flatMap((sign) =>
  [1, 7, 17, 31, 32].map((width) => {
    const stored = (value: number) => (sign === "signed" ? BigInt.asIntN : BigInt.asUintN)(width, BigInt(value));
    const { wrap } = sign === "unsigned" && width === 32 ? INTEGERS.uint32 : INTEGERS.int32;
    return inC(
      `${sign} bit-field of width ${width}`,
      signature([int32], [int64, int64, int32]),
      `void f(int x, long long *value, long long *complement, int *neighbours) {
         struct { unsigned before : 3; ${sign} field : ${width}; unsigned after : 2; } s = {5, 0, 2};
         *value = s.field = x;
         *complement = s.field ^ -1;
         *neighbours = s.before * 4 + s.after;
       }`,
      ([x]) => [stored(x), BigInt(wrap(~stored(x))), 22],
    );
  }),
);

export const assignmentCases: Case[] = [...compoundAssignments, byDouble, ...increments, ...bitFields];
