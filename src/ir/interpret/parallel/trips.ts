/** OpenMP counts a loop's iterations beforehand, in the type of its index, and leaves an overflow there unspecified. */
import { fits } from "../../arithmetic.js";
import type { Expression } from "../../nodes.js";
import type { Header } from "../../parallel/nest.js";
import { type IntType, maximum } from "../../types.js";
import { discard } from "../discard.js";
import { compileExpression } from "../expressions.js";
import type { Scope } from "../scope.js";
import { type Code, Pointer } from "../values.js";

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** An integer's value, or a pointer's position in elements. */
export function compilePosition(node: Expression, scope: Scope): Code<bigint> {
  const code = compileExpression(node, scope);
  const size = node.type.kind === "pointer" ? scope.state.layout.sizeOf(node.type.to) : 1;
  return (frame) => {
    const value = code(frame);
    if (value instanceof Pointer) return BigInt((value.address - value.start) / size);
    return typeof value === "bigint" ? value : discard("null pointer");
  };
}

export function compileTrips(header: Header, scope: Scope): Code<bigint> {
  const { index, test, sign } = header;
  const parts = [header.first, header.bound, header.stride].map((part) => compilePosition(part, scope));
  return (frame) => {
    const [first, bound, stride] = parts.map((part) => part(frame));
    const step = sign * stride;
    const direction = step > 0n ? 1n : -1n;
    const distance = direction * (bound - first) + (test === "<=" || test === ">=" ? 1n : 0n);
    const isAway = test === "!=" ? distance < 0n : step > 0n !== test.startsWith("<");
    if (step === 0n || isAway) discard("a loop steps away from its bound");
    const trips = distance > 0n ? (distance - 1n) / magnitude(step) + 1n : 0n;
    const { type } = index;
    if (type.kind !== "int") return trips;
    const values = [first, bound, first + trips * step];
    const past = type.signed || step > 0n ? bound + step + direction : 0n;
    const isCountable =
      values.every((value) => fits(type, value) && fits(header.bound.type as IntType, value)) &&
      fits(type, past) &&
      magnitude(distance) + magnitude(step) < maximum(type);
    return isCountable ? trips : discard("overflow in the count of iterations");
  };
}
