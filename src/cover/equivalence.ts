/** Decides whether two programs give the same results on every input on which both are defined. */
import type { Program } from "../ir/nodes.js";
import { type Cover, type Covers, coversOf, type Entry } from "./cover.js";
import { type CrossTest, crossTest, differs } from "./cross-test.js";
import { type Cube, contains, intersect, subtract } from "./cube.js";
import { dontCaresOf, FEW_PREDICATES } from "./dont-cares.js";
import { type Hazards, hazardsOf } from "./hazards.js";
import { Meetings } from "./meetings.js";
import { MOST_PATHS, type Paths, pathsOf, type Space } from "./paths.js";
import type { Point } from "./point.js";
import { type Test, testsOf } from "./tests.js";

export type Verdict = "equivalent" | "different" | "unknown";

/**
 * A cube in which the covers have different formulas. The cubes of a cover do not overlap, so such cubes are what is
 * left of one cover after the sharp by the other, leaving out inputs on which the other is undefined.
 */
export interface Overlap {
  readonly cube: Cube;
  readonly entries: readonly [Entry, Entry];
  fate: "no input" | "same values" | "differs" | "open";
  counterexample?: Point;
}

export interface Comparison extends Covers {
  readonly verdict: Verdict;
  readonly counterexample?: CrossTest;
  /** Why the verdict is `unknown`. */
  readonly reason?: string;
  readonly sides: readonly Paths[];
  readonly dontCares: readonly Cube[];
  readonly overlaps: readonly Overlap[];
  /** For each cover, what is left of it after the sharp by the other and by the don't-cares. */
  readonly subtractions: readonly (readonly Pick<Entry, "cube" | "formula">[])[];
  readonly tests: readonly (readonly Test[])[];
  readonly crossTests: readonly CrossTest[];
  readonly hazards: Hazards;
}

export const DEFAULT_SECONDS = 60;
export const SIDES = ["A", "B"] as const;
/** The search stops at this many overlaps that differ. */
const MOST_DIFFERENCES = 16;

export function compare(programs: readonly [Program, Program], space: Space, mostPaths = MOST_PATHS): Comparison {
  const { solver } = space;
  const sides = programs.map((program) => solver.within(0.4, () => pathsOf(program, space, mostPaths)));
  const meetings = solver.within(1 / 2, () => new Meetings(sides[0], sides[1], space));
  const lists = sides.map(({ list }) => list);
  const { predicates, formulas, covers } = solver.within(1 / 5, () => coversOf(lists, space));

  const unsettled = sides.findIndex(({ gap }) => gap);
  const rows = covers[0].map((entry) => overlapsOf(entry, covers[1], unsettled < 0 ? undefined : meetings));
  const overlaps = rows.flat();
  const cubes = overlaps.filter(({ entries: [a, b] }) => !meetings.of(a.path).has(b.path)).map(({ cube }) => cube);
  const dontCares = solver.within(1 / 10, () => dontCaresOf(predicates, cubes, space));
  for (const overlap of overlaps) if (isWithin(overlap.cube, dontCares, predicates.length)) overlap.fate = "no input";
  solver.within(0.9, () => settle(rows, meetings, space));

  const tests = covers.map((cover) => solver.within(1 / 8, () => testsOf(cover, predicates, space)));
  const points = [
    ...overlaps.flatMap(({ counterexample }) => counterexample ?? []),
    ...tests.flat().map(({ point }) => point),
  ];
  const crossTests = solver.within(1 / 2, () => crossTest(sides, points, space));
  const counterexample = crossTests.find(differs);
  const left = overlaps.filter(({ fate }) => fate === "differs" || fate === "open");
  const subtractions = [0, 1].map((side) =>
    left.flatMap(({ cube, entries }) =>
      subtract([cube], predicates.length <= FEW_PREDICATES ? dontCares : []).map((piece) => ({
        cube: piece,
        formula: entries[side].formula,
      })),
    ),
  );
  const reason =
    unsettled >= 0
      ? `${SIDES[unsettled]} ${sides[unsettled].gap}`
      : left.length > 0
        ? "the solver could not settle in time whether two formulas are equal"
        : meetings.all.length === 0
          ? "no input was found on which both are defined"
          : undefined;
  return {
    ...(counterexample
      ? { verdict: "different", counterexample }
      : reason
        ? { verdict: "unknown", reason }
        : { verdict: "equivalent" }),
    ...{ predicates, formulas, covers, sides, dontCares, overlaps, subtractions, tests, crossTests },
    hazards: solver.within(1 / 4, () => hazardsOf(sides, meetings, space)),
  };
}

/** With `known`, only those that are known to hold an input: all that can be said of covers with a part missing. */
function overlapsOf(entry: Entry, others: Cover, known?: Meetings): Overlap[] {
  return others.flatMap((other) => {
    const wanted = entry.formula !== other.formula && (!known || known.of(entry.path).has(other.path));
    const cube = wanted && intersect(entry.cube, other.cube);
    return cube ? [{ cube, entries: [entry, other], fate: "open" }] : [];
  });
}

function isWithin(cube: Cube, region: readonly Cube[], variables: number): boolean {
  return variables <= FEW_PREDICATES
    ? subtract([cube], region).length === 0
    : region.some((part) => contains(part, cube));
}

/** Gives each overlap its fate. The easy questions come first, and once there is a difference, no hard one is asked. */
function settle(rows: readonly (readonly Overlap[])[], meetings: Meetings, { solver }: Space): void {
  const isOpen = ({ fate }: Overlap): boolean => fate === "open";
  const isMet = ({ entries: [a, b] }: Overlap): boolean => meetings.of(a.path).has(b.path);
  let differences = 0;
  const ask = (overlaps: readonly Overlap[], effort: "glance" | "solve"): void => {
    for (const overlap of overlaps.filter((candidate) => isOpen(candidate) && isMet(candidate))) {
      if (differences >= (effort === "glance" ? MOST_DIFFERENCES : 1)) return;
      const answer = meetings.difference(overlap.entries[0].path, overlap.entries[1].path, effort);
      if (answer === "impossible") overlap.fate = "same values";
      else if (answer !== "unknown") {
        Object.assign(overlap, { fate: "differs", counterexample: answer });
        differences++;
      }
    }
  };

  solver.within(1 / 3, () => ask(rows.flat(), "glance"));
  for (const row of rows) {
    const unmet = row.filter((overlap) => isOpen(overlap) && !isMet(overlap));
    if (unmet.length === 0 || differences >= MOST_DIFFERENCES) continue;
    const suspects = unmet.map(({ entries }) => entries[1].path);
    const complete = solver.within(differences > 0 ? 1 / 100 : 1 / 2, () =>
      meetings.complete(row[0].entries[0].path, suspects),
    );
    for (const overlap of unmet) if (complete && !isMet(overlap)) overlap.fate = "no input";
    ask(unmet, "glance");
  }
  ask(rows.flat(), "solve");
}
