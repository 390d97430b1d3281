/** Rules of C that the DSL never relies on, so these cases are written in C, and checked against a reference alone. */

import type { Source } from "../generators/values/combinators.js";
import { tuple } from "../generators/values/combinators.js";
import { bool, float64, int32, int64, uint64 } from "../generators/values/types.js";
import { strictEquality } from "../properties/equality.js";
import type { Signature } from "../src/core/type.js";
import { signature } from "../src/dsl/types.js";
import { testCase } from "../src/operator/define.js";
import { refTransformer } from "../transformers/ref.js";
import { refCTransformer } from "../transformers/ref-c.js";
import { FLOATS, INTEGERS } from "./numbers.js";
import { type Case, eachOf, listed } from "./three-ways.js";

function inC<Args, Result>(
  name: string,
  types: Signature<Args, Result>,
  source: string,
  reference: (args: Args) => unknown,
  gen?: Source<Args>,
): Case {
  const trans = [refTransformer(reference as (args: Args) => Result), refCTransformer(types, { name: "f", source })];
  return listed(testCase<Args, Result>({ name: `C: ${name}`, gen, trans, prop: strictEquality }));
}

const C_INTEGERS = {
  "signed char": INTEGERS.int8,
  "unsigned short": INTEGERS.uint16,
  int: INTEGERS.int32,
  unsigned: INTEGERS.uint32,
  "long long": INTEGERS.int64,
  "unsigned long long": INTEGERS.uint64,
};

/** C11 6.3.1.8: of two of these types, the later one wins, and nothing is narrower than `int`. */
const arithmeticConversions = Object.entries(C_INTEGERS).flatMap(([left, a], at, all) =>
  all.slice(at + 1).map(([right, b]) => {
    const { wrap } = b.bits < 32 ? INTEGERS.int32 : b;
    return inC(
      `${left} meets ${right}`,
      signature([a.type, b.type], [bool, uint64]),
      `void f(${left} a, ${right} b, _Bool *less, unsigned long long *mixed) { *less = a < b; *mixed = a ^ b; }`,
      ([x, y]) => [wrap(x) < wrap(y), BigInt.asUintN(64, BigInt(wrap(BigInt(x) ^ BigInt(y))))],
    );
  }),
);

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
         s.field = x;
         *value = s.field;
         *complement = s.field ^ -1;
         *neighbours = s.before * 4 + s.after;
       }`,
      ([x]) => [stored(x), BigInt(wrap(~stored(x))), 22],
    );
  }),
);

/** C11 6.8.4.2: each label is converted to the promoted type of the value, however wide that is. */
const switches = eachOf(C_INTEGERS, (name, { type, bits, signed, wrap }) => {
  const top = 1n << BigInt(bits - 1);
  const labels = [0n, 1n, 2n, top / 2n, top - 1n, top + 1n, -1n].map((label) => BigInt(wrap(label)));
  const cases = labels.map((label, at) => `case ${label}${signed ? "" : "u"}ll: return ${at};`);
  return inC(
    `switch on ${name}`,
    signature([type], int32),
    `int f(${name} x) { switch (x) { ${cases.join(" ")} } return -1; }`,
    ([x]) => labels.indexOf(BigInt(x)),
  );
});

const C_FLOATS = { float: FLOATS.float32, double: FLOATS.float64 };

/** A NaN is not zero, so it is true. */
const conditions = eachOf(C_FLOATS, (name, { type }) =>
  inC(
    `${name} as a condition`,
    signature([type], int32),
    `int f(${name} x) { int bits = x ? 1 : 0; if (x) bits |= 2; return bits | !x << 2 | (x && 1) << 3; }`,
    ([x]) => (x === 0 ? 4 : 11),
  ),
);

/** C11 6.5.16.2: the operation is done in the common type, and only its result is converted. */
const compoundAssignment = inC(
  "int times-equals double",
  signature([int32, float64], int32),
  "int f(int x, double y) { x *= y; return x; }",
  ([x, y]) => Math.trunc(x * y),
  tuple(int32({ min: -40_000, max: 40_000 }), float64({ min: -40_000, max: 40_000 })),
);

export const languageCases: Case[] = [
  ...arithmeticConversions,
  ...bitFields,
  ...switches,
  ...conditions,
  compoundAssignment,
];
