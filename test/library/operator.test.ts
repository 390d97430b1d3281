import { expect, test } from "vitest";
import {
  assertCase,
  constantTransformer,
  discard,
  evalTransformer,
  exhaustive,
  fn,
  int8,
  int32,
  refTransformer,
  strictEquality,
  testCase,
  tuple,
  uint8,
} from "../../src/index.js";
import { tried } from "./support.js";

const same = evalTransformer(fn([int32], (x) => x));
const keeping = (keep) => refTransformer(([x]) => (keep(x) ? x : discard("unwanted")));

test("discarded inputs are replaced, and later transformers never see them", async () => {
  const seen = [];
  const watching = refTransformer(([x]) => seen[seen.push(x) - 1]);
  const result = await tried({ trans: [same, keeping((x) => x % 2 === 0), watching] });
  expect(result).toMatchObject({ status: "passed", tested: 100 });
  expect(result.discarded).toBeGreaterThan(30);
  expect(seen.filter((x) => x % 2 !== 0)).toEqual([]);
});

test.each([
  ["all", () => false, 1],
  ["nearly all", (x) => x === 0, 100],
])("a case that discards %s its inputs fails", async (_, keep, iterations) => {
  expect(await tried({ trans: [same, keeping(keep)] }, { iterations })).toMatchObject({
    status: "failed",
    message: expect.stringContaining("discarded, mostly for: unwanted"),
  });
});

test("a case with no input fails", async () => {
  const gen = exhaustive(1, tuple(int32().filter((x) => x > 5)));
  expect(await tried({ gen, trans: [same] })).toMatchObject({
    status: "failed",
    message: "the generator gave no input",
  });
});

test("an exhaustive generator runs in full, whatever the iterations", async () => {
  expect((await tried({ gen: exhaustive(255, tuple(uint8)), trans: [same] }, { iterations: 3 })).tested).toBe(256);
});

test("JavaScript's -0 is no difference in an integer", async () => {
  const trans = [evalTransformer(fn([int8], (x) => x.rem(2))), refTransformer(([x]) => x % 2)];
  expect((await tried({ trans })).status).toBe("passed");
});

test("assertCase rejects with the seed and the shrunk input", async () => {
  const limited = (limit) =>
    testCase({ name: "limited", trans: [same, refTransformer(([x]) => Math.min(x, limit))], prop: strictEquality });
  await assertCase(limited(Infinity));
  await expect(assertCase(limited(77), { seed: 5 })).rejects.toThrow(
    /"limited" failed, with \{ seed: 5n \}.*input +\[ 78 \]/s,
  );
});

test.each([
  [/needs a name/, { name: "" }],
  [/unknown key "props"/, { props: strictEquality }],
  [/needs trans/, { trans: [] }],
  [/is no transformer/, { trans: [fn([int32], (x) => x)] }],
  [/needs prop/, { prop: undefined }],
  [/needs gen/, { trans: [constantTransformer(1)] }],
  [/the output is int32 for eval, and int8/, { trans: [same, evalTransformer(fn([int32], (x) => x.to(int8)))] }],
  [/wrap the generator in tuple/, { gen: int32 }],
])("a malformed case is refused with %s", async (message, fields) => {
  await expect(async () => tried({ trans: [same], ...fields })).rejects.toThrow(message);
});

test("a mistyped option of a run is refused, not ignored", async () => {
  const identity = testCase({ name: "identity", trans: [same, same], prop: strictEquality });
  await expect(assertCase(identity, { iteration: 5 })).rejects.toThrow('no option is named "iteration"');
});
