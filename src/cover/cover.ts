/** From paths to cubes. Predicates are shared among the covers, and so are the numbers of formulas. */
import { binary, convert, int, logical } from "../ir/build.js";
import { INT128, UINT128 } from "../ir/types.js";
import { type Cube, intersect, literalCube, literalsOf, UNIVERSE } from "./cube.js";
import type { Path, Space } from "./paths.js";
import { atomOf, type Term, type Terms } from "./terms.js";

export interface Entry {
  readonly cube: Cube;
  /** A position in the list of formulas. */
  readonly formula: number;
  readonly path: Path;
  /** The cube's variables and their values, in the order in which the path meets them. */
  readonly decisions: readonly Decision[];
}

type Decision = readonly [variable: number, value: boolean];

/** A complex cover: a cube for each path, with the formula that it computes. No two cubes share an input. */
export type Cover = readonly Entry[];

export interface Covers {
  readonly predicates: readonly Term[];
  /** Each has a term for each scalar of the result. */
  readonly formulas: readonly (readonly Term[])[];
  readonly covers: readonly Cover[];
}

/** The solver is asked whether two things are one only if they agree on this many points, and only for a few. */
const SAMPLES = 300;
const MOST_COMPARED = 6;

export function coversOf(pathLists: readonly (readonly Path[])[], space: Space): Covers {
  const { terms, solver } = space;
  const samples = solver.points.slice(0, SAMPLES);
  const never = (condition: Term): boolean => solver.glance({ conditions: [condition] }) === "impossible";

  const predicates = new Classes<Term>(
    (atom) => terms.keyOf([atom]),
    // A predicate and its opposite have one signature.
    (atom) => samples.map((point) => Number(point.holds(atom) === samples[0].holds(atom))).join(""),
    (a, b) => never(terms.of(binary(isOpposite(a, b) ? "==" : "!=", terms.not(a), terms.not(b)))),
  );
  const isOpposite = (a: Term, b: Term): boolean => samples[0].holds(a) !== samples[0].holds(b);
  const formulas = new Classes<readonly Term[]>(
    (formula) => terms.keyOf(formula),
    (formula) => samples.map((point) => formula.map((term) => point.value(term))).join(),
    (a, b) => never(differ(a, b, terms)),
  );

  const decisionOf = (condition: Term): Decision => {
    const { atom, negated } = atomOf(condition);
    const variable = predicates.numberOf(atom);
    return [variable, negated === isOpposite(atom, predicates.members[variable])];
  };
  const entryOf = (path: Path): Entry => {
    const decisions = path.conditions.map(decisionOf);
    const cube = decisions.reduce((whole, decision) => intersect(whole, literalCube(...decision)) as Cube, UNIVERSE);
    return { cube, formula: formulas.numberOf(path.formulas), path, decisions };
  };
  const covers = pathLists.map((paths) => inOrderOfText(paths).map(entryOf));
  return { predicates: predicates.members, formulas: formulas.members, covers };
}

/** Where two paths part, the one on which the predicate holds comes first. */
function inOrderOfText(paths: readonly Path[]): Path[] {
  const keyOf = ({ conditions }: Path): string =>
    conditions.map((condition) => Number(atomOf(condition).negated)).join("");
  const keyed = paths.map((path) => ({ path, key: keyOf(path) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ path }) => path);
}

/** Numbers things so that those shown to be the same get one number. */
class Classes<Item> {
  readonly members: Item[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly alike = new Map<string, number[]>();

  constructor(
    private readonly keyOf: (item: Item) => string,
    private readonly signatureOf: (item: Item) => string,
    private readonly same: (a: Item, b: Item) => boolean,
  ) {}

  numberOf(item: Item): number {
    const key = this.keyOf(item);
    let number = this.numbers.get(key);
    if (number === undefined) {
      const signature = this.signatureOf(item);
      const alike = this.alike.get(signature) ?? [];
      number = alike.slice(0, MOST_COMPARED).find((at) => this.same(this.members[at], item));
      number ??= this.members.push(item) - 1;
      if (!alike.includes(number)) this.alike.set(signature, [...alike, number]);
      this.numbers.set(key, number);
    }
    return number;
  }
}

export function conditionsIn(cube: Cube, predicates: readonly Term[], terms: Terms): Term[] {
  return literalsOf(cube).map(([variable, value]) => terms.is(predicates[variable], value));
}

/** Holds where two results are different numbers, whatever their types. */
export function differ(first: readonly Term[], second: readonly Term[], terms: Terms): Term {
  return terms.any(
    first.flatMap((a, at) => {
      const b = second[at];
      if (a === b) return [];
      if (a.type.signed === b.type.signed) return [binary("!=", a, b)];
      const negative = binary("<", convert(INT128, a.type.signed ? a : b), int(0));
      return [logical("||", negative, binary("!=", convert(UINT128, a), convert(UINT128, b)))];
    }),
  );
}
