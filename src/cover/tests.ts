/** Tests from a cover: an input for every cube, in pairs that differ in one predicate wherever there are such. */
import { edgesIn, sideAtEdge } from "./boundary.js";
import { type Cover, conditionsIn, differ, type Entry } from "./cover.js";
import { type Cube, conflicts, intersect, literalsOf, without } from "./cube.js";
import type { Space } from "./paths.js";
import type { Point } from "./point.js";
import type { Term } from "./terms.js";

export interface Test {
  readonly point: Point;
  readonly entry: Entry;
  /** Set on the two tests of a pair, which are neighbours in the list: the predicate in which they differ. */
  readonly predicate?: number;
}

const MOST_PAIRS = 64;

export function testsOf(cover: Cover, predicates: readonly Term[], space: Space): Test[] {
  const tests: Test[] = [];
  const [tested, shown] = [new Set<Entry>(), new Set<number>()];
  let attempts = 2 * MOST_PAIRS;
  for (const [one, other, predicate] of neighbours(cover)) {
    if (tested.has(one) && tested.has(other) && shown.has(predicate)) continue;
    if (attempts-- <= 0 || tests.length >= 2 * MOST_PAIRS || space.solver.outOfTime) break;
    const shared = intersect(without(one.cube, predicate), other.cube) as Cube;
    const common = conditionsIn(without(shared, predicate), predicates, space.terms);
    const first = telling(one, other, predicate, common, one.path.point);
    const second = first && telling(other, one, predicate, common, first);
    if (!first || !second) continue;
    tests.push({ point: first, entry: one, predicate }, { point: second, entry: other, predicate });
    tested.add(one).add(other);
    shown.add(predicate);
  }
  const unpaired = cover.filter((entry) => !tested.has(entry)).map((entry) => ({ point: entry.path.point, entry }));
  return [...tests, ...unpaired, ...withinFormulas(cover, space)];

  /** A point of an entry. If it can be, it is at the predicate's boundary, and the rival's formula is wrong there. */
  function telling(
    { cube, path }: Entry,
    rival: Entry,
    predicate: number,
    common: Term[],
    near: Point,
  ): Point | undefined {
    const { terms, solver, assumption } = space;
    const value = ((cube.ones >> BigInt(predicate)) & 1n) === 1n;
    const edge = sideAtEdge(predicates[predicate], value, terms) ?? terms.all([]);
    const differs = differ(path.formulas, rival.path.formulas, terms);
    const meeting = (...wishes: Term[]): Point | undefined => {
      const conditions = [assumption, ...common, ...path.conditions, ...wishes];
      const answer = solver.glance({ conditions, requirements: path.requirements, near });
      return typeof answer === "string" ? undefined : answer;
    };
    const any = meeting();
    if (!any) return undefined;
    const exposing = meeting(differs);
    return exposing ? (meeting(differs, edge) ?? exposing) : (meeting(edge) ?? any);
  }
}

function withinFormulas(cover: Cover, { terms, solver, assumption }: Space): Test[] {
  const found = new Map<Term, Test>();
  let attempts = MOST_PAIRS;
  for (const entry of cover) {
    const { conditions, requirements, formulas, point: near } = entry.path;
    for (const edge of attempts > 0 ? edgesIn(formulas, terms) : []) {
      if (found.has(edge) || attempts-- <= 0) continue;
      const point = solver.glance({ conditions: [assumption, ...conditions, edge], requirements, near });
      if (typeof point !== "string") found.set(edge, { point, entry });
    }
  }
  return [...found.values()].filter(({ point, entry }) => point !== entry.path.point);
}

/** The pairs of cubes that conflict in exactly one variable. Those with different formulas come first. */
function* neighbours(cover: Cover): Iterable<readonly [Entry, Entry, variable: number]> {
  for (const sameFormula of [false, true]) {
    for (const [at, one] of cover.entries()) {
      for (const other of cover.slice(at + 1)) {
        if ((one.formula === other.formula) !== sameFormula) continue;
        const fixed = conflicts(one.cube, other.cube);
        if (fixed !== 0n && (fixed & (fixed - 1n)) === 0n) yield [one, other, literalsOf({ fixed, ones: 0n })[0][0]];
      }
    }
  }
}
