import { tuple } from "../generators/values/combinators.js";
import { fixed, float32, float64, int16, int64 } from "../generators/values/types.js";
import { fn } from "../src/dsl/fn.js";
import { COMPARISONS, roundHalfAway } from "./numbers.js";
import { type Case, eachOf, threeWays } from "./three-ways.js";

const EXPONENTS = [
  [-8, -8],
  [-16, -4],
  [2, -10],
];

/** The references count in units of 2^-UNIT, in which every operand and product is whole. */
const UNIT = 64;

const units = (value: number): bigint => BigInt(value * 2 ** UNIT);
const fromMantissa = (mantissa: bigint, exponent: number): number =>
  Number(BigInt.asIntN(32, mantissa)) * 2 ** exponent;
const roundedDown = (value: bigint, exponent: number): number =>
  fromMantissa(value >> BigInt(UNIT + exponent), exponent);

export const fixedPointCases: Case[] = EXPONENTS.flatMap(([e, f]) => {
  const [left, right, finer] = [fixed(e), fixed(f), Math.min(e, f)];
  const [name, pair] = [`fixed(${e})`, (method: string) => `fixed(${e}) ${method} fixed(${f})`];
  const limit = 2 ** (31 + e);
  return [
    threeWays(
      pair("add"),
      fn([left, right], (a, b) => a.add(b)),
      ([a, b]) => roundedDown(units(a) + units(b), finer),
    ),
    threeWays(
      pair("sub"),
      fn([left, right], (a, b) => a.sub(b)),
      ([a, b]) => roundedDown(units(a) - units(b), finer),
    ),
    threeWays(
      pair("mul"),
      fn([left, right], (a, b) => [a.mul(b), a.mul(b, -6)]),
      ([a, b]) => [e + f, -6].map((exponent) => roundedDown((units(a) * units(b)) >> BigInt(UNIT), exponent)),
    ),
    threeWays(
      pair("div"),
      fn([left, right], (a, b) => a.div(b, -6)),
      ([a, b]) => fromMantissa((units(a) * 64n) / units(b), -6),
    ),
    ...eachOf(COMPARISONS, (method, compute) =>
      threeWays(
        pair(method),
        fn([left, right], (a, b) => a[method as keyof typeof COMPARISONS](b)),
        ([a, b]) => compute(a, b),
      ),
    ),
    threeWays(
      `${name} neg`,
      fn([left], (a) => a.neg()),
      ([a]) => roundedDown(-units(a), e),
    ),
    threeWays(
      `${name} abs`,
      fn([left], (a) => a.abs()),
      ([a]) => roundedDown(units(Math.abs(a)), e),
    ),
    threeWays(
      `${name} to fixed(-5)`,
      fn([left], (a) => a.to(fixed(-5))),
      ([a]) => roundedDown(units(a), -5),
    ),
    threeWays(
      `${name} to int64`,
      fn([left], (a) => a.to(int64)),
      ([a]) => BigInt(Math.floor(a)),
    ),
    threeWays(
      `${name} to float32`,
      fn([left], (a) => a.to(float32)),
      ([a]) => Math.fround(a),
    ),
    threeWays(
      `int16 to ${name}`,
      fn([int16], (a) => a.to(left)),
      ([a]) => roundedDown(units(a), e),
    ),
    threeWays(
      `float64 to ${name}`,
      fn([float64], (a) => a.to(left)),
      ([a]) => roundHalfAway(a / 2 ** e) * 2 ** e,
      tuple(float64({ min: -limit, max: limit })),
    ),
  ];
});
