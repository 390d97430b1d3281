/** Checks that updates give one result, with no overflow or rounding, however they are ordered and grouped. */
import type { Reducer } from "../../parallel/directives.js";
import { INT, maximum, type Scalar, type ScalarType } from "../../types.js";
import { discard } from "../discard.js";

/** A floating sum is counted in these parts of one. */
const PARTS = 8;

export class Tallies {
  /** For each target, the sum or the product of the magnitudes of its first value and of its operands so far. */
  private readonly totals = new Map<number, { readonly operator: Reducer; total: bigint }>();

  clear(): void {
    this.totals.clear();
  }

  forget(address: number): void {
    this.totals.delete(address);
  }

  /** Takes the value that a target has before an update, or before a reduction. */
  start(address: number, type: ScalarType, operator: Reducer, value: Scalar): void {
    if (this.totals.get(address)?.operator === operator) return;
    if ((operator === "&&" || operator === "||") && value !== 0n && value !== 1n) discard("neither true nor false");
    this.totals.set(address, { operator, total: operator === "*" ? 1n : 0n });
    this.add(address, type, value, type);
  }

  add(address: number, type: ScalarType, operand: Scalar, operandType: ScalarType): void {
    const tally = this.totals.get(address);
    const operator = tally?.operator;
    if (type.kind === "float" && operator !== "&&" && operator !== "||") {
      if (!Number.isFinite(operand) || Object.is(operand, -0)) discard("the result depends on the order");
    }
    if (!tally || (operator !== "+" && operator !== "*") || (wraps(type) && wraps(operandType))) return;
    const units = typeof operand === "number" && operator === "+" ? operand * PARTS : operand;
    if (typeof units === "number" && !Number.isInteger(units)) discard("rounding depends on the order");
    const size = BigInt(units < 0 ? -units : units);
    tally.total = operator === "+" ? tally.total + size : tally.total * (size || 1n);
    // A negative factor makes an unsigned partial product large, and a narrow one is multiplied as an `int`.
    const flips = operator === "*" && type.kind === "int" && !type.signed && units < 0;
    const mixes = wraps(type) && operandType.kind === "int" && (operator === "*" || operandType.bits <= type.bits);
    if (flips || mixes || tally.total > limitOf(type, operator)) discard("overflow or rounding in another order");
  }
}

/** Unsigned arithmetic is modular, so every order gives the same. */
function wraps(type: ScalarType): boolean {
  return type.kind === "int" && !type.signed && type.rank >= INT.rank;
}

/** Every integer up to this is exact in the type, so every partial sum or product is. A narrow sum wraps by conversion. */
function limitOf(type: ScalarType, operator: "+" | "*"): bigint {
  if (type.kind === "float") return 1n << (type.bits === 32 ? 24n : 53n);
  return operator === "+" && type.rank < INT.rank ? 1n << 30n : maximum(type);
}
