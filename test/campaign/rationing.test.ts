import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withoutStarved } from "../../generators/mutate/litter.js";
import { range } from "../../src/base/lists.js";
import { Random } from "../../src/base/random.js";
import { knownBugs, ration } from "../../src/campaign/rationing.js";
import { testWith } from "../support.js";
import { project, rewriting } from "../triage/support.js";
import { fixtures } from "../trust/support.js";

const crash = (more) => ({
  id: "B1",
  kind: "crash",
  signature: "in fold",
  status: "new",
  origin: "mutant",
  findings: 1000,
  shape: ["edit asm", "volatile", "goto"],
  ...more,
});
const knownBug = (bug) => knownBugs([bug]);
const shareOf = (bug, all, reviews = 1) => {
  const rations = {};
  for (const at of range(reviews))
    ration(knownBug({ ...bug, findings: (at + 1) * bug.findings }), rations, { lately: 10, all });
  return Object.values(rations)[0].share;
};

test("the edits behind a crash are starved once it is marked, or at once if it has no signature", () => {
  expect(knownBug(crash())).toEqual([]);
  expect(knownBug(crash({ status: "reported" }))).toMatchObject([{ shape: ["edit asm"] }]);
  expect(knownBug(crash({ signature: "SIGSEGV" }))).toMatchObject([{ shape: ["edit asm"] }]);
  expect(knownBug(crash({ status: "reported", shape: ["from a.c"] }))).toEqual([]);
});

test("each way to a crash is starved once", () => {
  const ways = ["edit asm", "edit inline", "edit asm"].map((part) => crash({ status: "reported", shape: [part] }));
  expect(knownBugs(ways).map(({ shape }) => shape)).toEqual([["edit asm"], ["edit inline"]]);
});

test("what bugs under directives have in common is starved, by all their findings", () => {
  const shapes = [
    ["downward", "dynamic schedule", "unsigned index"],
    ["downward", "taskloop", "unsigned index"],
    ["downward", "simd"],
  ];
  const coresFrom = (generator) =>
    knownBugs(
      shapes.map((shape, at) => ({ id: `B${at}`, kind: "wrong-code", origin: "tree", findings: 2, generator, shape })),
    ).slice(shapes.length);
  expect(coresFrom("openmp")).toMatchObject([{ shape: ["downward", "unsigned index"], findings: 4 }]);
  expect(coresFrom("native")).toEqual([]);
});

test("one edit keeps a fifth of its use, however often its crash comes", () => {
  expect(shareOf(crash({ status: "reported" }), 10, 5)).toBe(0.2);
  expect(shareOf(crash({ status: "reported", shape: ["edit asm", "edit inline"] }), 10, 5)).toBe(0.01);
});

test("a bug is starved from its first finding only if that came soon", () => {
  const bug = crash({ kind: "wrong-code", signature: "", origin: "tree", shape: ["<<"], findings: 1 });
  expect(shareOf(bug, 10)).toBeLessThan(0.5);
  expect(shareOf(bug, 3600)).toBe(1);
});

test("a frequent bug gets its full starving at once", () => {
  const bug = crash({ kind: "wrong-code", signature: "", origin: "tree", shape: ["<<"], findings: 40 });
  expect(shareOf(bug, 100)).toBeCloseTo(0.02, 2);
});

test("where starved edits meet, either gives way and the others stay", () => {
  const starved = [{ shape: ["edit asm", "edit inline"], share: 0 }];
  const left = (mutators, seed) =>
    withoutStarved(
      mutators.map((mutator) => ({ mutator })),
      starved,
      new Random(seed, "test"),
    )
      .map(({ mutator }) => mutator)
      .join(" ");
  const outcomes = new Set(range(20).map((seed) => left(["asm", "retype", "inline", "asm"], BigInt(seed))));
  expect(outcomes).toEqual(new Set(["retype inline", "asm retype asm"]));
  expect(left(["asm", "retype"], 1n)).toBe("asm retype");
});

testWith("tcc")("after a crash is marked, BP makes fewer mutants with the edits that it needs", async () => {
  const cc = `#!/bin/sh
for word; do case $word in *.c) grep -q table "$word" && grep -q "__asm\\|asm *(" "$word" && kill -SEGV $$ ;; esac; done
exec tcc "$@"\n`;
  const parent =
    "int table[8];\nint f(int n) {\n  int s = 0;\n  for (int i = 0; i < n; i++) s += table[i];\n  return s;\n}\n";
  const place = fixtures({ cc, "tests/sum.c": parent });
  const night = async (strategy, seed, ...more) => {
    const args = ["--cc", "./cc", "--generator", "mutate", "--corpus", "tests", "--programs", "144", "--jobs", "1"];
    return (await place.run([...args, "--strategy", strategy, "--seed", seed, "--json", ...more])).json;
  };
  await night("QO", "1");
  await place.markAll();
  const { findings } = await night("BP", "1000", "--no-reduce", "--dir", "fresh");
  expect((await night("BP", "1000", "--no-reduce")).findings).toBeLessThan(findings / 2);
});

testWith("tcc")("the log says what hangs and failures cost", async () => {
  const place = project({ cc: rewriting("tcc", "s/switch (/for (;;); switch (/") });
  const args = ["--cc", "./cc", "--only", "switch", "--strategy", "TP", "--programs", "12", "--seed", "1"];
  await place.run([...args, "--jobs", "1", "--no-reduce"]);
  const lines = readFileSync(place.path(".fuzz/logs/campaign-1.log"), "utf8").trim().split("\n").map(JSON.parse);
  const { hangs, failures } = lines.find(({ msg }) => msg === "costs");
  const { seed } = lines.find(({ msg }) => msg === "finding");
  expect(Object.keys(failures)).toEqual([seed]);
  expect(hangs).toBeGreaterThan(4);
});
