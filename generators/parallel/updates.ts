/** Updates whose result is the same in any order: the bodies of reductions, `atomic` and `critical`. */
import type { Random } from "../../src/base/random.js";
import { assign, binary, conditional, convert, increment, int, logical, unary, variable } from "../../src/ir/build.js";
import { branch, perform, store } from "../../src/ir/build-statement.js";
import type { Expression, Statement } from "../../src/ir/nodes.js";
import type { Reducer } from "../../src/ir/parallel/directives.js";
import { INT, promoted, type ScalarType, UINT } from "../../src/ir/types.js";
import type { Scope } from "./scope.js";
import { below, bounded, combined, constant, inType } from "./terms.js";

/** More than the iterations of any nest. */
const SERIALS = 2048;

export function reducersOf(type: ScalarType): Reducer[] {
  if (type.kind === "float") return ["+", "+", "*", "min", "max"];
  return ["+", "+", "+", "&", "|", "^", "min", "max", ...(type.rank >= INT.rank ? (["*"] as const) : [])];
}

/** A value to start from. It is seldom the identity, so a runtime that drops it or counts it twice is caught. */
export function startOf(random: Random, operator: Reducer): bigint {
  if (operator === "&&" || operator === "||") return BigInt((operator === "&&") === random.chance(0.8));
  if (operator === "&") return ~(1n << BigInt(random.below(7)));
  return BigInt(operator === "*" ? random.between(1, 3) : random.between(0, 40));
}

export function updateIn(scope: Scope, target: Expression, operator: Reducer): Statement {
  const { random } = scope.sketch;
  const type = target.type as ScalarType;
  if (operator === "&&" || operator === "||") {
    const rare = binary(operator === "&&" ? "!=" : "==", scope.serial.value, scope.hidden().value);
    return store(target, logical(operator, target, rare));
  }
  if (operator === "min" || operator === "max") {
    const candidate = variable(scope.local("t", type, scope.value(type).value));
    const test = beats(random, operator, candidate, target);
    return random.chance(0.5)
      ? branch(test, [store(target, candidate)])
      : store(target, conditional(test, candidate, target));
  }
  if (operator === "+" && random.chance(0.15))
    return perform(increment(target, "+", random.pick(["postfix", "prefix"])));
  const operand = operandOf(scope, type, operator);
  const wraps = type.kind === "int" && !type.signed && type.rank >= INT.rank;
  const symbol =
    operator === "+" && (type.kind === "float" || type.signed || wraps) && random.chance(0.15) ? "-" : operator;
  if (promoted(type) !== type || random.chance(0.7)) return perform(assign(target, operand, symbol));
  return store(target, binary(symbol, target, operand));
}

function operandOf(scope: Scope, type: ScalarType, operator: Reducer): Expression {
  const { random } = scope.sketch;
  const wide = promoted(type);
  const wraps = wide.kind === "int" && !wide.signed;
  // About five iterations of all, so that a product stays small and a mask keeps some bits.
  const seldom = (value: Expression, otherwise: number): Expression => {
    const period = Math.ceil(scope.count / 5);
    const test = binary("==", binary("%", scope.serial.value, int(period)), int(random.below(period)));
    return convert(wide, conditional(test, value, int(otherwise)));
  };
  const bit = (): Expression => binary("<<", int(1), convert(INT, below(scope.term(), Math.min(31, type.bits))));
  if (operator === "&") return seldom(unary("~", bit()), -1);
  if (operator === "|") return seldom(bit(), 0);
  if (operator !== "*") return inType(random, wide, wraps ? scope.term() : bounded(scope.term(), 1000)).value;
  if (wraps) return convert(wide, binary("|", convert(UINT, scope.term().value), int(1)));
  return seldom(int(random.pick([2, -2, -1])), 1);
}

function beats(random: Random, operator: "min" | "max", candidate: Expression, best: Expression): Expression {
  const [larger, smaller] = operator === "max" ? [candidate, best] : [best, candidate];
  return random.chance(0.6) ? binary(">", larger, smaller) : binary("<", smaller, larger);
}

/** Keeps an extreme and where it is. No two iterations have the same value, and none has `startOfExtreme`'s. */
export function locatingUpdate(scope: Scope, operator: "min" | "max", best: Expression, where: Expression): Statement {
  const { serial } = scope;
  const term = bounded(scope.term(), 100);
  const coarse = { ...term, value: convert(INT, term.value) };
  const distinct = combined("+", combined("*", coarse, constant(SERIALS)), serial);
  const candidate = variable(scope.local("t", best.type, distinct.value));
  return branch(beats(scope.sketch.random, operator, candidate, best), [
    store(best, candidate),
    store(where, serial.value),
  ]);
}

export function startOfExtreme(random: Random, operator: "min" | "max"): bigint {
  return BigInt(SERIALS * random.pick([200, 200, 0]) * (operator === "min" ? 1 : -1) - 1);
}
