import { expect, test } from "vitest";
import { oneFile } from "../../src/core/job.js";
import { shapeOfMutant } from "../../src/triage/mutant-shape.js";

const shapeOf = (path, mutators, text, stopAt = "compile") =>
  shapeOfMutant(
    { files: oneFile(text), pipeline: { cc: ["gcc"], flags: [], stopAt } },
    { path, edits: mutators.map((mutator) => ({ mutator, changes: [] })) },
  );
const EDITS = ["openmp-region", "nested-function"];
const task = (name) => `void f(int ${name}) {\n#pragma omp task depend(in: ${name})\n{ void z_1() {} }\n}\n`;

test("one crash has one shape, whatever its parent and its names", () => {
  const shape = shapeOf("a.c", EDITS, task("count"));
  expect(shape).toEqual(["edit nested-function", "edit openmp-region", "depend", "in", "omp", "task"]);
  expect(shapeOf("b.c", EDITS.toReversed(), `char c;\n${task("n")}`)).toEqual(shape);
});

test("two crashes from one parent, or from the same edits, differ", () => {
  const shapes = [
    shapeOf("a.c", EDITS, task("n")),
    shapeOf("a.c", EDITS, "void f(void) {\n#pragma omp target\n{ struct s { _BitInt(96) m; }; }\n}\n"),
    shapeOf("a.c", ["attribute"], "__attribute__((naked)) void f(void) {}"),
    shapeOf("a.c", ["attribute"], "__attribute__((flatten)) void f(void) {}"),
  ];
  expect(new Set(shapes.map(String)).size).toBe(shapes.length);
});

test("the parent counts where little else is left, where no edit is needed, and for wrong code", () => {
  expect(shapeOf("a.c", ["retype"], "struct s { int m; };")).toEqual(["edit retype", "struct", "from a.c"]);
  expect(shapeOf("a.c", [], task("n"))).toContain("from a.c");
  expect(shapeOf("a.c", EDITS, task("n"), null)).toEqual(["from a.c"]);
});
