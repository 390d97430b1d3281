import { expect, test } from "vitest";
import { recipeFor, trialsFrom } from "../../bench/support/programs.js";
import { withBoundaries } from "../../generators/covers/boundaries.js";
import { covers, variants } from "../../generators/covers/index.js";
import { variantOf } from "../../generators/covers/variants.js";
import { Random } from "../../src/base/random.js";
import { readFunction } from "../../src/cover/c/read.js";
import { Domain } from "../../src/cover/domain.js";
import { compare } from "../../src/cover/equivalence.js";
import { Solver } from "../../src/cover/solver/solver.js";
import { loadZ3 } from "../../src/cover/solver/z3.js";
import { spaceOf } from "../../src/cover/space.js";
import { trace } from "../../src/cover/symbolic/trace.js";
import { Terms } from "../../src/cover/terms.js";
import { expectedOf } from "../../src/ir/interpret/interpreter.js";
import { printProgram } from "../../src/ir/print/program.js";
import { X86_64 } from "../../src/ir/types.js";
import { fuzz } from "../support.js";

const library = await loadZ3();
const originals = trialsFrom(1, 120);

async function trialOf(text) {
  const program = await readFunction({ file: "f.c", text, target: X86_64, plainEnums: true }, "f");
  return { program, inputs: [{ x: [0n] }] };
}

test.each([false, true])("formulas have the interpreter's values on generated programs (folded: %s)", (fold) => {
  const compared = originals.filter((trial) => {
    const domain = new Domain(new Terms(), trial.program);
    const point = domain.pointOf(trial.inputs[0]);
    const { ending } = trace(trial.program, domain, point, { statements: 3000, decisions: 200, fold });
    if (ending.kind === "cut") return false;
    expect(ending.formulas?.map((formula) => point.value(formula))).toEqual(Object.values(expectedOf(trial)[0]).flat());
    return true;
  });
  expect(compared.length).toBeGreaterThan(originals.length / 3);
});

test("boundary inputs lie on both sides of a branch, and behind one that a single value takes", async () => {
  const trial = await trialOf("int f(unsigned x) { if (x > 70000) if (x * 7919 == 1000001) return 1; return 0; }");
  const aimed = Solver.with({ library }, (solver) => withBoundaries(trial, solver));
  expect(aimed.inputs.map(({ x }) => x[0])).toEqual(expect.arrayContaining([0n, 70000n, 70001n]));
  expect(expectedOf(aimed)).toContainEqual({ return: [1n] });
});

test("a variant tests its conditions in another order, has code where no input goes, and is equivalent", async () => {
  const trial = await trialOf(
    "int f(int x) { int r; if (x <= 3) r = 1; else if (x >= 9) r = 2; else r = 3; return r; }",
  );
  const texts = ["1", "2", "3", "4"].map((seed) =>
    Solver.with({ library }, (solver) => {
      const { program } = variantOf(trial, new Random(seed), solver);
      expect(compare([trial.program, program], spaceOf(program, solver)).verdict).toBe("equivalent");
      return printProgram(program);
    }),
  );
  expect(texts.map((text) => /x [<>]= \d/.exec(text)[0])).toEqual(Array(4).fill("x >= 9"));
  expect(texts.some((text) => text.match(/if /g).length > 2)).toBe(true);
});

test("variants of generated programs give the results of their originals", async () => {
  await variants.prepare();
  const changed = originals.filter((original, at) => {
    const variant = variants.generate(recipeFor(1 + at));
    expect(expectedOf(variant)).toEqual(expectedOf(original));
    return printProgram(variant.program) !== printProgram(original.program);
  });
  expect(changed.length).toBeGreaterThan(originals.length / 3);
});

test("a seed gives the same boundary inputs whatever was generated before it, and all are defined", async () => {
  await covers.prepare();
  const seeds = originals.slice(0, 40).map((_, at) => 1 + at);
  const inputsOf = (seed) => covers.generate(recipeFor(seed)).inputs;
  const forwards = seeds.map(inputsOf);
  expect(seeds.toReversed().map(inputsOf).toReversed()).toEqual(forwards);
  expect(forwards.filter((inputs, at) => !expectedOf({ program: originals[at].program, inputs }))).toEqual([]);
  expect(forwards.some((inputs, at) => inputs.length > originals[at].inputs.length)).toBe(true);
});

test.each(["covers", "variants"])("a campaign runs with --generator %s", async (generator) => {
  const { status, json } = await fuzz([
    "--generator",
    generator,
    "--programs",
    "10",
    "--seed",
    "1",
    "--levels",
    "O1",
    "--jobs",
    "1",
    "--json",
  ]);
  expect([status, json.programs, json.findings]).toEqual([0, 10, 0]);
});
