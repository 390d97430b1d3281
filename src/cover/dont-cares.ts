import { conditionsIn } from "./cover.js";
import { absorb, type Cube, contains, literalsOf, verticesOf, without } from "./cube.js";
import type { Space } from "./paths.js";
import type { Term } from "./terms.js";

/** Up to this many predicates, every combination is looked at. */
export const FEW_PREDICATES = 6;
/** Beyond that, this many questions go to the combinations in which the covers disagree. */
const MOST_QUESTIONS = 200;

/** Combinations of predicates that no input gives, each with as few predicates as it needs. */
export function dontCaresOf(predicates: readonly Term[], suspects: Iterable<Cube>, space: Space): Cube[] {
  const { terms, solver, assumption } = space;
  const few = predicates.length <= FEW_PREDICATES;
  let questions = few ? Infinity : MOST_QUESTIONS;
  const cannotOccur = (cube: Cube): boolean =>
    questions-- > 0 &&
    solver.glance({ conditions: [assumption, ...conditionsIn(cube, predicates, terms)] }) === "impossible";

  const found: Cube[] = [];
  for (const suspect of few ? verticesOf(predicates.length) : suspects) {
    if (questions <= 0 || solver.outOfTime) break;
    if (found.some((known) => contains(known, suspect)) || !cannotOccur(suspect)) continue;
    const widened = (cube: Cube, [variable]: [number, boolean]): Cube =>
      cannotOccur(without(cube, variable)) ? without(cube, variable) : cube;
    found.push(literalsOf(suspect).reduce(widened, suspect));
  }
  return absorb(found);
}
