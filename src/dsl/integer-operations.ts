/** Integer operations as C that has no undefined behaviour on the inputs that pass its guards. */
import { binary, conditional, convert, int, literal, logical, unary } from "../ir/build.js";
import type { Expression } from "../ir/nodes.js";
import { INT, type IntType, maximum, minimum, promoted, UINT, withSign } from "../ir/types.js";
import { bind, guard } from "./trace.js";

type Operator = "+" | "-" | "*";

const typeOf = (node: Expression): IntType => node.type as IntType;

/** The operand in a type whose arithmetic wraps. */
function unsigned(node: Expression): Expression {
  return convert(withSign(promoted(typeOf(node)), false), node);
}

export function wrapping(operator: Operator, a: Expression, b: Expression): Expression {
  const { bits, signed } = typeOf(a);
  // Narrow operands promote to int, which holds every result but the product of two uint16s.
  const fitsInt = bits < 32 && !(operator === "*" && bits === 16 && !signed);
  return convert(a.type, fitsInt ? binary(operator, a, b) : binary(operator, unsigned(a), unsigned(b)));
}

export function exact(operator: Operator, a: Expression, b: Expression): Expression {
  const type = typeOf(a);
  if (type.signed && type.bits >= INT.bits) return binary(operator, a, b);
  const result = bind(wrapping(operator, a, b));
  const largest = literal(type, maximum(type));
  const unsignedFits = {
    "+": () => binary(">=", result, a),
    "-": () => binary(">=", a, b),
    "*": () => binary("<=", a, binary("/", largest, conditional(b, b, int(1)))),
  };
  guard(type.signed ? binary("==", result, binary(operator, a, b)) : unsignedFits[operator](), "overflow");
  return result;
}

export function negated(a: Expression): Expression {
  return convert(a.type, unary("-", typeOf(a).bits < 32 ? a : unsigned(a)));
}

export function divided(operator: "/" | "%", a: Expression, b: Expression): Expression {
  const type = typeOf(a);
  if (type.signed && type.bits < INT.bits) {
    guard(logical("||", binary("!=", a, literal(type, minimum(type))), binary("!=", b, int(-1))), "signed overflow");
  }
  return convert(type, binary(operator, a, b));
}

export function shifted(operator: "<<" | ">>", a: Expression, count: Expression): Expression {
  const { bits } = typeOf(a);
  // The interpreter knows only the width of the promoted type.
  if (bits < UINT.bits) guard(binary("<", count, int(bits)), "shift count out of range");
  return convert(a.type, binary(operator, operator === "<<" ? unsigned(a) : a, count));
}
