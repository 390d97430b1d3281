import { fn } from "../src/dsl/fn.js";
import { COMPARISONS, FLOAT_ARITHMETIC, FLOATS, ORDER, type OrderMethod, roundHalfAway } from "./numbers.js";
import { type Case, eachOf, threeWays } from "./three-ways.js";

const UNARY = {
  neg: (a: number) => -a,
  abs: Math.abs,
  round: roundHalfAway,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  isNaN: Number.isNaN,
};

/** With these, an operation is nearly an identity, or nearly another operation. */
const CONSTANTS = [0, -0, 1, -1, 2, 3, 0.5];

export const floatCases: Case[] = eachOf(FLOATS, (name, { type, round }) => [
  ...eachOf(FLOAT_ARITHMETIC, (method, { compute }) => [
    threeWays(
      `${name} ${method}`,
      fn([type, type], (a, b) => a[method as keyof typeof FLOAT_ARITHMETIC](b)),
      ([a, b]) => round(compute(a, b)),
    ),
    threeWays(
      `${name} ${method} by constants`,
      fn([type], (a) => [
        a,
        ...constantsFor(method).map((constant) => a[method as keyof typeof FLOAT_ARITHMETIC](constant)),
      ]),
      ([a]) => [a, ...constantsFor(method).map((constant) => round(compute(a, constant)))],
    ),
  ]),
  ...eachOf(UNARY, (method, compute) =>
    threeWays(
      `${name} ${method}`,
      fn([type], (a) => a[method as keyof typeof UNARY]()),
      ([a]) => compute(a),
    ),
  ),
  ...eachOf(ORDER, (method, compute) =>
    threeWays(
      `${name} ${method}`,
      fn([type, type], (a, b) => a[method as OrderMethod](b)),
      ([a, b]) => compute(a, b),
    ),
  ),
  ...eachOf(COMPARISONS, (method, compute) =>
    threeWays(
      `${name} not ${method}`,
      fn([type, type], (a, b) => a[method as keyof typeof COMPARISONS](b).not()),
      ([a, b]) => !compute(a, b),
    ),
  ),
]);

function constantsFor(method: string): number[] {
  return CONSTANTS.filter((constant) => method !== "div" || constant !== 0);
}
