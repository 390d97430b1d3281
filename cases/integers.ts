import { tuple } from "../generators/values/combinators.js";
import { int32 } from "../generators/values/types.js";
import { fn } from "../src/dsl/fn.js";
import { INTEGERS, ORDER, type OrderMethod } from "./numbers.js";
import { type Case, eachOf, threeWays } from "./three-ways.js";

const BINARY = {
  add: (a: bigint, b: bigint) => a + b,
  sub: (a: bigint, b: bigint) => a - b,
  mul: (a: bigint, b: bigint) => a * b,
  addExact: (a: bigint, b: bigint) => a + b,
  subExact: (a: bigint, b: bigint) => a - b,
  mulExact: (a: bigint, b: bigint) => a * b,
  div: (a: bigint, b: bigint) => a / b,
  rem: (a: bigint, b: bigint) => a % b,
  and: (a: bigint, b: bigint) => a & b,
  or: (a: bigint, b: bigint) => a | b,
  xor: (a: bigint, b: bigint) => a ^ b,
};

const UNARY = { neg: (a: bigint) => -a, not: (a: bigint) => ~a, abs: (a: bigint) => (a < 0n ? -a : a) };
const SHIFTS = { shl: (a: bigint, by: bigint) => a << by, shr: (a: bigint, by: bigint) => a >> by };

/** Compilers turn these into shifts and multiplications, in another way for each kind of constant. */
const CONSTANTS = [1, 2, 3, 7, 10, 64, 127];

export const integerCases: Case[] = eachOf(INTEGERS, (name, { type, bits, signed, wrap }) => [
  ...eachOf(BINARY, (method, compute) =>
    threeWays(
      `${name} ${method}`,
      fn([type, type], (a, b) => a[method as keyof typeof BINARY](b)),
      ([a, b]) => wrap(compute(BigInt(a), BigInt(b))),
    ),
  ),
  ...eachOf(UNARY, (method, compute) =>
    threeWays(
      `${name} ${method}`,
      fn([type], (a) => a[method as keyof typeof UNARY]()),
      ([a]) => wrap(compute(BigInt(a))),
    ),
  ),
  ...eachOf(SHIFTS, (method, compute) =>
    threeWays(
      `${name} ${method}`,
      fn([type, int32], (a, by) => a[method as keyof typeof SHIFTS](by)),
      ([a, by]) => wrap(compute(BigInt(a), BigInt(by))),
      tuple(type, int32({ min: 0, max: bits - 1 })),
    ),
  ),
  ...eachOf(ORDER, (method, compute) =>
    threeWays(
      `${name} ${method}`,
      fn([type, type], (a, b) => a[method as OrderMethod](b)),
      ([a, b]) => compute(a, b),
    ),
  ),
  ...(["mul", "div", "rem"] as const).map((method) => {
    const constants = signed ? [...CONSTANTS, -2, -7] : CONSTANTS;
    return threeWays(
      `${name} ${method} by constants`,
      fn([type], (a) => [a, ...constants.map((constant) => a[method](constant))]),
      ([a]) => [a, ...constants.map((constant) => wrap(BINARY[method](BigInt(a), BigInt(constant))))],
    );
  }),
]);
