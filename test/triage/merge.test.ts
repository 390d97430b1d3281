import { expect, test } from "vitest";
import { oneFile } from "../../src/core/job.js";
import { KEPT_FOR_A_BUG } from "../../src/store/findings.js";
import { Workspace } from "../../src/store/workspace.js";
import { cluster } from "../../src/triage/merge.js";
import { nextFinding } from "../../src/triage/priority.js";
import { folderWith } from "../support.js";

const reduced = (pass, made, more) => ({ isReduced: true, pass, made, shape: ["?:"], ...more });
const comparing = (operator) => reduced(undefined, [], { shape: [operator] });
const racy = (...traits) => reduced(undefined, [], { shape: [...traits, "intermittent"] });
const between = (firstBad, firstGood) => ({ releases: { among: "all", firstBad, firstGood, fails: [], passes: [] } });
const correctedBy = (firstGood) => ({ commits: { firstGood, unsure: [] } });
const [MAX, ABS] = [reduced("combine", ["max"]), reduced("combine", ["abs"])];
const EMPTY_PROGRAM = { enums: [], globals: [], functions: [{ parameters: [], body: [] }] };

/** A store in which findings arrive from one campaign, all in one rough group, and are filed by given evidence. */
function docket() {
  const workspace = Workspace.read(folderWith());
  const { bugs, findings } = workspace;
  const campaign = workspace.campaigns.start({ tracks: [] }, {}, {}).id;
  let seed = 0;
  const add = ({ version = "12.2.0", triages = true, ...more } = {}) => {
    const original = {
      pipeline: { cc: ["gcc"], flags: ["-O2"] },
      files: oneFile(""),
      trial: { program: EMPTY_PROGRAM, inputs: [] },
    };
    const compiler = { family: "gcc", version, banner: version, triple: "" };
    const finding = {
      kind: "wrong-code",
      signature: "",
      compiler,
      levels: ["-O2"],
      recipe: { seed: String(seed++) },
      original,
    };
    return findings.add({ ...finding, ...more }, { campaign, cpuSeconds: 0, triages }).id;
  };
  const file = () => {
    const examined = workspace.docket.examined();
    workspace.docket.file(examined, cluster(examined));
  };
  const learn = (id, evidence) => {
    workspace.docket.learn(findings.get(id), evidence);
    file();
    return id;
  };
  const bugOf = (id) => bugs.get(findings.get(id).bug);
  return { workspace, campaign, add, learn, file, bugOf, triaged: (evidence, more) => learn(add(more), evidence) };
}

test.each([
  ["one pass brings in the same operation", MAX, reduced("combine", ["max", "add"]), true],
  ["one pass brings in different operations", MAX, ABS, false],
  ["different passes bring in the same operation", MAX, reduced("vectorise", ["max"]), false],
  ["an operation fails without the pass that brings it in", MAX, reduced(undefined, ["max"]), true],
  ["no pass is to blame and the shapes agree", reduced(undefined, []), reduced(undefined, []), true],
  [
    "no pass is to blame and the shapes differ",
    reduced(undefined, []),
    reduced(undefined, [], { shape: [">>"] }),
    false,
  ],
  ["no pass is to blame and the comparisons differ", comparing("<"), comparing("<="), false],
  [
    "no pass is to blame and one shape has more",
    reduced(undefined, []),
    reduced(undefined, [], { shape: ["?:", "*"] }),
    false,
  ],
  [
    "both come and go, and one has all the other's clauses",
    racy("dynamic", "last"),
    racy("dynamic", "last", "simd"),
    true,
  ],
  ["both come and go, and share one clause", racy("dynamic"), racy("dynamic", "last"), false],
  ["only one comes and goes", racy("dynamic", "last"), reduced(undefined, [], { shape: ["dynamic", "last"] }), false],
  ["their first good releases differ", { ...MAX, ...between("7", "13") }, { ...MAX, ...between("7", "14") }, false],
  ["only their releases agree", { ...MAX, ...between("7", "13") }, { ...ABS, ...between("7", "13") }, false],
  ["one commit corrects both", { ...MAX, ...correctedBy("a") }, { ...ABS, ...correctedBy("a") }, true],
  ["different commits correct them", { ...MAX, ...correctedBy("a") }, { ...MAX, ...correctedBy("b") }, false],
])("where %s, whether two findings merge does not depend on their order", (_, one, other, merge) => {
  for (const pair of [
    [one, other],
    [other, one],
  ]) {
    const { workspace, triaged } = docket();
    for (const evidence of pair) triaged(evidence);
    expect(workspace.bugs.list()).toHaveLength(merge ? 1 : 2);
  }
});

test("a program with two bugs in it does not join them", () => {
  const { triaged, bugOf } = docket();
  const [, max, abs] = [reduced("combine", ["max", "abs"]), MAX, ABS].map((evidence) => triaged(evidence));
  expect(bugOf(max).id).not.toBe(bugOf(abs).id);
});

test("a finding that was tied without reduction waits again once a second bug fits it", () => {
  const { workspace, triaged, bugOf } = docket();
  const [, large] = [triaged(MAX), triaged({ pass: "combine", made: ["max", "abs"] })];
  expect(bugOf(large)).toMatchObject({ findings: 2, waiting: 0 });
  triaged(ABS);
  expect(nextFinding(workspace, new Set())).toBe(large);
});

test("an alias is a bug of its own again, under its old id, when better evidence parts the two", () => {
  const { workspace, add, learn, bugOf } = docket();
  const [one, other] = [add(), add({ levels: ["-O3"] })];
  const ids = [one, other].map((id) => bugOf(id).id);
  for (const id of [one, other]) learn(id, MAX);
  expect(workspace.bugs.get(ids[1]).id).toBe(ids[0]);
  learn(one, { ...MAX, ...correctedBy("a") });
  learn(other, { ...MAX, ...correctedBy("b") });
  expect([one, other].map((id) => bugOf(id).id)).toEqual(ids);
});

test("a mark stays with the program that the user saw, and no other bug inherits it", () => {
  const { workspace, add, learn, bugOf } = docket();
  const ids = [add(), add()];
  const bug = bugOf(ids[0]);
  workspace.bugs.mark(bug, "ignored");
  const other = ids.find((id) => id !== bug.best);
  learn(other, ABS);
  learn(bug.best, MAX);
  expect([bugOf(bug.best), bugOf(other)]).toMatchObject([{ id: bug.id, status: "ignored" }, { status: "new" }]);
});

test("a mark stays with its program even after a plainer one has come to lead the bug", () => {
  const { workspace, triaged, learn, bugOf } = docket();
  const marked = triaged(reduced("combine", ["max", "add"]));
  workspace.bugs.mark(bugOf(marked), "reported");
  const plainer = triaged(MAX);
  expect(bugOf(marked).best).toBe(plainer);
  learn(marked, { ...MAX, ...correctedBy("a") });
  learn(plainer, { ...MAX, ...correctedBy("b") });
  expect([marked, plainer].map((id) => bugOf(id).status)).toEqual(["reported", "new"]);
});

test("a look-alike waits under a marked bug only where triage will follow, but a crash is known by its signature", () => {
  const { workspace, add, triaged, bugOf } = docket();
  const crash = { kind: "crash", signature: "in fold", triages: false };
  for (const id of [triaged(MAX), add(crash)]) workspace.bugs.mark(bugOf(id), "reported");
  expect([add(), add({ triages: false }), add(crash)].map((id) => bugOf(id).status)).toEqual([
    "reported",
    "new",
    "reported",
  ]);
});

test("a finding reopens a fixed bug only if its compiler is as new as one that passed", () => {
  const { workspace, campaign, triaged, bugOf } = docket();
  const first = triaged(MAX);
  workspace.bugs.mark(bugOf(first), "fixed");
  expect(bugOf(triaged(MAX)).status).toBe("fixed");
  workspace.rechecks.add({ bug: bugOf(first).id, campaign, outcome: "passes", version: "14.1.0" });
  expect(bugOf(triaged(MAX, { version: "9.3.0" })).status).toBe("fixed");
  expect(bugOf(triaged(MAX, { version: "14.2.0" }))).toMatchObject({ id: bugOf(first).id, status: "new" });
});

test("a rough group that nobody has looked at comes before more of a known bug", () => {
  const { workspace, add, triaged } = docket();
  triaged(MAX);
  add();
  const odd = add({ levels: ["-O3"] });
  expect(nextFinding(workspace, new Set())).toBe(odd);
});

test("a frequent bug keeps a bounded number of findings, counts the rest, and leaves room for look-alikes", () => {
  const { workspace, add, triaged, file, bugOf } = docket();
  const lead = triaged(MAX);
  for (const count of [KEPT_FOR_A_BUG, 10]) {
    for (let at = 0; at < count; at++)
      workspace.docket.learn(workspace.findings.get(add()), { pass: "combine", made: ["max"] });
    file();
  }
  expect(workspace.findings.list()).toHaveLength(KEPT_FOR_A_BUG + 1);
  expect(bugOf(lead).findings).toBe(KEPT_FOR_A_BUG + 11);
});

test("findings of two generators wait in two rough groups", () => {
  const { add, bugOf } = docket();
  const bugs = ["native", "openmp", "native"].map((generator, seed) => bugOf(add({ recipe: { generator, seed } })).id);
  expect(bugs.map((bug) => bug === bugs[0])).toEqual([true, false, true]);
});

test("where time is short, triage passes over a crash that its signature tells apart", () => {
  const { workspace, add } = docket();
  const placed = add({ kind: "crash", signature: "in fold_convert" });
  expect([nextFinding(workspace, new Set()), nextFinding(workspace, new Set(), true)]).toEqual([placed, undefined]);
  const bare = add({ kind: "crash", signature: "Segmentation fault" });
  expect(nextFinding(workspace, new Set(), true)).toBe(bare);
});

test("wrong code under OpenMP can wait, and other wrong code cannot", () => {
  const { workspace, add } = docket();
  const parallel = add({ recipe: { generator: "openmp", seed: "1" } });
  expect([nextFinding(workspace, new Set()), nextFinding(workspace, new Set(), true)]).toEqual([parallel, undefined]);
  const sequential = add({ recipe: { generator: "native", seed: "2" } });
  expect([nextFinding(workspace, new Set()), nextFinding(workspace, new Set(), true)]).toEqual([
    sequential,
    sequential,
  ]);
});

test("a campaign spends nothing on a marked crash that its signature tells apart", () => {
  const { workspace, add, bugOf } = docket();
  const [placed, bare] = ["in fold_convert", "Segmentation fault"].map((signature) =>
    add({ kind: "crash", signature }),
  );
  for (const id of [placed, bare]) workspace.bugs.mark(bugOf(id), "reported");
  expect([nextFinding(workspace, new Set()), nextFinding(workspace, new Set([bare]))]).toEqual([bare, undefined]);
});

const mutant = (text) => ({
  kind: "crash",
  signature: "SIGSEGV",
  original: { pipeline: { cc: ["gcc"], flags: [] }, files: oneFile(text), descent: { path: "a.c", text, edits: [] } },
});

test.each([
  ["smaller", { made: [] }, { made: [] }],
  ["plainer", reduced(undefined, [], { shape: ["goto", "asm"] }), reduced(undefined, [], { shape: ["asm"] })],
])("a marked bug does not take in a %s mutant that only looks like it", (_, ofMarked, ofNew) => {
  const { workspace, triaged, learn, bugOf } = docket();
  const marked = triaged(ofMarked, mutant("int a, b, c, d, e, f;"));
  workspace.bugs.mark(bugOf(marked), "reported");
  const fresh = learn(triaged({ made: [] }, mutant("int a;")), ofNew);
  expect([bugOf(marked).status, bugOf(fresh).status]).toEqual(["reported", "new"]);
});

test.each([
  [["edit nest", "omp", "task"], ["edit nest", "__label__", "goto"], false],
  [["edit nest", "omp", "task"], ["edit nest", "omp", "target"], true],
  [["edit nest", "struct", "from a.c"], ["edit nest", "__label__", "goto"], true],
])("mutants with the shapes %j and %j are listed together: %s", (one, other, isOneBug) => {
  const { triaged, bugOf } = docket();
  const [a, b] = [one, other].map((shape) => triaged(reduced(undefined, [], { shape }), mutant("")));
  expect(bugOf(a).id === bugOf(b).id).toBe(isOneBug);
});
