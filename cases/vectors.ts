import { dependent, tuple, vectorOf } from "../generators/values/combinators.js";
import { int32 } from "../generators/values/types.js";
import type { Float64 } from "../src/core/type.js";
import { constant } from "../src/dsl/constant.js";
import { fn } from "../src/dsl/fn.js";
import { vector } from "../src/dsl/types.js";
import { replicate, tabulate } from "../src/dsl/vector.js";
import { FLOATS, type FloatRow, INTEGERS, type IntegerRow, ORDER } from "./numbers.js";
import { type Case, eachOf, threeWays } from "./three-ways.js";

/** Room for a whole SSE register of bytes, and for elements left over. */
const CAPACITY = 19;

/** Numbers stand for the elements of every type here, bigints included. */
interface Row {
  readonly type: FloatRow["type"];
  readonly of: (value: number) => Float64;
  readonly add: (a: number, b: number) => number;
  readonly mul: (a: number, b: number) => number;
}

const wrapping = ({ type, wrap }: IntegerRow): Row => ({
  type: type as unknown as Row["type"],
  of: (value) => wrap(value) as number,
  add: (a, b) => wrap(BigInt(a) + BigInt(b)) as number,
  mul: (a, b) => wrap(BigInt(a) * BigInt(b)) as number,
});

const rounding = ({ type, round }: FloatRow): Row => ({
  type,
  of: round,
  add: (a, b) => round(a + b),
  mul: (a, b) => round(a * b),
});

const ELEMENTS = {
  uint8: wrapping(INTEGERS.uint8),
  int16: wrapping(INTEGERS.int16),
  int32: wrapping(INTEGERS.int32),
  uint64: wrapping(INTEGERS.uint64),
  float32: rounding(FLOATS.float32),
  float64: rounding(FLOATS.float64),
};

export const vectorCases: Case[] = eachOf(ELEMENTS, (element, { type, of, add, mul }) => {
  const list = vector(type, CAPACITY);
  const count = int32({ min: -2, max: CAPACITY + 2 });
  const name = (operation: string): string => `vector of ${element} ${operation}`;
  return [
    threeWays(
      name("map"),
      fn([list, type], (xs, k) => xs.map((x) => x.mul(k))),
      ([xs, k]) => xs.map((x) => mul(x, k)),
    ),
    threeWays(
      name("zip"),
      fn([list, list], (xs, ys) => xs.zip(ys).map(([x, y]) => x.add(y))),
      ([xs, ys]) => xs.slice(0, ys.length).map((x, at) => add(x, ys[at])),
    ),
    threeWays(
      name("fold"),
      fn([list, type], (xs, first) => xs.fold(first, (most, x) => most.max(x))),
      ([xs, first]) => xs.reduce((most, x) => ORDER.max(most, x) as number, first),
    ),
    threeWays(
      name("scan"),
      fn([list], (xs) => xs.scan(constant(type, 0), (total, x) => total.add(x))),
      ([xs]) => {
        let total = of(0);
        return xs.map((x) => {
          total = add(total, x);
          return total;
        });
      },
    ),
    threeWays(
      name("sum"),
      fn([list], (xs) => xs.sum()),
      ([xs]) => xs.reduce(add, of(0)),
    ),
    threeWays(
      name("length"),
      fn([list], (xs) => xs.length),
      ([xs]) => xs.length,
    ),
    threeWays(
      name("index"),
      fn([list, int32], (xs, at) => xs.index(at)),
      ([xs, at]) => xs[at],
      dependent(vectorOf({ min: 1, max: CAPACITY }, type), (xs) => int32({ min: 0, max: xs.length - 1 })),
    ),
    threeWays(
      name("reverse"),
      fn([list], (xs) => xs.reverse()),
      ([xs]) => xs.toReversed(),
    ),
    threeWays(
      name("take"),
      fn([list, int32], (xs, n) => xs.take(n)),
      ([xs, n]) => xs.filter((_, at) => at < n),
      tuple(list, count),
    ),
    threeWays(
      name("drop"),
      fn([list, int32], (xs, n) => xs.drop(n)),
      ([xs, n]) => xs.filter((_, at) => at >= n),
      tuple(list, count),
    ),
    threeWays(
      name("append"),
      fn([list, list], (xs, ys) => xs.append(ys)),
      ([xs, ys]) => [...xs, ...ys],
    ),
    threeWays(
      name("replicate"),
      fn([int32, type], (n, x) => replicate(n, x, CAPACITY + 2)),
      ([length, x]) => Array.from({ length }, () => x),
      tuple(count, type),
    ),
    threeWays(
      name("tabulate"),
      fn([int32, type], (n, x) => tabulate(n, (at) => at.to(type).mul(x), CAPACITY + 2)),
      ([length, x]) => Array.from({ length }, (_, at) => mul(of(at), x)),
      tuple(count, type),
    ),
  ];
});
