import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, fuzz } from "../support.js";

const results = (sizes) =>
  JSON.stringify({
    tests: Object.entries(sizes).map(([name, size]) => ({
      name: `test-suite :: ${name}`,
      code: size === null ? "FAIL" : "PASS",
      ...(size !== null && { metrics: { size } }),
    })),
  });
const cwd = folderWith({
  "old.json": results({ a: 100, "=b": 400, broken: 5, zero: 0 }),
  "new.json": `\uFEFF${results({ a: 400, "=b": 200, broken: null, zero: 0 })}`,
  "other.json": "[]",
});
const compare = (...args) => fuzz(["compare", ...args], { cwd });

test("the table has the largest changes first, the geometric mean, and the verdicts that differ", async () => {
  expect((await compare("old.json", "new.json")).stdout).toBe(`size                 old  new    change
a                    100  400    +300.0%
=b                   400  200    -50.0%
broken               5    -      -
zero                 0    0      0.0%
geometric mean of 2  200  282.8  +41.4%

verdict  old   new
broken   PASS  FAIL
`);
});

test("CSV keeps names as text and changes as numbers", async () => {
  await compare("old.json", "new.json", "--csv", "out/changes.csv");
  const lines = readFileSync(`${cwd}/out/changes.csv`, "utf8").split("\n");
  expect(lines.slice(0, 3)).toEqual(["test,metric,old,new,new change %", "a,size,100,400,300", "'=b,size,400,200,-50"]);
});

test("each further run is compared with the first", async () => {
  const { json } = await compare("old.json", "new.json", "./old.json", "--json");
  expect(json.metrics[0].tests[0]).toEqual({ name: "a", values: [100, 400, 100], changes: [300, 0] });
});

test.each([
  [["old.json"], "two or more"],
  [["old.json", "other.json"], "other.json is not a result file"],
  [["old.json", "missing.json"], "cannot read missing.json"],
  [["old.json", "new.json", "--metric", "sise"], 'Did you mean "size"?'],
])("%j is refused", async (args, message) => {
  const { status, stderr } = await compare(...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
