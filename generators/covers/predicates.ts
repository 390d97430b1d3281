/** Conditions in a program's text, taken alone: whatever they read may have any value. */
import type { Solver } from "../../src/cover/solver/solver.js";
import { type Term, Terms } from "../../src/cover/terms.js";
import { BIT_OPERATIONS } from "../../src/ir/arithmetic.js";
import { variable } from "../../src/ir/build.js";
import { hasSideEffects } from "../../src/ir/interpret/operands.js";
import type { Expression } from "../../src/ir/nodes.js";
import { operandsOf, withOperands } from "../../src/ir/walk.js";

const ARITHMETIC: readonly Expression["kind"][] = ["literal", "unary", "binary", "logical", "conditional", "convert"];

export function isPredicate(condition: Expression): boolean {
  return condition.type.kind === "int" && !hasSideEffects(condition);
}

export class Predicates {
  private readonly terms = new Terms();
  private readonly unknowns = new Map<string, Expression>();

  constructor(private readonly solver: Solver) {}

  /** Whether it is proved that the predicates never hold together, which makes that combination a don't-care. */
  exclude(...predicates: readonly Expression[]): boolean {
    const conditions = predicates.map((predicate): Term => this.terms.of(this.abstracted(predicate)));
    return this.solver.glance({ conditions }) === "impossible";
  }

  private abstracted(node: Expression): Expression {
    const operands = operandsOf(node);
    const computes = ARITHMETIC.includes(node.kind) || (node.kind === "builtin" && node.name in BIT_OPERATIONS);
    if (computes && operands.every(({ type }) => type.kind === "int")) {
      return withOperands(
        node,
        operands.map((operand) => this.abstracted(operand)),
      );
    }
    const key = JSON.stringify(node);
    const unknown = this.unknowns.get(key) ?? variable({ name: `v${this.unknowns.size}`, type: node.type });
    this.unknowns.set(key, unknown);
    return unknown;
  }
}
