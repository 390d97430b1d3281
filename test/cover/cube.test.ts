import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/lists.js";
import { absorb, contains, cubeText, intersect, sharp, subtract } from "../../src/cover/cube.js";
import { karnaughMap } from "../../src/cover/report/karnaugh.js";

const VARIABLES = 5;
const bits = (text, digits) =>
  BigInt(
    `0b${[...text]
      .map((digit) => Number(digits.includes(digit)))
      .reverse()
      .join("")}`,
  );
const cubeOf = (text) => ({ fixed: bits(text, "01"), ones: bits(text, "1") });

/** The rows of the truth table that are in some cubes, once for each cube that has them. */
const rowsOf = (cubes) =>
  range(2 ** VARIABLES).flatMap((row) => {
    const digits = row.toString(2).padStart(VARIABLES, "0");
    return cubes.filter((cube) => digits.match(cubeText(cube, VARIABLES).replaceAll("x", "."))).map(() => row);
  });
const setOf = (cubes) => [...new Set(rowsOf(cubes))];

const cube = fc.array(fc.constantFrom("0", "1", "x", "x"), { minLength: VARIABLES, maxLength: VARIABLES }).map(cubeOf);
const cover = fc.array(cube, { maxLength: 6 });
const always = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 150 });

test("an intersection has the rows that both cubes have", () => {
  always(cube, cube, (a, b) => {
    expect(rowsOf([intersect(a, b) ?? []].flat())).toEqual(rowsOf([a]).filter((row) => rowsOf([b]).includes(row)));
  });
});

test("a sharp has each row of the first cube that the second lacks, exactly once", () => {
  always(cube, cube, (a, b) => {
    const left = rowsOf([a]).filter((row) => !rowsOf([b]).includes(row));
    expect(rowsOf(sharp(a, b))).toEqual(left);
    expect(contains(b, a)).toBe(left.length === 0);
  });
});

test("a subtraction of covers is the difference of their truth tables", () => {
  always(cover, cover, (a, b) => {
    const taken = setOf(b);
    expect(setOf(subtract(a, b))).toEqual(setOf(a).filter((row) => !taken.includes(row)));
  });
});

test("absorption keeps the truth table, and leaves no cube inside another", () => {
  always(cover, (cubes) => {
    const kept = absorb(cubes);
    expect(setOf(kept)).toEqual(setOf(cubes));
    expect(kept.flatMap((a) => kept.filter((b) => contains(a, b)))).toHaveLength(kept.length);
  });
});

test("a Karnaugh map is in Gray code, and each cell is the vertex of its row and column", () => {
  expect(karnaughMap(["a", "b", "c"], (vertex) => cubeText(vertex, 3)).split("\n")).toEqual([
    "a \\ bc  00   01   11   10",
    "0       000  001  011  010",
    "1       100  101  111  110",
  ]);
});
