import { Random } from "../../base/random.js";
import { wrap } from "../../ir/arithmetic.js";
import { maximum, minimum } from "../../ir/types.js";
import type { Point } from "../point.js";
import { isBoolean, subterms, type Term } from "../terms.js";

/** A guess at a larger condition costs more than asking Z3. */
const LARGEST_CONDITION = 60;
const MOST_VARIABLES = 3;
const SCATTERED = 100;

/**
 * Points that differ from one in a single variable and may meet a condition. The variable is set near a value that the
 * condition computes, or moved by the gap between the sides of a comparison.
 */
export function* guesses(condition: Term, from: Point): Iterable<Point> {
  const parts = subterms([condition]);
  if (parts.length > LARGEST_CONDITION) return;
  const values = parts.flatMap((part) => from.value(part) ?? []);
  const gaps = parts.flatMap((part) =>
    part.kind === "binary" && isBoolean(part) ? [(from.value(part.left) ?? 0n) - (from.value(part.right) ?? 0n)] : [],
  );
  for (const variable of parts.filter((part) => part.kind === "variable").slice(0, MOST_VARIABLES)) {
    const { type, name } = variable;
    const now = from.value(variable) as bigint;
    const centres = [...gaps.flatMap((gap) => [now - gap, now + gap]), ...values];
    const near = [...centres.flatMap((centre) => [centre, centre + 1n, centre - 1n]), minimum(type), maximum(type)];
    for (const value of new Set(near.map((candidate) => wrap(type, candidate)))) yield from.with([[name, value]]);
  }
}

/** Points with random values of every length. They tell apart formulas that are too hard for Z3, such as two hashes. */
export function* scattered(conditions: readonly Term[], from: Point): Iterable<Point> {
  const variables = subterms(conditions).filter((part) => part.kind === "variable");
  const random = new Random("0", "scattered");
  const drawn = ({ type }: Term): bigint => wrap(type, random.bits(random.between(1, type.bits)) ^ -random.bits(1));
  for (let left = SCATTERED; left > 0; left--) {
    yield from.with(variables.filter(() => random.chance(0.7)).map((variable) => [variable.name, drawn(variable)]));
  }
}
