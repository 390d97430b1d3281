/** Integer expressions whose range is known, so that none overflows. */
import type { Random } from "../../src/base/random.js";
import { binary, conditional, convert, int, literal } from "../../src/ir/build.js";
import type { Expression } from "../../src/ir/nodes.js";
import { INT, type IntType, isBool, maximum, minimum, type ScalarType } from "../../src/ir/types.js";

export interface Range {
  readonly low: number;
  readonly high: number;
}

export interface Term extends Range {
  readonly value: Expression;
}

const MODULI = [7, 11, 23, 61, 101, 251, 997, 8191];
const LARGEST_FACTOR = 20_000;
const LARGEST_SUMMAND = 2 ** 29;

export function constant(value: number): Term {
  return { value: int(value), low: value, high: value };
}

/** What is left of a range in a type: itself if it fits, and otherwise all of the type. */
export function rangeIn(type: ScalarType, { low, high }: Range): Range {
  if (type.kind === "float") return { low, high };
  const whole = { low: Number(minimum(type)), high: Number(maximum(type)) };
  return low >= whole.low && high <= whole.high ? { low, high } : whole;
}

/** A variable or an element whose values lie in the range. A float is cut to an integer. */
export function termOf(value: Expression, { low, high }: Range): Term {
  return { value: value.type.kind === "float" ? convert(INT, value) : value, low, high };
}

function computed(value: Expression, results: readonly number[]): Term {
  return { value, ...rangeIn(value.type as IntType, { low: Math.min(...results), high: Math.max(...results) }) };
}

/** The term, or its remainder if its magnitude may exceed the limit. */
export function bounded(term: Term, limit: number): Term {
  if (Math.max(-term.low, term.high) <= limit) return term;
  const modulus = MODULI.findLast((prime) => prime <= limit + 1) ?? limit + 1;
  return computed(binary("%", term.value, int(modulus)), [term.low < 0 ? 1 - modulus : 0, modulus - 1]);
}

/** A subscript below the length. */
export function below(term: Term, length: number): Expression {
  if (term.low >= 0 && term.high < length) return term.value;
  return binary("%", term.low < 0 ? binary("&", term.value, int(255)) : term.value, int(length));
}

export function combined(operator: "+" | "-" | "*", left: Term, right: Term): Term {
  const [a, b] = [left, right].map((term) => bounded(term, operator === "*" ? LARGEST_FACTOR : LARGEST_SUMMAND));
  const apply = (x: number, y: number): number => (operator === "+" ? x + y : operator === "-" ? x - y : x * y);
  const corners = [a.low, a.high].flatMap((x) => [apply(x, b.low), apply(x, b.high)]);
  return computed(binary(operator, a.value, b.value), corners);
}

export function grownTerm(random: Random, leaf: () => Term, depth: number): Term {
  if (depth === 0) return leaf();
  const part = (): Term => grownTerm(random, leaf, random.below(depth));
  const masked = (mask: number): Expression => binary("&", part().value, int(mask));
  return random.oneOf<Term>(
    [5, () => combined(random.pick(["+", "+", "-", "*"]), part(), part())],
    [3, () => combined(random.pick(["+", "*"]), part(), constant(random.between(2, 9)))],
    [1, () => computed(binary("^", masked(255), masked(63)), [0, 255])],
    [
      1,
      () => {
        const [test, yes, no] = [comparison(random, leaf), part(), part()];
        return computed(conditional(test, yes.value, no.value), [yes.low, yes.high, no.low, no.high]);
      },
    ],
  );
}

/** A test that is neither rare nor nearly certain. */
export function comparison(random: Random, leaf: () => Term): Expression {
  const { value, low, high } = leaf();
  if (random.chance(0.5))
    return binary(random.pick(["==", "!="]), binary("&", value, int(random.between(1, 3))), int(0));
  const threshold = Math.max(low, 0) + random.below(Math.min(high, 60));
  return binary(random.pick(["<=", ">"]), value, int(threshold));
}

/** The term as a value of the type. A float is a small multiple of a quarter, so sums of them are exact. */
export function inType(random: Random, type: ScalarType, term: Term): Term {
  if (type.kind === "int")
    return { value: convert(type, term.value), ...rangeIn(type, isBool(type) ? { low: 0, high: 1 } : term) };
  const { value, low, high } = bounded(term, 1000);
  const whole = convert(type, value);
  return {
    value: random.chance(0.5) ? whole : binary("*", whole, literal(type, 0.25)),
    low: Math.min(low, 0),
    high: Math.max(high, 0),
  };
}
