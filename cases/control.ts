import { tuple } from "../generators/values/combinators.js";
import { bool, int32, uint32, uint64 } from "../generators/values/types.js";
import { constant } from "../src/dsl/constant.js";
import { forLoop, ifElse } from "../src/dsl/control.js";
import { fn } from "../src/dsl/fn.js";
import { ORDER, type OrderMethod } from "./numbers.js";
import { type Case, eachOf, threeWays } from "./three-ways.js";

const LOGIC = { and: (a: boolean, b: boolean) => a && b, or: (a: boolean, b: boolean) => a || b };

export const controlCases: Case[] = [
  ...eachOf(LOGIC, (method, compute) =>
    threeWays(
      `bool ${method}`,
      fn([bool, bool], (a, b) => a[method as keyof typeof LOGIC](b)),
      ([a, b]) => compute(a, b),
    ),
  ),
  ...eachOf(ORDER, (method, compute) =>
    threeWays(
      `bool ${method}`,
      fn([bool, bool], (a, b) => a[method as OrderMethod](b)),
      ([a, b]) => Boolean(compute(Number(a), Number(b))),
    ),
  ),
  threeWays(
    "bool not",
    fn([bool], (a) => a.not()),
    ([a]) => !a,
  ),
  threeWays(
    "select",
    fn([bool, uint64, uint64], (test, a, b) => test.select(a, b)),
    ([test, a, b]) => (test ? a : b),
  ),
  threeWays(
    "ifElse computes one arm",
    fn([uint32, uint32], (a, b) =>
      ifElse(
        b.eq(0),
        () => [a, a],
        () => [a.div(b), a.rem(b)],
      ),
    ),
    ([a, b]) => (b === 0 ? [a, a] : [Math.floor(a / b), a % b]),
  ),
  threeWays(
    "forLoop sums its indices",
    fn([int32], (count) => forLoop(count, constant(int32, 0), (total, at) => total.add(at))),
    ([count]) => (count > 0 ? (count * (count - 1)) / 2 : 0),
    tuple(int32({ min: -4, max: 60 })),
  ),
];
