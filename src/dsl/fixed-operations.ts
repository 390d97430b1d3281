/** Arithmetic on mantissas. It is done in 64 bits, and the caller wraps the result to 32. */
import { UserError } from "../base/errors.js";
import { binary, convert, int, literal } from "../ir/build.js";
import type { Expression } from "../ir/nodes.js";
import { INT64, type IntType } from "../ir/types.js";
import { shifted } from "./integer-operations.js";

export interface Scaled {
  readonly mantissa: Expression;
  readonly exponent: number;
}

const widened = (node: Expression): Expression => ((node.type as IntType).bits < 64 ? convert(INT64, node) : node);

/** The mantissa for another exponent, rounded down. */
export function rescaled({ mantissa, exponent }: Scaled, to: number): Expression {
  if (to === exponent) return mantissa;
  if (to > exponent) return shifted(">>", widened(mantissa), int(Math.min(to - exponent, 63)));
  return exponent - to > 63 ? int(0) : shifted("<<", widened(mantissa), int(exponent - to));
}

/** Two integers that compare as the numbers do. A shift of 32 already puts one beyond the other's range. */
export function comparable(a: Scaled, b: Scaled): [Expression, Expression] {
  const raised = (x: Scaled, other: Scaled): Expression =>
    rescaled(x, x.exponent - Math.min(Math.max(x.exponent - other.exponent, 0), 32));
  return [raised(a, b), raised(b, a)];
}

export function product(a: Scaled, b: Scaled, to: number): Expression {
  const mantissa = binary("*", widened(a.mantissa), widened(b.mantissa));
  return rescaled({ mantissa, exponent: a.exponent + b.exponent }, to);
}

export function quotient(a: Scaled, b: Scaled, to: number): Expression {
  const shift = a.exponent - b.exponent - to;
  if (shift > 31) {
    throw new UserError(
      `a quotient of fixed(${a.exponent}) by fixed(${b.exponent}) needs an exponent of ${to + shift - 31} or more`,
    );
  }
  const times = ({ mantissa }: Scaled, power: number): Expression =>
    power > 0 ? binary("*", widened(mantissa), literal(INT64, 2 ** Math.min(power, 32))) : widened(mantissa);
  return binary("/", times(a, shift), times(b, -shift));
}
