/**
 * Writes an expression as statements. A front end folds what it sees in one expression, so only this form reaches
 * the passes that match temporaries and branches.
 */
import { convert, int } from "../../src/ir/build.js";
import { branch, store } from "../../src/ir/build-statement.js";
import type { Block, Expression } from "../../src/ir/nodes.js";
import { isScalar, plain, type Type } from "../../src/ir/types.js";
import { operandsOf, withOperands } from "../../src/ir/walk.js";
import type { Scope } from "./scope.js";

export function spellOut(scope: Scope, node: Expression, seen = new Map<Expression, Expression>()): Expression {
  const { random, swarm } = scope;
  const earlier = seen.get(node);
  if (earlier) return earlier;
  const computes = ["unary", "binary", "convert", "conditional", "logical"].includes(node.kind);
  if (!computes || !isScalar(node.type) || swarm.spelledOut === 0) return node;
  const part = (inner: Expression): Expression => spellOut(scope, inner, seen);
  const named = random.chance(swarm.spelledOut);
  const arm = (result: Expression, value: Expression): Block => {
    const inner = scope.inner();
    inner.emit(store(result, spellOut(inner, value, new Map(seen))));
    return inner.statements;
  };

  let result: Expression;
  if (node.kind === "conditional") {
    const test = part(node.condition);
    if (!named) return withOperands(node, [test, node.consequent, node.alternative]);
    const presumed = random.chance(0.35) ? part(node.alternative) : undefined;
    result = scope.temporary("t", node.type, presumed);
    scope.emit(branch(test, arm(result, node.consequent), presumed ? [] : arm(result, node.alternative)));
  } else if (node.kind === "logical") {
    const left = part(node.left);
    if (!named) return withOperands(node, [left, node.right]);
    if (random.chance(0.5)) return withOperands(node, [left, part(node.right)]);
    result = scope.temporary("t", node.type, int(0));
    const [set, inner] = [[store(result, int(1))], scope.inner()];
    inner.emit(branch(spellOut(inner, node.right, new Map(seen)), set));
    scope.emit(node.operator === "&&" ? branch(left, inner.statements) : branch(left, set, inner.statements));
  } else {
    if (operandsOf(node).some(({ type }) => !isScalar(type))) return node;
    const rebuilt = withOperands(node, operandsOf(node).map(part));
    const worthAName = named && random.chance(node.kind === "convert" ? 0.2 : 0.7);
    result = worthAName ? scope.temporary("t", plain(node.type), rebuilt) : rebuilt;
  }
  seen.set(node, result);
  return result;
}

/** Returns a value, with an early return for each arm of a conditional. */
export function returnEarly(scope: Scope, value: Expression, type: Type): void {
  const inner = value.kind === "convert" && value.operand.kind === "conditional" ? value.operand : value;
  if (inner.kind !== "conditional" || scope.random.chance(0.2)) {
    scope.emit({ kind: "return", value: convert(type, spellOut(scope, value)) });
    return;
  }
  const taken = scope.inner();
  const test = spellOut(scope, inner.condition);
  returnEarly(taken, inner.consequent, type);
  scope.emit(branch(test, taken.statements));
  returnEarly(scope, inner.alternative, type);
}
