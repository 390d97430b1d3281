import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { genOf } from "../../generators/values/combinators.js";
import { misfit } from "../../src/core/values.js";
import {
  bool,
  dependent,
  elements,
  exhaustive,
  fixed,
  float32,
  float64,
  int8,
  int32,
  int128,
  refTransformer,
  testCase,
  tuple,
  uint8,
  uint64,
  vector,
  vectorOf,
} from "../../src/index.js";
import { operate } from "../../src/operator/operator.js";

const drawn = (source, count = 500, seed = 1n) => [...genOf(source).samples(seed, count)].map(({ value }) => value);
const all = (depth, source) => [...exhaustive(depth, source).samples(0n, 1)].map(({ value }) => value);

async function smallest(gen, fails) {
  const failing = testCase({
    name: "a case",
    gen,
    trans: [refTransformer((x) => x)],
    prop: ([{ value }]) => !fails(value),
  });
  return (await operate(failing, { seed: 1n, iterations: 500 })).failures[0].input;
}

describe.each(
  Object.entries({
    bool,
    int8,
    uint64,
    int128,
    float32,
    float64,
    fixed: fixed(-8),
    nested: vector([uint8, vector(float32, 2)], 3),
  }),
)("the generator of %s", (_, type) => {
  test("gives values of the type, and shrinks only to such", () => {
    const samples = [...genOf(type).samples(1n, 100)];
    const values = [...samples, ...samples.flatMap((sample) => [...sample.shrink()])].map(({ value }) => value);
    expect(values.flatMap((value) => misfit(type.shape, value) ?? [])).toEqual([]);
  });

  test("depends on the seed alone", () => {
    expect(drawn(type, 40)).toEqual(drawn(type, 40));
    expect(drawn(type, 40)).not.toEqual(drawn(type, 40, 2n ** 40n + 1n));
  });
});

test("edges come up often", () => {
  expect(drawn(int32)).toEqual(expect.arrayContaining([-(2 ** 31), -1, 0, 1, 2 ** 31 - 1]));
  expect(drawn(float32)).toEqual(expect.arrayContaining([0, -0, NaN, Infinity, -Infinity, 2 ** -149]));
  expect(drawn(vector(bool, 40)).map(({ length }) => length)).toEqual(expect.arrayContaining([0, 40]));
});

test.each([
  [int32({ min: 5, max: 9 }), 5, 9],
  [uint8({ min: -5, max: 300 }), 0, 255],
  [float32({ min: -127, max: 0.5 }), -127, 0.5],
  [float64({ min: 1e-300, max: 2e-300 }), 1e-300, 2e-300],
  [fixed(-2)({ min: -0.3, max: 1.1 }), -0.25, 1],
])("range %# is kept to, and its ends are reached", (gen, min, max) => {
  expect([Math.min(...drawn(gen)), Math.max(...drawn(gen))]).toEqual([min, max]);
});

describe("a failing input shrinks to the simplest", () => {
  test.each([
    [int32, (x) => x >= 1234, 1234],
    [int128, (x) => x < -(2n ** 100n), -(2n ** 100n) - 1n],
    [float32, (x) => x > 100, 101],
    [float64, (x) => Math.round(-x) !== -Math.round(x) && Number.isFinite(x), 0.5],
    [vector(int8), (xs) => xs.some((x) => x > 9), [10]],
    [tuple(int32, fc.string()), ([x, text]) => x > 3 && text.length > 1, [4, "  "]],
    [elements("a", "b", "c"), (letter) => letter !== "a", "b"],
  ])("%#", async (gen, fails, expected) => {
    expect(await smallest(gen, fails)).toEqual(expected);
  });
});

test("a dependent index stays within its vector, also while it shrinks", async () => {
  const gen = dependent(vectorOf({ min: 1, max: 9 }, uint8), (xs) => int32({ min: 0, max: xs.length - 1 }));
  const outside = [];
  const [xs, at] = await smallest(gen, ([xs, at]) => {
    if (at >= xs.length) outside.push([xs, at]);
    return xs[at] > 50;
  });
  expect(outside).toEqual([]);
  expect([xs[at], xs.length <= 2]).toEqual([51, true]);
});

test("an exhaustive generator lists each value once, the shallowest first", () => {
  expect(all(2, int8)).toEqual([0, 1, -1, 2, -2]);
  expect(all(1, float32)).toEqual([0, 1, 2, 0.5, -1, -2, -0.5]);
  expect(all(1, tuple(bool, uint8))).toEqual([
    [false, 0],
    [true, 0],
    [false, 1],
    [true, 1],
  ]);
  expect(all(2, vector(bool)).map((xs) => xs.map(Number).join(""))).toEqual(["", "0", "1", "00", "01", "10", "11"]);
  expect(
    all(
      2,
      dependent(uint8, (n) => uint8({ max: n })),
    ).map(String),
  ).toEqual(["0,0", "1,0", "1,1", "2,0", "2,1", "2,2"]);
  expect(new Set(all(128, int8)).size).toBe(256);
});

test.each([
  [/holds no value/, () => int8({ min: 200 })],
  [/holds no value/, () => float32({ min: 1, max: 0 })],
  [/give a range/, () => int32({ minimum: 1 })],
  [/vectorOf takes a length/, () => vectorOf(-1, int8)],
  [/is no random generator/, () => tuple(3)],
  [/smaller depth/, () => all(9, vector(int32))],
  [/cannot be made exhaustive/, () => all(1, fc.nat())],
  [/a filter refused/, () => drawn(int8().filter((x) => x > 200))],
])("a bad generator is refused with %s", (message, make) => {
  expect(make).toThrow(message);
});
