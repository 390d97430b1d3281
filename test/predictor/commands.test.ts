import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reading } from "../campaign/nightly-support.js";
import { folderWith, fuzz, testWith } from "../support.js";

/** TCC, but it adds where it should subtract in place. About one program in fifteen shows it. */
const FAULTY_CC = `#!/bin/sh
for word; do case "$word" in *.c) sed -i 's| -= | += |' "$word" ;; esac; done
exec tcc "$@"
`;

test.each([
  [["--strategy", "fast"], /Choose from QO, TP, BP, TAB, TOB/],
  [["--strategy", "bp", "--features", "gcov"], /needs --instrumented-cc/],
  [["--strategy", "bp", "--features", "counters"], /at a level above O0/],
  [["--strategy", "bp", "--model", "none.json"], /cannot read none.json/],
])("fuzz %j is refused, and leaves no workspace", async (args, message) => {
  const cwd = folderWith();
  const { status, stderr } = await fuzz([...args, "--levels", "O0", "--programs", "1"], { cwd });
  expect([status, existsSync(join(cwd, ".fuzz"))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});

test("fuzz train in an empty workspace says what to do first", async () => {
  expect(await fuzz(["train"])).toMatchObject({ status: 2, stderr: expect.stringContaining("Run one first") });
});

testWith("tcc")("fuzz evaluate adds to the examples that an earlier run collected", async () => {
  const cwd = folderWith();
  const collect = async (examples) => {
    const args = ["--cc", "tcc", "--only", "none", "--seed", "1", "--jobs", "1", "--examples", examples];
    return (await fuzz(["evaluate", ...args], { cwd })).stderr;
  };
  expect(await collect("150")).toMatch(/collect 150 examples.*too few findings/s);
  expect(await collect("300")).toContain("collect 150 examples");
  expect(await collect("300")).not.toContain("collect");
});

testWith("tcc")("fuzz train gives the true base rate when it adds a sample to a campaign's own examples", async () => {
  const cwd = folderWith({ cc: FAULTY_CC });
  const campaign = async (...args) =>
    (await fuzz(["--cc", "./cc", "--only", "none", "--no-reduce", "--jobs", "1", "--json", ...args], { cwd })).json;
  const studied = await campaign("--strategy", "bp", "--features", "shape", "--seed", "1", "--programs", "150");
  const plain = await campaign("--seed", "1000", "--programs", "150");
  const { json: model } = await fuzz(["train", "--examples", "200", "--json"], { cwd });
  expect(model.bug.baseRate).toBeCloseTo((studied.findings + plain.findings) / 300, 5);

  const later = await campaign("--seed", "2000", "--programs", "50");
  const { json: full } = await fuzz(["train", "--examples", "200", "--json"], { cwd });
  expect(full.bug.baseRate).toBeCloseTo((studied.findings + plain.findings + later.findings) / 350, 5);
});

describe("in one workspace, from empty", () => {
  const step = testWith("tcc");
  const earlier = {};
  const cwd = folderWith({ cc: FAULTY_CC });
  const subject = ["--cc", "./cc", "--only", "none"];
  const inWorkspace = (...args) => fuzz([...args, "--jobs", "1", "--json"], { cwd });
  const campaign = (...args) => inWorkspace(...subject, "--no-reduce", "--strategy", "bp", ...args);

  step("BP warms up in plain order", async () => {
    const first = await campaign("--features", "shape", "--seed", "1", "--programs", "600");
    expect(first.json).toMatchObject({ strategy: "BP", programs: 600, skipped: 0, predictor: { state: "learning" } });
    earlier.findings = first.json.findings;
  });

  step("fuzz train finds the cause of the findings", async () => {
    const { json: model } = await inWorkspace("train", "--csv", "data.csv");
    earlier.model = model;
    // The other cause is TCC's own bug in a cast.
    expect(model.bug.telling.slice(0, 2)).toContainEqual(
      expect.objectContaining({ name: expect.stringMatching(/-=/) }),
    );
    expect(model.bug.areaUnderCurve).toBeGreaterThan(0.8);
    expect(readFileSync(join(cwd, "data.csv"), "utf8").trim().split("\n")).toHaveLength(601);
  });

  step("the next campaign uses the model, and a seed that it chose gives the same program anywhere", async () => {
    const second = await campaign("--seed", "10000", "--programs", "60");
    expect(second.stderr).toContain(`Using model ${earlier.model.model}`);
    expect(second.json.skipped).toBeGreaterThan(60);
    expect(second.json.findings / 60).toBeGreaterThan((2 * earlier.findings) / 600);

    const { seed } = reading(cwd, ({ findings }) => findings.list().at(-1));
    expect((await fuzz(["repro", "--seed", seed, ...subject, "--dir", "elsewhere"], { cwd })).status).toBe(1);
  });

  step("fuzz evaluate keeps to seeds not trained on, and stores its tables", async () => {
    const evaluate = (from) =>
      inWorkspace(
        "evaluate",
        ...subject,
        "--no-reduce",
        "--strategies",
        "tp",
        "--seed",
        from,
        "--seeds",
        "1",
        "--minutes",
        "0.001",
        "--csv",
        "tables.csv",
      );
    expect((await evaluate("1")).stderr).toContain("cannot be judged there");
    const { json: comparison } = await evaluate("20000");
    expect(comparison.runs).toMatchObject(["QO", "TP"].map((strategy) => ({ strategy, programs: 150 })));
    expect(readFileSync(join(cwd, "tables.csv"), "utf8")).toContain("work,TP,tested,150\n");
    expect(reading(cwd, ({ predictor }) => predictor.comparisons())).toMatchObject([{ runs: comparison.runs }]);
  });

  step("a model that no longer fits is replaced, with the reason", async () => {
    const stored = JSON.parse(readFileSync(join(cwd, earlier.model.path), "utf8"));
    writeFileSync(
      join(cwd, earlier.model.path),
      JSON.stringify({ ...stored, fit: { ...stored.fit, generatorVersion: 0 } }),
    );
    const third = await campaign("--seed", "30000", "--programs", "1");
    expect(third.stderr).toMatch(/generator version "0".*A new one will be trained/);
  });
});
