/** What C demands of the operands of an operation, as conditions. */
import { binary, convert, int, literal, logical } from "../../ir/build.js";
import type { Expression } from "../../ir/nodes.js";
import { INT64, INT128, type IntType, maximum, minimum, withSign } from "../../ir/types.js";
import { isBoolean, OutOfReach, type Term } from "../terms.js";

export type Requirement = readonly [condition: Expression, reason: string];
type Interval = readonly [low: bigint, high: bigint];

const OVERFLOW = "signed overflow";

/** The operands must be terms. Each condition has a value wherever those before it hold. */
export function requirementsOf(node: Expression): Requirement[] {
  const type = node.type as IntType;
  const notLeast = (operand: Expression): Expression => binary("!=", operand, literal(type, minimum(type)));
  const negation = (operand: Expression): Requirement[] =>
    type.signed && boundsOf(operand)[0] === minimum(type) ? [[notLeast(operand), OVERFLOW]] : [];
  if (node.kind === "unary") return node.operator === "-" ? negation(node.operand) : [];
  if (node.kind === "builtin") {
    if (node.name === "abs") return negation(node.args[0]);
    return node.name === "clz" || node.name === "ctz" ? [[node.args[0], "bit count of zero"]] : [];
  }
  if (node.kind !== "binary") return [];
  const { operator, left, right } = node;
  switch (operator) {
    case "+":
    case "-":
    case "*":
      return type.signed && !within(exactBounds(node), type) ? [[staysInRange(node), OVERFLOW]] : [];
    case "/":
    case "%":
      return [
        [right, "division by zero"],
        ...negation(left).map(([safe]): Requirement => [logical("||", safe, binary("!=", right, int(-1))), OVERFLOW]),
      ];
    case "<<":
    case ">>": {
      const count = convert(withSign(right.type as IntType, false), right);
      const inRange: Requirement = [binary("<", count, int(type.bits)), "shift count out of range"];
      if (operator === ">>" || !type.signed) return [inRange];
      // C11 6.5.7: a signed left operand must not be negative, and the result must fit.
      return [
        inRange,
        [binary(">=", left, int(0)), "left shift of a negative value"],
        [binary("<=", left, binary(">>", literal(type, maximum(type)), right)), OVERFLOW],
      ];
    }
    default:
      return [];
  }
}

function staysInRange({ type, operator, left, right }: Expression<"binary">): Expression {
  const narrow = type as IntType;
  if (operator === "*") {
    if (narrow.bits > 64) throw new OutOfReach("a signed product of 128 bits");
    const wide = narrow.bits > 32 ? INT128 : INT64;
    const product = binary("*", convert(wide, left), convert(wide, right));
    return binary("==", product, convert(narrow, product));
  }
  // Adding what is negative must lower the wrapped result, and subtracting it must raise it.
  const unsigned = withSign(narrow, false);
  const wrapped = convert(narrow, binary(operator, convert(unsigned, left), convert(unsigned, right)));
  return binary("==", binary("<", right, int(0)), binary(operator === "+" ? "<" : ">", wrapped, left));
}

function within([low, high]: Interval, type: IntType): boolean {
  return low >= minimum(type) && high <= maximum(type);
}

const bounds = new WeakMap<Expression, Interval>();

/** Arithmetic on promoted operands seldom can overflow, and a rough interval spares the solver the proof. */
function boundsOf(term: Expression): Interval {
  let interval = bounds.get(term);
  if (!interval) {
    const { type } = term as Term;
    const exact = exactBounds(term);
    interval = within(exact, type) ? exact : [minimum(type), maximum(type)];
    bounds.set(term, interval);
  }
  return interval;
}

function exactBounds(term: Expression): Interval {
  const { type } = term as Term;
  if (term.kind === "literal") return [BigInt(term.value), BigInt(term.value)];
  if (isBoolean(term)) return [0n, 1n];
  if (term.kind === "convert") return boundsOf(term.operand);
  if (term.kind === "conditional") return hull([...boundsOf(term.consequent), ...boundsOf(term.alternative)]);
  if (term.kind === "binary") {
    const [[a, b], [c, d]] = [boundsOf(term.left), boundsOf(term.right)];
    if (term.operator === "+") return [a + c, b + d];
    if (term.operator === "-") return [a - d, b - c];
    if (term.operator === "*") return hull([a * c, a * d, b * c, b * d]);
    if (term.operator === "&" && c >= 0n) return [0n, d];
    if (term.operator === ">>") return hull([a, b, 0n]);
  }
  return [minimum(type), maximum(type)];
}

function hull(values: readonly bigint[]): Interval {
  const sorted = values.toSorted((a, b) => Number(a - b));
  return [sorted[0], sorted[sorted.length - 1]];
}
