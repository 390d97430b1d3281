import { binary, convert, int } from "../ir/build.js";
import { isComparison } from "../ir/nodes.js";
import { withSign } from "../ir/types.js";
import { atomOf, subterms, type Term, type Terms } from "./terms.js";

/** Holds where a comparison has this value and would lose it if one side moved by 1. Undefined for other conditions. */
function edgeOf(condition: Term, value: boolean, terms: Terms): Term | undefined {
  const { atom, negated } = atomOf(condition);
  if (atom.kind !== "binary" || !isComparison(atom.operator)) return undefined;
  const { operator, left, right } = atom;
  const holds = value !== negated;
  if (holds === ["<=", ">=", "=="].includes(operator)) return terms.of(binary("==", left, right));
  // In unsigned arithmetic, which cannot overflow.
  const unsigned = withSign((left as Term).type, false);
  const [a, b] = [convert(unsigned, left), convert(unsigned, right)];
  const [above, below] = [binary("==", a, binary("+", b, int(1))), binary("==", a, binary("-", b, int(1)))];
  if (operator === "==" || operator === "!=") return terms.any([above, below]);
  return terms.of(operator === ">" || operator === "<=" ? above : below);
}

/** Both sides of the boundary of each comparison that formulas use as a number, and so no path branches on. */
export function edgesIn(formulas: readonly Term[], terms: Terms): Term[] {
  const comparisons = subterms(formulas).filter((term) => term.kind === "binary" && isComparison(term.operator));
  return comparisons.flatMap((term) => [true, false].flatMap((value) => sideAtEdge(term, value, terms) ?? []));
}

/** Holds where a condition has this value, at its boundary. */
export function sideAtEdge(condition: Term, value: boolean, terms: Terms): Term | undefined {
  const edge = edgeOf(condition, value, terms);
  return edge && terms.all([terms.is(condition, value), edge]);
}
