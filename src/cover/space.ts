import { UserError } from "../base/errors.js";
import { binary, literal } from "../ir/build.js";
import type { Program } from "../ir/nodes.js";
import { UINT } from "../ir/types.js";
import { Domain } from "./domain.js";
import { MOST_PATHS, Paths, type Space } from "./paths.js";
import { Point } from "./point.js";
import type { Solver } from "./solver/solver.js";
import { Terms } from "./terms.js";

/**
 * The inputs of a program for which each of `assumed`, a program with the same inputs, returns what is not zero.
 * A variable that is named in `greatest` lies between 0 and that number.
 */
export function spaceOf(
  program: Program,
  solver: Solver,
  assumed: readonly Program[] = [],
  greatest: ReadonlyMap<string, number> = new Map(),
): Space {
  const terms = new Terms();
  const domain = new Domain(terms, program);
  const bounds = domain.fields.flatMap(({ variable }, at) => {
    const bound = greatest.get(variable);
    return bound === undefined ? [] : domain.variables[at].map((term) => binary("<=", term, literal(UINT, bound)));
  });
  const whole = { terms, domain, solver, assumption: terms.all(bounds), origin: new Point() };
  const assumption = terms.all([
    whole.assumption,
    ...assumed.map((condition) => {
      const { list, gap } = new Paths(condition, whole, true).explore(MOST_PATHS);
      if (gap) throw new UserError(`the assumption ${gap}. Give a simpler one.`);
      return terms.any(list.map((path) => terms.all([...path.requirements, ...path.conditions, ...path.formulas])));
    }),
  ]);
  const origin = solver.solve({ conditions: [assumption] });
  if (origin === "impossible") throw new UserError("no input meets the assumption.");
  if (origin === "unknown") throw new UserError("the solver found no input that meets the assumption in time.");
  return { ...whole, assumption, origin };
}
