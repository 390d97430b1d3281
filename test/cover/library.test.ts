import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as s from "../../src/index.js";
import { folderWith, fuzz } from "../support.js";

const constant = (value) => () => s.constant(s.int32, value);

async function inputsOf(generator) {
  await generator.prepare();
  return [...generator.samples(1n, 1)].map(({ value }) => value);
}

test("the manual's case fails on the one input that random ones miss", async () => {
  const [, code] = /^```ts\n(.*?)^```/ms.exec(readFileSync("docs/covers.md", "utf8"));
  const { status, stdout } = await fuzz(["test", "case.ts"], { cwd: folderWith({ "case.ts": code }) });
  expect([status, stdout]).toEqual([1, expect.stringContaining("[ 1592594996 ]")]);
});

test("everyPath takes every way through a loop over a vector, within its capacity", async () => {
  const count = s.fn([s.vector(s.int8, 3)], (v) =>
    v.fold(constant(0)(), (n, item) =>
      s.ifElse(
        item.gt(50),
        () => n.add(1),
        () => n,
      ),
    ),
  );
  const ways = (await inputsOf(s.everyPath(count))).map(([items]) => items.map((item) => Number(item > 50)).join(""));
  expect(new Set(ways).size).toBe(1 + 2 + 4 + 8);
  await expect(inputsOf(s.everyPath(count, { maxPaths: 5 }))).rejects.toThrow("has more than 5 paths");
});

test("everyPath gives no input that the function discards", async () => {
  const f = s.fn([s.int32], (x) => {
    s.assume(x.gt(1000));
    return s.ifElse(x.lt(2000), constant(1), constant(2));
  });
  const inputs = (await inputsOf(s.everyPath(f))).flat();
  expect([Math.min(...inputs) > 1000, inputs]).toEqual([true, expect.arrayContaining([1999, 2000])]);
});

test("checkEquivalence gives a counterexample with both results, unless an assumption rules it out", async () => {
  const halved = s.fn([s.int32], (x) => x.div(2));
  const shifted = s.fn([s.int32], (x) => x.shr(1));
  const {
    verdict,
    counterexample: [x],
    results,
  } = await s.checkEquivalence(halved, shifted);
  expect([verdict, results]).toEqual(["different", [(x / 2) | 0, x >> 1]]);
  const assume = s.fn([s.int32], (x) => x.ge(0));
  expect(await s.checkEquivalence(halved, shifted, { assume })).toEqual({ verdict: "equivalent", discards: [] });
});

test("checkEquivalence reports discarded inputs apart", async () => {
  const upAndDown = s.fn([s.int32], (x) => x.addExact(1).sub(1));
  const { verdict, discards } = await s.checkEquivalence(
    s.fn([s.int32], (x) => x),
    upAndDown,
  );
  expect([verdict, discards]).toEqual(["equivalent", [{ side: 1, input: [2 ** 31 - 1], reason: "signed overflow" }]]);
});

test("checkEquivalence does not decide on floats, and refuses functions of different types", async () => {
  const [f, g] = [s.fn([s.float32], (x) => x), s.fn([s.float32], (x) => x.neg())];
  expect(await s.checkEquivalence(f, g)).toMatchObject({
    verdict: "unknown",
    reason: expect.stringContaining("float"),
  });
  await expect(
    s.checkEquivalence(
      f,
      s.fn([s.int8], (x) => x),
    ),
  ).rejects.toThrow("must have one type");
});
