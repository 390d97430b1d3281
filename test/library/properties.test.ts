import { expect, test } from "vitest";
import {
  and,
  base,
  constantTransformer,
  disEquality,
  elements,
  elemWise,
  epsilonEquality,
  imply,
  int32,
  not,
  or,
  refTransformer,
  strictEquality,
  sumWise,
  total,
} from "../../src/index.js";
import { tried } from "./support.js";

const broken = refTransformer(() => {
  throw new Error("broken");
});
const judged = (prop, values, options) =>
  tried(
    { gen: elements(0), trans: values.map((value) => (value === broken ? value : constantTransformer(value))), prop },
    { iterations: 1, ...options },
  );

const near = epsilonEquality({ absolute: 1 });
const positive = ([{ value }]) => value > 0;

test.each([
  ["strictEquality", strictEquality, [1, 1, 1], [1, 1, 2], /2, not 1/],
  ["strictEquality on NaN and zeros", strictEquality, [NaN, NaN], [0, -0], /-0, not 0/],
  [
    "strictEquality within arrays",
    strictEquality,
    [[[1, 2]], [[1, 2]]],
    [[[1, 2]], [[1, 3]]],
    /at \[0\]\[1\]: 3, not 2/,
  ],
  ["strictEquality on lengths", strictEquality, [[], []], [[1], [1, 1]], /at \.length: 2, not 1/],
  [
    "strictEquality on maps",
    strictEquality,
    [new Map([[1, 2]]), new Map([[1, 2]])],
    [new Map([[1, 2]]), new Map()],
    /differs/,
  ],
  ["strictEquality on objects", strictEquality, [{ a: 1 }, { a: 1 }], [[], {}], /differs/],
  ["an absolute tolerance", near, [1, 2], [1, 2.5], /2.5, not 1/],
  ["a tolerance on bigints", near, [2n ** 63n, 2n ** 63n + 1n], [2n ** 63n, 2n ** 63n + 2n], /differs/],
  ["a relative tolerance", epsilonEquality({ relative: 0.01 }), [1000, 1009], [1, 1.02], /differs/],
  ["ulps32", epsilonEquality({ ulps32: 1 }), [1, 1 + 2 ** -23], [1, 1 + 2 ** -22], /differs/],
  ["ulps64 across zero", epsilonEquality({ ulps64: 2 }), [5e-324, -5e-324], [5e-324, -1e-323], /differs/],
  ["a tolerance on NaN", near, [NaN, NaN], [NaN, 0], /0, not NaN/],
  ["a tolerance on zeros and infinities", epsilonEquality({ relative: 1 }), [0, -0], [Infinity, 1e308], /differs/],
  ["bare epsilonEquality", epsilonEquality, [0, 1e-7], [0, 1e-5], /differs/],
  ["disEquality", disEquality, [0, -0, 1], [NaN, 2, NaN], /both give NaN/],
  [
    "elemWise",
    elemWise(disEquality),
    [
      [1, 2],
      [2, 1],
    ],
    [
      [1, 2],
      [2, 2],
    ],
    /at \[1\]/,
  ],
  ["elemWise on lengths", elemWise(near), [[], []], [[1], [1, 1]], /the length is 2/],
  ["sumWise", sumWise(strictEquality), [[1, 2], [3]], [[1, 2], [4]], /of the sums.*4, not 3/],
  ["sumWise on bigints", sumWise(strictEquality), [[], [1n, -1n]], [[], [1n]], /1n, not 0n/],
  ["and", and(near, positive), [1, 2], [0, 1], /false/],
  ["or", or(near, positive), [1, 9], [0, 9], /no alternative holds/],
  ["not", not(strictEquality), [1, 2], [1, 1], /should not/],
  ["imply", imply(positive, strictEquality), [1, 1], [1, 2], /2, not 1/],
  ["base", base(near), [1, 0, 2], [0, 1, 2], /against.*2, not 0/],
  ["total", total(near), [1, 1.5, 2], [1, 0, 2], /against.*2, not 0/],
  ["a plain function", ([a, b]) => ({ holds: a.value < b.value, reason: "unordered" }), [1, 2], [2, 1], /unordered/],
])("%s holds and fails", async (_, prop, good, bad, reason) => {
  expect((await judged(prop, good)).status).toBe("passed");
  expect(await judged(prop, bad)).toMatchObject({ status: "failed", message: expect.stringMatching(reason) });
});

test.each(
  Object.entries({
    strictEquality,
    epsilonEquality,
    disEquality,
    not: not(strictEquality),
    "not of or": not(or(strictEquality, near)),
    imply: imply(strictEquality, () => true),
    elemWise: elemWise(near),
    sumWise: sumWise(near),
    total: total(disEquality),
    "a plain function": ([a, b]) => a.value !== b.value,
  }),
)("a fault fails %s", async (_, prop) => {
  expect(await judged(prop, [[1], broken])).toMatchObject({
    status: "failed",
    message: expect.stringContaining("broken"),
  });
});

test("a property sees the input and the options", async () => {
  const prop = ([{ value }], { input, options }) => value === input && options.epsilon === 0.5;
  expect((await tried({ gen: int32, trans: [refTransformer((x) => x)], prop }, { epsilon: 0.5 })).status).toBe(
    "passed",
  );
  expect((await judged(epsilonEquality, [0, 0.4], { epsilon: 0.5 })).status).toBe("passed");
});

test("a premise that never holds fails the case", async () => {
  expect((await judged(imply(positive, strictEquality), [0, 0])).message).toMatch(/discarded, mostly for: the premise/);
});

test("a property that gives no verdict, or a tolerance that is none, is refused", async () => {
  await expect(judged(async () => false, [1])).rejects.toThrow(/must return true, false/);
  expect(() => epsilonEquality({ abs: 1 })).toThrow(/is no tolerance/);
  expect(() => epsilonEquality(0.03)).toThrow(/is no tolerance/);
});
