/** A comparison in words and numbers. This is the JSON of `fuzz equiv`, and its text is made from it. */
import { range } from "../../base/lists.js";
import type { Entry } from "../cover.js";
import { differs } from "../cross-test.js";
import { type Cube, contains, cubeText } from "../cube.js";
import { nameAt } from "../domain.js";
import { FEW_PREDICATES } from "../dont-cares.js";
import { type Comparison, type Overlap, SIDES, type Verdict } from "../equivalence.js";
import type { Space } from "../paths.js";
import type { Point } from "../point.js";
import { karnaughMap } from "./karnaugh.js";
import { termText } from "./term-text.js";

export type Side = (typeof SIDES)[number];
export type BySide<Item> = Readonly<Record<Side, Item>>;
/** Values in decimal, by the names of the parameters. */
export type Input = Readonly<Record<string, string>>;

interface Row {
  readonly cube: string;
  readonly formula: string;
}

export interface Account {
  readonly verdict: Verdict;
  readonly counterexample: Input | null;
  /** What each gives for the counterexample. */
  readonly results: BySide<string> | null;
  /** Why the verdict is `unknown`. */
  readonly reason: string | null;
  /** In the order of a cube's digits. */
  readonly predicates: Readonly<Record<string, string>>;
  readonly formulas: Readonly<Record<string, string>>;
  /** `folded`: some branches are in the formulas. `complete`: no path is missing. */
  readonly covers: BySide<{ readonly complete: boolean; readonly folded: boolean; readonly cubes: readonly Row[] }>;
  readonly dontCares: readonly string[];
  readonly overlaps: readonly {
    readonly cube: string;
    readonly formulas: BySide<string>;
    readonly fate: Overlap["fate"];
  }[];
  /** Under A is A # B. */
  readonly subtractions: BySide<readonly Row[]>;
  readonly karnaughMap: string | null;
  readonly tests: BySide<readonly (Row & { readonly input: Input; readonly pairedOn: string | null })[]>;
  readonly crossTesting: { readonly agree: number; readonly differ: number; readonly skipped: number };
  readonly undefinedBehaviour: {
    readonly complete: boolean;
    readonly found: readonly {
      readonly side: Side;
      readonly reason: string;
      readonly input: Input;
      readonly alone: boolean;
    }[];
  };
}

const MOST_OVERLAPS = 1000;
/** Those that bear on the verdict come first. */
const FATES: readonly Overlap["fate"][] = ["differs", "open", "same values", "no input"];

export function bySide<Item>(item: (side: number) => Item): BySide<Item> {
  return { A: item(0), B: item(1) };
}

export const formulaName = (formula: number): string => `F${formula + 1}`;

export function inputOf(point: Point, { domain }: Pick<Space, "domain">): Input {
  const names = domain.fields.flatMap((field) => range(field.count).map((at) => nameAt(field, at)));
  return Object.fromEntries(names.map((name) => [name, String(point.variable(name))]));
}

export function accountOf(comparison: Comparison, space: Space): Account {
  const { verdict, counterexample, reason, predicates, formulas, covers, sides, crossTests, hazards } = comparison;
  const { program } = sides[0];
  const names = predicateNames(predicates.length, space);
  const digits = (cube: Cube): string => cubeText(cube, names.length);
  const row = ({ cube, formula }: Pick<Entry, "cube" | "formula">): Row => ({
    cube: digits(cube),
    formula: formulaName(formula),
  });
  const run = crossTests.filter(({ results }) => results.every(Boolean));
  const differing = crossTests.filter(differs);
  const overlaps = comparison.overlaps.toSorted((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate));
  const mappable = names.length > 0 && names.length <= FEW_PREDICATES;
  return {
    verdict,
    counterexample: counterexample ? inputOf(counterexample.point, space) : null,
    results: counterexample ? bySide((side) => String(counterexample.results[side])) : null,
    reason: reason ?? null,
    predicates: Object.fromEntries(predicates.map((term, at) => [names[at], termText(term, program)])),
    formulas: Object.fromEntries(
      formulas.map((terms, at) => [formulaName(at), terms.map((term) => termText(term, program)).join(", ")]),
    ),
    covers: bySide((side) => ({
      complete: !sides[side].gap,
      folded: sides[side].folded,
      cubes: covers[side].map(row),
    })),
    dontCares: comparison.dontCares.map(digits),
    overlaps: overlaps.slice(0, MOST_OVERLAPS).map(({ cube, entries, fate }) => ({
      cube: digits(cube),
      formulas: bySide((side) => formulaName(entries[side].formula)),
      fate,
    })),
    subtractions: bySide((side) => comparison.subtractions[side].slice(0, MOST_OVERLAPS).map(row)),
    karnaughMap: mappable ? karnaughMap(names, (vertex) => cellOf(vertex, comparison)) : null,
    tests: bySide((side) =>
      comparison.tests[side].map(({ point, entry, predicate }) => ({
        ...row(entry),
        input: inputOf(point, space),
        pairedOn: predicate === undefined ? null : names[predicate],
      })),
    ),
    crossTesting: {
      agree: run.length - differing.length,
      differ: differing.length,
      skipped: crossTests.length - run.length,
    },
    undefinedBehaviour: {
      complete: hazards.complete,
      found: hazards.found.map(({ side, reason, point, alone }) => ({
        side: SIDES[side],
        reason,
        input: inputOf(point, space),
        alone,
      })),
    },
  };
}

/** Letters, apart from `x`, which is a cube's third digit, and those that name a parameter. */
function predicateNames(count: number, { domain }: Space): string[] {
  const letters = [..."abcdefghijklmnopqrstuvw"].filter((letter) => !domain.fields.some(({ name }) => name === letter));
  return range(count).map((at) => (count <= letters.length ? letters[at] : `P${at + 1}`));
}

function cellOf(vertex: Cube, { covers, dontCares }: Comparison): string {
  if (dontCares.some((cube) => contains(cube, vertex))) return "-";
  const [a, b] = covers.map((cover) => {
    const entry = cover.find(({ cube }) => contains(cube, vertex));
    return entry ? formulaName(entry.formula) : "?";
  });
  return a === b ? a : `${a}/${b}`;
}
