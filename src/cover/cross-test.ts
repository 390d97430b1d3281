import { unique } from "../base/lists.js";
import type { Paths, Space } from "./paths.js";
import type { Point } from "./point.js";

/** One input, and what each program gives for it: nothing where it is undefined, or runs for too long. */
export interface CrossTest {
  readonly point: Point;
  readonly results: readonly (readonly bigint[] | undefined)[];
}

/** Runs each program on the tests of both. This compares values, and so needs no canonical form for formulas. */
export function crossTest(sides: readonly Paths[], points: readonly Point[], { solver }: Space): CrossTest[] {
  const tests: CrossTest[] = [];
  for (const point of unique(points)) {
    if (tests.length > 0 && solver.outOfTime) break;
    const results = sides.map((paths) => paths.follow(point).path?.formulas.map((term) => point.value(term) as bigint));
    tests.push({ point, results });
  }
  return tests;
}

export function differs({ results: [a, b] }: CrossTest): boolean {
  return a !== undefined && b !== undefined && a.some((value, at) => value !== b[at]);
}
