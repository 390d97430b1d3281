import { describe, expect, test } from "vitest";
import {
  assume,
  bool,
  compilerTransformer,
  constant,
  evalTransformer,
  fixed,
  float32,
  float64,
  fn,
  forLoop,
  ifElse,
  int8,
  int32,
  int64,
  replicate,
  tabulate,
  uint8,
  uint16,
  vector,
  whileLoop,
} from "../../src/index.js";
import { tried, valuesOf } from "./support.js";

const at = async (f, ...args) => (await valuesOf(evalTransformer(f), [args]))[0];
const method = (type, name, ...args) =>
  at(
    fn(
      args.map(() => type),
      (x, ...rest) => x[name](...rest),
    ),
    ...args,
  );

describe("the stated semantics", () => {
  test.each([
    ["int8", "add", [127, 1], -128],
    ["int8", "addExact", [127, 1], "discard"],
    ["uint8", "subExact", [0, 1], "discard"],
    ["uint16", "mul", [65535, 65535], 1],
    ["uint16", "mulExact", [256, 256], "discard"],
    ["int32", "mul", [65536, 32768], -(2 ** 31)],
    ["int32", "abs", [-(2 ** 31)], -(2 ** 31)],
    ["int32", "div", [-7, 2], -3],
    ["int32", "rem", [-7, 2], -1],
    ["int32", "div", [1, 0], "discard"],
    ["int8", "div", [-128, -1], "discard"],
    ["int8", "shl", [1, 7], -128],
    ["int8", "shl", [1, 8], "discard"],
    ["int8", "shr", [-7, 1], -4],
    ["int32", "shr", [1, -1], "discard"],
    ["float64", "round", [-2.5], -3],
    ["float64", "round", [0.49999999999999994], 0],
    ["float64", "round", [-0.25], -0],
    ["float64", "div", [1, -0], -Infinity],
    ["float64", "min", [1, NaN], 1],
    ["float64", "min", [NaN, 1], NaN],
    ["float32", "add", [2 ** 24, 1], 2 ** 24],
  ])("%s %s of %o is %o", async (type, name, args, expected) => {
    expect(await method({ int8, uint8, uint16, int32, float32, float64 }[type], name, ...args)).toBe(expected);
  });

  test.each([
    [float64, int8, -128.9, -128],
    [float64, int8, 128, "discard"],
    [float64, int32, NaN, "discard"],
    [float64, bool, NaN, true],
    [int32, uint8, -1, 255],
    [int64, float32, 2n ** 24n + 1n, 2 ** 24],
    [float64, fixed(-1), -0.25, -0.5],
    [float64, fixed(-8), 2 ** 23, "discard"],
    [fixed(-2), int32, -0.25, -1],
  ])("conversion %#", async (from, to, value, expected) => {
    expect(
      await at(
        fn([from], (x) => x.to(to)),
        value,
      ),
    ).toBe(expected);
  });

  test("a fixed-point product rounds down, and a quotient toward zero", async () => {
    const f = fn([fixed(-2), fixed(-2)], (a, b) => [a.mul(b), a.mul(b, 0), a.div(b, 0)]);
    expect(await at(f, -1.25, 0.5)).toEqual([-0.625, -1, -2]);
  });

  test("ifElse computes one arm, and select both", async () => {
    const lazy = fn([int32], (x) =>
      ifElse(
        x.eq(0),
        () => x,
        () => x.div(x),
      ),
    );
    const eager = fn([int32], (x) => x.eq(0).select(x, x.div(x)));
    expect([await at(lazy, 0), await at(eager, 0)]).toEqual([0, "discard"]);
  });

  test("a false assumption, an index out of range, a full vector and an endless loop discard", async () => {
    const assuming = fn([int32], (x) => {
      assume(x.gt(0));
      return x;
    });
    const indexing = fn([vector(int32, 8), int32], (xs, i) => xs.index(i));
    const copying = fn([int32], (n) => replicate(n, n, 2));
    const halving = fn([int32], (x) =>
      whileLoop(
        x,
        (y) => y.ne(0),
        (y) => y.shr(1),
      ),
    );
    expect([await at(assuming, 1), await at(assuming, 0)]).toEqual([1, "discard"]);
    expect([await at(indexing, [5], 0), await at(indexing, [5], 1)]).toEqual([5, "discard"]);
    expect([await at(copying, 2), await at(copying, 3)]).toEqual([[2, 2], "discard"]);
    expect([await at(halving, 9), await at(halving, -1)]).toEqual([0, "discard"]);
  });

  test("a loop's next state may be a view of the last, or its parts exchanged", async () => {
    const reversing = fn([vector(int32, 4)], (xs) => forLoop(3, xs, (state) => state.reverse()));
    const exchanging = fn([int32, int32], (a, b) => forLoop(3, [a, b], ([x, y]) => [y, x]));
    expect(await at(reversing, [1, 2, 3])).toEqual([3, 2, 1]);
    expect(await at(exchanging, 1, 2)).toEqual([2, 1]);
  });
});

test("nested vectors and tuples compile to C with no undefined behaviour", async () => {
  const f = fn([vector([int8, vector(float32, 3)], 4), int8], (rows, n) => [
    rows.map(([k, xs]) =>
      ifElse(
        k.lt(n),
        () => xs.append(xs).drop(k),
        () => constant(vector(float32, 2), [1, 2]),
      ),
    ),
    tabulate(n.and(3), (i) => rows.take(i).scan(n, (total, [k]) => total.mul(k)), 3),
  ]);
  const flags = "-O1 -fsanitize=undefined -fno-sanitize-recover";
  expect(await tried({ trans: [evalTransformer(f), compilerTransformer(f, { flags })] })).toMatchObject({
    status: "passed",
    tested: 100,
  });
});

test.each([
  [/expected int32, but got int8/, () => fn([int32, int8], (a, b) => a.add(b))],
  [/300 is no int8/, () => fn([int8], (a) => a.add(300))],
  [/operators do not work/, () => fn([int32], (a) => a + 1)],
  [/7 is no expression/, () => fn([int32], () => 7)],
  [
    /must have one type/,
    () =>
      fn([bool, int32], (test, a) =>
        ifElse(
          test,
          () => a,
          () => test,
        ),
      ),
  ],
  [/only inside the body/, () => constant(int32, 1).add(1)],
  [/parameters as an array/, () => fn(int32, (a) => a)],
  [/capacity is a whole number/, () => vector(int32, 1e9)],
  [/smaller capacities/, () => fn([vector(vector(vector(int8)))], (xs) => xs.length)],
  [/exponent is a whole number/, () => fixed(-40)],
])("a misuse is refused with %s", (message, misuse) => {
  expect(misuse).toThrow(message);
});

test("a value cannot escape from the loop that made it", () => {
  const leaking = () =>
    fn([vector(int32)], (xs) => {
      const seen = [];
      xs.map((x) => seen[seen.push(x.add(1)) - 1]);
      return seen[0];
    });
  expect(leaking).toThrow(/outside the function, branch or loop/);
});
