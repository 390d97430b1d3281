import { variable } from "../../ir/build.js";
import type { Expression, Program } from "../../ir/nodes.js";
import { printExpression } from "../../ir/print/expressions.js";
import { Names } from "../../ir/print/names.js";
import { operandsOf, withOperands } from "../../ir/walk.js";
import type { Term } from "../terms.js";

const MOST_NODES = 60;

/** A term as C. It shares its parts, and so may be vast as text: below some depth, they are written as `…`. */
export function termText(term: Term, program: Program): string {
  let depth = 0;
  for (let level: readonly Expression[] = [term], nodes = 1; level.length > 0 && nodes <= MOST_NODES; depth++) {
    level = level.flatMap(operandsOf);
    nodes += level.length;
  }
  const cut = (node: Expression, left: number): Expression => {
    const operands = operandsOf(node);
    if (operands.length === 0 || operands.every((operand) => operandsOf(operand).length === 0)) return node;
    if (left === 0) return variable({ name: "…", type: node.type });
    return withOperands(
      node,
      operands.map((operand) => cut(operand, left - 1)),
    );
  };
  return printExpression(cut(term, depth - 1), new Names(program));
}
