import { expect, test, vi } from "vitest";
import { native } from "../../generators/programs/index.js";
import { range } from "../../src/base/lists.js";
import { Allotment } from "../../src/campaign/allotment.js";
import { makePlan } from "../../src/campaign/plan.js";
import { Search } from "../../src/campaign/search.js";
import { selected } from "../../src/campaign/select.js";
import { recipeOf } from "../../src/campaign/unit.js";
import { encodeTrial } from "../../src/ir/trial.js";
import { Workspace } from "../../src/store/workspace.js";
import { chanceOfNews } from "../../src/triage/priority.js";
import { shapeOf } from "../../src/triage/shape.js";
import { executor, folderWith, testWith } from "../support.js";
import { rewriting } from "../triage/support.js";
import { fixtures } from "../trust/support.js";

const QUICK = ["--only", "none", "--levels", "O1", "--jobs", "1", "--json"];

function planFor(strategy, generators = ["native"]) {
  const request = { seed: 1n, strategy, generators, without: [], timeoutSeconds: 30 };
  return makePlan({ ...request, pipelines: [{ cc: ["cc"], flags: [] }], levels: ["-O0"] }, executor);
}

const recipesFor = (track, count) => range(count).map((seed) => recipeOf(track, track.subjects[0], BigInt(seed)));

testWith("gcc")("BP keeps the programs that fired something new, and the next night adds to them", async () => {
  const place = fixtures();
  const keptAfter = async (seed) => {
    const args = ["--cc", "gcc", "--strategy", "BP", "--programs", "60", "--seed", seed, "--no-reduce"];
    await place.run([...args, ...QUICK]);
    const workspace = Workspace.read(place.path(".fuzz"));
    const { family, triple } = workspace.campaigns.list()[0].plan.tracks[0].subjects[0].compiler;
    const size = workspace.experience(`${family} ${triple.split("-")[0]}`).size();
    workspace.close();
    return size;
  };
  const first = await keptAfter("1");
  expect(first).toBeGreaterThan(5);
  expect(await keptAfter("5000")).toBeGreaterThan(first);
});

testWith("gcc")("a program that fails is not kept, whatever it fired", async () => {
  const place = fixtures({ cc: rewriting("gcc", "s/ % / + /", "*-O2*") });
  const args = ["--cc", "./cc", "--only", "none", "--levels", "O2", "--strategy", "BP", "--programs", "20"];
  await place.run([...args, "--seed", "1", "--jobs", "1", "--no-reduce"]);
  const workspace = Workspace.read(place.path(".fuzz"));
  const [{ plan }] = workspace.campaigns.list();
  const { neighbours } = new Search(plan, workspace).advise({ position: 1, track: 0, size: 1 }).advice;
  const textOf = ({ program }) => JSON.stringify(program);
  const failing = workspace.findings.list().map(({ id }) => textOf(workspace.findingFor(id).original.trial));
  workspace.close();
  expect(Math.min(failing.length, neighbours.of.length)).toBeGreaterThan(1);
  expect(neighbours.of.filter(({ trial }) => failing.includes(textOf(trial)))).toEqual([]);
});

testWith("gcc")("BP has no forest judge mutants or native programs, unless one is asked for", async () => {
  const predictorOf = async (generator, strategy, ...more) => {
    const args = ["--cc", "gcc", "--generator", generator, "--strategy", strategy, "--programs", "2", "--seed", "1"];
    return (await fixtures().run([...args, "--no-reduce", "--json", ...more])).json.predictor;
  };
  expect(await predictorOf("mutate", "BP")).toBeFalsy();
  expect(await predictorOf("native", "BP")).toBeFalsy();
  expect(await predictorOf("mutate", "BP", "--features", "shape")).toMatchObject({ state: "learning" });
  expect(await predictorOf("native", "TAB")).toMatchObject({ state: "learning" });
});

testWith("tcc")("BP tests fewer programs with the construct of a marked bug, and stays green", async () => {
  const place = fixtures({ cc: rewriting("tcc", "s/ % / + /") });
  const night = async (strategy, seed) => {
    const args = ["--cc", "./cc", "--only", "none", "--strategy", strategy, "--seed", seed];
    return place.run([...args, "--programs", "14", "--jobs", "1", "--json"]);
  };
  const plain = (await night("QO", "1")).json;
  await place.markAll();
  const { status, json } = await night("BP", "1000");
  expect([status, json.programs]).toEqual([0, 14]);
  expect(json.skipped).toBeGreaterThan(0);
  expect(json.findings).toBeLessThan(plain.findings / 2);
});

test("TP starves what the hanging programs share, before any of them is reduced", async () => {
  const plan = await planFor("TP");
  const search = new Search(plan, Workspace.read(folderWith()));
  const unit = { position: 0, track: 0, size: 150 };
  const census = { programs: 150, parts: { "+": 100, goto: 15 }, stalled: range(5).map(() => ["+", "goto"]) };
  search.learn(unit, { traits: {}, notable: [], census }, 40);
  const { advice } = search.advise(unit);
  expect(advice.starved).toEqual([{ shape: ["goto"], share: expect.closeTo(0.015, 2), isSlow: true }]);

  const jumping = async (given) => {
    const [track] = plan.tracks;
    const recipes = recipesFor(track, 150);
    const { candidates } = await selected(native, recipes, { track, advice: given });
    return candidates.filter(({ body }) => shapeOf(body.trial.program).includes("goto")).length;
  };
  expect(await jumping(advice)).toBeLessThan((await jumping(undefined)) / 3);
});

test("kept trees get few neighbours while they are few, or fresh ones keep firing new signals", async () => {
  const plan = await planFor("BP");
  const [track] = plan.tracks;
  const search = new Search(plan, Workspace.open(folderWith()));
  const unit = { position: 0, track: 0, size: 150 };
  const shareAfter = (seeds) => {
    const notable = seeds.map((seed) => {
      const trial = encodeTrial(native.generate(recipeOf(track, track.subjects[0], BigInt(seed))));
      return { kept: { kind: "tree", trial }, signals: [`rule ${seed}`], traits: [] };
    });
    search.learn(unit, { traits: {}, notable }, 8);
    return search.advise(unit).advice.neighbours.share;
  };
  expect(shareAfter([40, 41])).toBeCloseTo(0.025);
  expect(shareAfter(range(30))).toBeCloseTo(0.015);
  expect(shareAfter([30, 31])).toBe(0.15);
});

test("starvation holds where most programs have the construct of some known bug", async () => {
  const [track] = (await planFor("BP")).tracks;
  const recipes = recipesFor(track, 100);
  const parts = ["?:", "struct", "<<"];
  const starved = parts.map((part) => ({ shape: [part], share: 0 }));
  const { candidates, skipped } = await selected(native, recipes, { track, advice: { starved } });
  const leaked = candidates.filter(({ body }) => shapeOf(body.trial.program).some((part) => parts.includes(part)));
  expect([candidates.length, leaked.length]).toEqual([100, 0]);
  expect(skipped).toBeGreaterThan(100);
});

test("where the known bugs would leave hardly a program, the last ones are not starved, but a hang is", async () => {
  const [track] = (await planFor("BP")).tracks;
  const recipes = recipesFor(track, 100);
  const common = ["?:", "struct", "<<", "<", "+", "&", "==", "loop"].map((part) => ({ shape: [part], share: 0 }));
  const starved = [{ shape: ["switch"], share: 0, isSlow: true }, ...common];
  const { candidates, skipped } = await selected(native, recipes, { track, advice: { starved } });
  const parts = candidates.flatMap(({ body }) => shapeOf(body.trial.program));
  expect(parts.filter((part) => ["switch", "?:"].includes(part))).toEqual([]);
  expect(skipped).toBeLessThan(1100);
});

test("a program is dropped as a draft, before it gets inputs", async () => {
  const [track] = (await planFor("BP")).tracks;
  const recipes = recipesFor(track, 60);
  const generate = vi.fn(native.generate);
  const advice = { starved: [{ shape: ["?:"], share: 0 }] };
  const { skipped } = await selected({ ...native, generate }, recipes, { track, advice });
  expect(skipped).toBeGreaterThan(30);
  expect(generate.mock.calls.length).toBeLessThan(66);
});

test("a bug that is no more than a cast is starved too", async () => {
  const [track] = (await planFor("BP")).tracks;
  const recipes = recipesFor(track, 60);
  const advice = { starved: [{ shape: ["cast to unsigned short"], share: 0.01 }] };
  expect((await selected(native, recipes, { track, advice })).skipped).toBeGreaterThan(3);
});

testWith("tcc")("TP waits long for one of a unit's hangs, and counts the others as time-outs", async () => {
  const place = fixtures({ cc: rewriting("tcc", "s/switch (/for (;;); switch (/") });
  const args = ["--cc", "./cc", "--only", "switch", "--strategy", "TP", "--programs", "20", "--seed", "1"];
  const { status, json } = await place.run([...args, "--jobs", "1", "--no-reduce", "--json"]);
  expect([status, json.findings]).toEqual([1, 1]);
  expect(json.timeouts).toBeGreaterThan(1);
});

testWith("tcc")("a campaign says which features its reduced bugs need", async () => {
  const place = fixtures({ cc: `#!/bin/sh\nON='goto l' HOW=segv REAL=tcc exec "$(dirname "$0")/dying-cc" "$@"\n` });
  const args = ["--cc", "./cc", "--only", "goto,switch", "--programs", "12", "--seed", "1", "--jobs", "1", "--json"];
  expect((await place.run(args)).json.yields.features).toEqual([{ name: "goto", bugs: 1 }]);
  expect((await place.run(["report", "--markdown"])).stdout).toContain("| `goto` | 1 |");
});

testWith("gcc")("--aim raises the share of programs that a pass changes", async () => {
  const share = async (programs) => {
    const args = ["--cc", "gcc", "--aim", "tree-sink", "--programs", programs, "--seed", "1", "--no-reduce"];
    const { reach } = (await fixtures().run([...args, ...QUICK])).json.yields;
    return reach.reached / reach.programs;
  };
  expect(await share("450")).toBeGreaterThan(1.25 * (await share("150")));
});

testWith("gcc")("--aim with a wrong name lists the near ones", async () => {
  const { status, stderr } = await fixtures().run(["--cc", "gcc", "--aim", "tree-forwprob", "--programs", "1"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("forwprop")]);
});

testWith("tcc")("only a bug that the baseline lacks fails a campaign", async () => {
  const wrapper = (words) => `#!/bin/sh\nON='${words}' HOW=segv REAL=tcc exec "$(dirname "$0")/dying-cc" "$@"\n`;
  const place = fixtures({ "old-cc": wrapper("switch"), "new-cc": wrapper("switch|goto") });
  const against = (cc, dir) => {
    const args = ["--only", "switch,goto", "--programs", "30", "--seed", "1", "--dir", dir];
    return place.run(["--cc", cc, "--baseline", "./old-cc", ...args]);
  };
  expect((await against("./old-cc", "same")).status).toBe(0);
  expect((await against("./new-cc", "worse")).status).toBe(1);
  const regressions = (await place.bugs("--dir", "worse")).filter(({ regression }) => regression);
  expect(regressions).toHaveLength(1);
  expect((await place.run(["show", regressions[0].id, "--source", "--dir", "worse"])).stdout).toContain("goto");
});

testWith("tcc")("a bug is no regression just because the baseline refuses another part of its program", async () => {
  const dying = `ON=switch HOW=segv REAL=tcc exec "$(dirname "$0")/dying-cc" "$@"`;
  const refusing = `grep -qsF -- " ^ " "$@" && echo "test.c:1: error: no such operator" >&2 && exit 1`;
  const place = fixtures({
    "old-cc": `#!/bin/sh\n${refusing}\n${dying}\n`,
    "new-cc": `#!/bin/sh\n${dying}\n`,
  });
  const args = ["--only", "switch", "--programs", "12", "--seed", "1", "--no-reduce"];
  expect((await place.run(["--cc", "./new-cc", "--baseline", "./old-cc", ...args])).status).toBe(0);
  const sources = await Promise.all(
    (await place.bugs("--findings")).map(async ({ id }) => (await place.run(["show", id, "--source"])).stdout),
  );
  expect(sources.join()).toContain(" ^ ");
});

testWith("gcc")("the search goes where a baseline makes other code, and says so if nothing does", async () => {
  const place = fixtures();
  const against = (cc, programs, dir) =>
    place.run([
      "--cc",
      cc,
      "--baseline",
      "gcc -ftree-sink",
      "--programs",
      programs,
      "--seed",
      "1",
      "--dir",
      dir,
      ...QUICK,
    ]);
  expect((await against("gcc", "30", "same")).json.yields.reach).toEqual({ programs: 30, reached: 0 });
  expect((await place.run(["report", "--markdown", "--dir", "same"])).stdout).toContain("has not tested the change");

  const shareOf = async (programs) => {
    const { reach } = (await against("gcc -fno-tree-sink", programs, programs)).json.yields;
    return reach.reached / reach.programs;
  };
  expect(await shareOf("300")).toBeGreaterThan(1.5 * (await shareOf("150")));
});

test.each([
  ["a quarter", 600, 22],
  ["a tenth", 1, 9],
])("native programs that run get %s of the time where mutants find a bug every %i s", async (_, seconds, turns) => {
  const plain = await planFor("BP");
  const plan = { ...plain, tracks: [plain.tracks[0], { ...plain.tracks[0], generator: "mutate" }] };
  const search = new Search(plan, Workspace.read(folderWith()));
  const tracks = range(90).map((position) => {
    const unit = { position, track: search.chooser(), size: 1 };
    search.learn(unit, undefined, seconds);
    const seed = String(position);
    search.found(unit, { kind: "crash", signature: `in place_${seed}`, recipe: { seed } }, true);
    if (unit.track === 1) search.met({ kind: "crash", seed, status: "new" }, true);
    return unit.track;
  });
  expect(tracks.filter((track) => track === 0).length).toBeGreaterThanOrEqual(turns);
  expect(tracks.filter((track) => track === 1).length).toBeGreaterThan(85 - 1.5 * turns);
});

testWith("tcc")("wrong code that waits for triage earns its source more turns", async () => {
  const place = fixtures({ cc: rewriting("tcc", "s/ % / + /") });
  const args = ["--cc", "./cc", "--only", "none", "--programs", "14", "--seed", "1", "--jobs", "1"];
  await place.run([...args, "--no-reduce"]);
  const waiting = Workspace.read(place.path(".fuzz"));
  const [{ plan: plain }] = waiting.campaigns.list();
  const plan = { ...plain, strategy: "BP", tracks: [plain.tracks[0], { ...plain.tracks[0], generator: "mutate" }] };
  const nativeTurns = (workspace) => {
    const search = new Search(plan, workspace);
    return range(60).filter((position) => {
      const [unit, seed] = [{ position, track: search.chooser(), size: 1 }, String(position)];
      search.learn(unit, undefined, 40);
      if (unit.track === 0) {
        for (const _ of range(4)) search.found(unit, { kind: "wrong-code", signature: "", recipe: { seed } }, false);
        return true;
      }
      search.found(unit, { kind: "crash", signature: `in place_${seed}`, recipe: { seed } }, true);
      search.met({ kind: "crash", seed, status: "new" }, true);
      return false;
    }).length;
  };
  const chanceAmong = (findings) => chanceOfNews([{ bugs: 3, findings }]);
  expect([chanceOfNews([]), chanceAmong(7), chanceAmong(399)]).toEqual([0, 0.5, 0.01]);
  expect(nativeTurns(waiting)).toBeGreaterThan(1.5 * nativeTurns(Workspace.read(folderWith())));
  waiting.close();
});

testWith("clang-19")("a back end gets no more turns for having many targets", async () => {
  const targets = ["mips", "mipsel", "mips64", "mips64el", "lanai"];
  const request = { seed: 1n, strategy: "BP", generators: ["mutate"], without: [], timeoutSeconds: 30 };
  const plan = await makePlan(
    { ...request, pipelines: [{ cc: ["clang-19"], flags: [] }], targets: ["x86_64", ...targets], compileOnly: true },
    executor,
  );
  const allotment = new Allotment(plan, {});
  const chosen = range(400).map(() => {
    const place = allotment.next();
    allotment.finished(place, 8, 0);
    return plan.tracks[place].subjects[0].compiler.triple;
  });
  const turnsOf = (name) => chosen.filter((triple) => triple.startsWith(name)).length;
  expect(turnsOf("lanai")).toBeGreaterThan(0.7 * turnsOf("mips"));
  expect(new Set(chosen).size).toBe(6);
});

test("large programs get fewer turns while some construct makes programs hang", async () => {
  const plan = await planFor("BP", ["native", "large"]);
  const largeTurns = (avoidsLarge) => {
    const allotment = new Allotment(plan, {});
    return range(1000).filter(() => allotment.next({ avoidsLarge }) === 1).length;
  };
  expect(largeTurns(false)).toBeGreaterThan(5);
  expect(largeTurns(true)).toBe(0);
});

testWith("clang-19")("a back end gets no more mutants for having random flags", async () => {
  const targets = ["x86_64", "aarch64", "mips", "lanai", "sparc", "wasm32"];
  const request = { seed: 1n, strategy: "BP", generators: ["mutate"], without: [], timeoutSeconds: 30 };
  const given = await makePlan(
    { ...request, pipelines: [{ cc: ["clang-19"], flags: [] }], targets, compileOnly: true },
    executor,
  );
  const withFlags = (track) => ({ ...track, subjects: [{ ...track.subjects[0], randomFlags: true }] });
  const plan = { ...given, tracks: given.tracks.map((track, at) => (at === 1 ? withFlags(track) : track)) };
  const allotment = new Allotment(plan, {});
  const chosen = range(400).map(() => {
    const place = allotment.next();
    allotment.finished(place, 8, 0);
    return place;
  });
  const turnsOf = (place) => chosen.filter((each) => each === place).length;
  expect(turnsOf(1)).toBeLessThan(1.5 * turnsOf(3));
});
