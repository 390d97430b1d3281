import { BIT_OPERATIONS, type Fail, fits, wrap } from "../arithmetic.js";
import type { BitBuiltin, Builtin, Expression } from "../nodes.js";
import { type IntType, type PointerType, sameType, type Type } from "../types.js";
import { pointee } from "./pointers.js";
import type { State } from "./state.js";
import type { Pointer, Value } from "./values.js";

type Implementation = (node: Expression<"builtin">, state: State, fail: Fail) => (args: Value[]) => Value;

const MOST_ELEMENTS = 1n << 20n;

const elementOf = (pointer: Expression): Type => (pointer.type as PointerType).to;

const bits: Implementation = ({ name, args }, _, fail) => {
  const compute = BIT_OPERATIONS[name as BitBuiltin];
  return ([value]) => compute(value as bigint, args[0].type as IntType, fail);
};

const overflow =
  (exact: (a: bigint, b: bigint) => bigint): Implementation =>
  ({ args }, state, fail) => {
    const type = elementOf(args[2]) as IntType;
    return ([a, b, result]) => {
      const value = exact(a as bigint, b as bigint);
      state.store(state.access(pointee(result, fail), type.bits >> 3, true), type, wrap(type, value));
      return fits(type, value) ? 0n : 1n;
    };
  };

function byteCount(state: State, element: Type, count: Value, fail: Fail): number {
  if ((count as bigint) < 0n || (count as bigint) > MOST_ELEMENTS) fail("out of bounds");
  state.step(Number(count) >> 3);
  return Number(count) * state.layout.sizeOf(element);
}

/** C11 7.24.1: even with a length of zero, a pointer must point to an object. */
function region(state: State, pointer: Value, size: number, writes: boolean, fail: Fail): number {
  const place = pointee(pointer, fail);
  if (place.address + Math.max(size, 1) > place.end) fail("out of bounds");
  return state.access(place, size, writes);
}

const copy: Implementation =
  ({ name, args }, state, fail) =>
  ([to, from, count]) => {
    const size = byteCount(state, elementOf(args[0]), count, fail);
    const source = region(state, from, size, false, fail);
    const destination = region(state, to, size, true, fail);
    if (name === "memcpy" && Math.abs(destination - source) < size) fail("memcpy of overlapping objects");
    state.memory.copy(destination, source, size);
    return undefined;
  };

/** The bytes before the terminating zero. */
function textAt(state: State, pointer: Value, fail: Fail): Uint8Array {
  const start = pointee(pointer, fail);
  const bytes: number[] = [];
  for (;;) {
    const byte = state.memory.loadByte(region(state, start.at(start.address + bytes.length), 1, false, fail));
    if (byte === 0) return Uint8Array.from(bytes);
    bytes.push(byte);
  }
}

const copyText: Implementation =
  ({ name }, state, fail) =>
  ([to, from]) => {
    const kept = name === "strcat" ? textAt(state, to, fail).length : 0;
    const size = textAt(state, from, fail).length + 1;
    const [destination, source] = [region(state, to, kept + size, true, fail), (from as Pointer).address];
    if (source < destination + kept + size && destination < source + size) fail("memcpy of overlapping objects");
    state.memory.copy(destination + kept, source, size);
    return undefined;
  };

const IMPLEMENTATIONS: Record<Builtin, Implementation> = {
  popcount: bits,
  parity: bits,
  clz: bits,
  ctz: bits,
  clrsb: bits,
  ffs: bits,
  bswap: bits,
  abs: bits,
  fabs: () => (args) => Math.abs(args[0] as number),
  copysign: (_, __, fail) => (args) => {
    const [magnitude, sign] = args as number[];
    if (Number.isNaN(sign)) fail("bits of a NaN");
    return sign < 0 || Object.is(sign, -0) ? -Math.abs(magnitude) : Math.abs(magnitude);
  },
  add_overflow: overflow((a, b) => a + b),
  sub_overflow: overflow((a, b) => a - b),
  mul_overflow: overflow((a, b) => a * b),
  memcpy: copy,
  memmove: copy,
  memset:
    ({ args }, state, fail) =>
    ([to, value, count]) => {
      const element = elementOf(args[0]);
      const byte = Number(BigInt.asUintN(8, value as bigint));
      if (byte !== 0 && !state.layout.isTransparent(element)) fail("access through another type");
      const size = byteCount(state, element, count, fail);
      state.memory.fill(region(state, to, size, true, fail), size, byte);
      return undefined;
    },
  memcmp:
    ({ args }, state, fail) =>
    ([first, second, count]) => {
      if (!state.layout.isTransparent(elementOf(args[0]))) fail("comparison of padding");
      const size = byteCount(state, elementOf(args[0]), count, fail);
      const [a, b] = [first, second].map((pointer) => region(state, pointer, size, false, fail));
      let order = 0;
      for (let at = 0; at < size; at++) {
        const difference = state.memory.loadByte(a + at) - state.memory.loadByte(b + at);
        order ||= Math.sign(difference);
      }
      return BigInt(order);
    },
  strlen: (_, state, fail) => (args) => BigInt(textAt(state, args[0], fail).length),
  strcpy: copyText,
  strcat: copyText,
  strcmp: (_, state, fail) => (args) =>
    BigInt(Buffer.compare(textAt(state, args[0], fail), textAt(state, args[1], fail))),
  malloc: (node, state, fail) => (args) => {
    const size = byteCount(state, elementOf(node), args[0], fail) || fail("malloc of nothing");
    const pointer = state.memory.allocate("heap", size, elementOf(node));
    state.heap.push(pointer.allocation);
    return pointer;
  },
  free: (_, state, fail) => (args) => {
    if (args[0] === null) return undefined;
    const pointer = args[0] as Pointer;
    if (pointer.allocation.storage !== "heap" || pointer.address !== pointer.allocation.base) fail("invalid free");
    state.access(pointer, pointer.end - pointer.start, true);
    pointer.allocation.alive = false;
    return undefined;
  },
  expect: () => (args) => args[0],
  unreachable: (_, __, fail) => () => fail("unreachable code reached"),
  va_arg: (node, state, fail) => () => {
    // The list is logged as a byte outside memory, so that two fetches in one expression clash.
    state.log.note(-state.varargs.length, 1, true);
    const next = state.varargs.at(-1)?.shift();
    return next && sameType(next.type, node.type) ? next.value : fail("va_arg of the wrong type");
  },
};

export function implement(node: Expression<"builtin">, state: State, fail: Fail): (args: Value[]) => Value {
  return IMPLEMENTATIONS[node.name](node, state, fail);
}
