/** Rounding in plain arithmetic, so that the code needs no maths library. Each keeps the sign of a zero. */
import { binary, conditional, convert, literal, logical, unary } from "../ir/build.js";
import type { Expression } from "../ir/nodes.js";
import { type FloatType, INT, INT64 } from "../ir/types.js";
import { bind } from "./trace.js";

const like = (x: Expression, value: number): Expression => literal(x.type as FloatType, value);

export function magnitude(x: Expression): Expression {
  // Adding 0 turns -0 into 0.
  return conditional(binary("<", x, like(x, 0)), unary("-", x), binary("+", x, like(x, 0)));
}

export function truncated(x: Expression): Expression {
  // From this magnitude on, every float is a whole number.
  const [limit, integer] = (x.type as FloatType).bits === 32 ? [2 ** 23, INT] : [2 ** 52, INT64];
  const isSmall = logical("&&", binary(">", x, like(x, -limit)), binary("<", x, like(x, limit)));
  const whole = bind(conditional(isSmall, convert(x.type, convert(integer, x)), x));
  return bind(conditional(binary("==", whole, like(x, 0)), binary("*", x, like(x, 0)), whole));
}

export function roundedDown(x: Expression): Expression {
  const whole = truncated(x);
  return conditional(binary(">", whole, x), binary("-", whole, like(x, 1)), whole);
}

export function roundedUp(x: Expression): Expression {
  const whole = truncated(x);
  return conditional(binary("<", whole, x), binary("+", whole, like(x, 1)), whole);
}

/** Halves go away from zero. Adding 0.5 first would be wrong for the float just below 0.5. */
export function rounded(x: Expression): Expression {
  const whole = truncated(x);
  const rest = bind(binary("-", x, whole));
  const unlessUp = conditional(binary("<=", rest, like(x, -0.5)), binary("-", whole, like(x, 1)), whole);
  return conditional(binary(">=", rest, like(x, 0.5)), binary("+", whole, like(x, 1)), unlessUp);
}
