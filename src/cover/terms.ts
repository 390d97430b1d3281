import { constantValue } from "../ir/arithmetic.js";
import { binary, conditional, int, literal, logical, unary } from "../ir/build.js";
import { type Expression, isComparison } from "../ir/nodes.js";
import type { IntType } from "../ir/types.js";
import { operandsOf, withOperands } from "../ir/walk.js";

/** An integer expression over the inputs, with no side effect. As a condition, it holds where it is not zero. */
export type Term = Expression & { readonly type: IntType };

/** Ends the analysis of something that is too large, or that cannot be written as terms. */
export class OutOfReach extends Error {}

/** Evaluation and encoding recurse this far. */
const DEEPEST_TERM = 1500;

/** Makes equal terms one object, so that a formula is a graph that grows only as fast as the path that computes it. */
export class Terms {
  private readonly byKey = new Map<string, Term>();
  private readonly known = new Map<Expression, { readonly id: number; readonly depth: number }>();

  of(node: Expression): Term {
    if (this.known.has(node)) return node as Term;
    if (node.type.kind !== "int") throw new OutOfReach(`a ${node.type.kind} value`);
    const operands = operandsOf(node).map((operand) => this.of(operand));
    const simpler = simplified(node, operands);
    if (simpler) return this.of(simpler);

    const parts = operands.map((operand) => this.known.get(operand) as { id: number; depth: number });
    const key = `${node.kind} ${detailOf(node)} ${node.type.name} ${node.type.bits} ${parts.map(({ id }) => id)}`;
    const found = this.byKey.get(key);
    if (found) return found;
    const depth = 1 + Math.max(0, ...parts.map((part) => part.depth));
    if (depth > DEEPEST_TERM) throw new OutOfReach(`a formula more than ${DEEPEST_TERM} operations deep`);
    const term = withOperands(node, operands) as Term;
    // A constructor drops a conversion that changes nothing.
    if (this.known.has(term)) return term;
    this.byKey.set(key, term);
    this.known.set(term, { id: this.known.size, depth });
    return term;
  }

  /** A key for a list of terms. */
  keyOf(terms: readonly Term[]): string {
    return terms.map((term) => this.known.get(term)?.id).join();
  }

  not(condition: Expression): Term {
    return this.of(unary("!", condition));
  }

  is(condition: Expression, value: boolean): Term {
    return value ? this.of(condition) : this.not(condition);
  }

  /** Like `&&`, it looks at a condition only where those before it hold. */
  all(conditions: readonly Expression[]): Term {
    return this.of(joined("&&", conditions));
  }

  any(conditions: readonly Expression[]): Term {
    return this.of(joined("||", conditions));
  }
}

function joined(operator: "&&" | "||", conditions: readonly Expression[]): Expression {
  if (conditions.length <= 1) return conditions[0] ?? int(operator === "&&" ? 1 : 0);
  const middle = conditions.length >> 1;
  return logical(operator, joined(operator, conditions.slice(0, middle)), joined(operator, conditions.slice(middle)));
}

function detailOf(node: Expression): string {
  if (node.kind === "literal") return node.value;
  return "operator" in node ? String(node.operator) : "name" in node ? node.name : "";
}

export function constantOf(term: Expression): bigint | undefined {
  return term.kind === "literal" ? BigInt(term.value) : undefined;
}

/** Whether its only values are 0 and 1. */
export function isBoolean(term: Expression): boolean {
  if (term.kind === "binary") return isComparison(term.operator);
  return term.kind === "logical" || (term.kind === "unary" && term.operator === "!");
}

function simplified(node: Expression, operands: readonly Term[]): Expression | undefined {
  const [first, second] = operands.map(constantOf);
  if (operands.length > 0 && operands.every(({ kind }) => kind === "literal")) {
    const value = constantValue(withOperands(node, operands));
    if (value !== undefined) return literal(node.type as IntType, value);
  }
  if (node.kind === "conditional") {
    if (first !== undefined) return operands[first === 0n ? 2 : 1];
    return operands[1] === operands[2] ? operands[1] : factored(operands[0], operands[1], operands[2]);
  }
  if (node.kind === "logical" && (first ?? second) !== undefined) {
    const other = operands[first === undefined ? 0 : 1];
    const settles = ((first ?? second) !== 0n) === (node.operator === "||");
    if (settles) return int(node.operator === "||" ? 1 : 0);
    return isBoolean(other) ? other : binary("!=", other, int(0));
  }
  if (node.kind === "binary") {
    if (second === 0n && ["+", "-", "|", "^", "<<", ">>"].includes(node.operator)) return operands[0];
    if (first === 0n && ["+", "|", "^"].includes(node.operator)) return operands[1];
  }
  return undefined;
}

/** `c ? r + k : r` as `r + (c ? k : 0)`. Z3 sees at once that two sums have the same parts, but not two nests of `?:`. */
function factored(condition: Term, yes: Term, no: Term): Expression | undefined {
  for (const arm of [yes, no]) {
    if (arm.kind !== "binary" || !["+", "-", "|", "^"].includes(arm.operator)) continue;
    const { operator, left } = arm;
    const [a, b] = [yes, no].map((term) => applied(term, operator, left));
    if (a && b) return binary(operator, left, conditional(condition, a, b));
  }
  return undefined;
}

/** The `k` for which a term is `left operator k`. */
function applied(term: Term, operator: string, left: Expression): Expression | undefined {
  if (term === left) return literal(term.type, 0);
  if (term.kind !== "binary" || term.left !== left) return undefined;
  if (term.operator === operator) return term.right;
  const opposite = ["+-", "-+"].includes(operator + term.operator) ? constantOf(term.right) : undefined;
  return opposite !== undefined && opposite > 0n ? literal(term.type, -opposite) : undefined;
}

/** Every distinct term in these, each before its operands. */
export function subterms(roots: readonly Term[]): Term[] {
  const found = new Set(roots);
  for (const term of found) for (const operand of operandsOf(term)) found.add(operand as Term);
  return [...found];
}

/** A condition without the `!`, `!= 0` and widening around it, and whether those negate it. */
export function atomOf(condition: Term): { readonly atom: Term; readonly negated: boolean } {
  const inner = (operand: Expression, negates: boolean): ReturnType<typeof atomOf> => {
    const { atom, negated } = atomOf(operand as Term);
    return { atom, negated: negated !== negates };
  };
  if (condition.kind === "unary" && condition.operator === "!") return inner(condition.operand, true);
  if (condition.kind === "convert") {
    const { type, operand } = condition;
    if (type.rank === 0 || type.bits >= (operand as Term).type.bits || isBoolean(operand)) return inner(operand, false);
  }
  if (condition.kind === "binary" && isBoolean(condition.left) && constantOf(condition.right) === 0n) {
    if (condition.operator === "==" || condition.operator === "!=") {
      return inner(condition.left, condition.operator === "==");
    }
  }
  return { atom: condition, negated: false };
}
