/** Constructors of calls to compiler builtins and to the C library. */
import { convert, demand, promote } from "./build.js";
import type { Builtin, Expression } from "./nodes.js";
import {
  BOOL,
  DOUBLE,
  FLOAT,
  INT,
  INT64,
  isBool,
  type PointerType,
  pointerTo,
  sameType,
  type Type,
  UINT,
  UINT16,
  UINT64,
  VOID,
} from "./types.js";

type Typing = (args: readonly Expression[], result: Type) => [Type, Expression[]];

const isWide = ({ type }: Expression): boolean => "bits" in type && type.bits > 32;
const asUnsigned = (arg: Expression): Expression => convert(isWide(arg) ? UINT64 : UINT, arg);
const asSigned = (arg: Expression): Expression => convert(isWide(arg) ? INT64 : INT, arg);

function pointer(arg: Expression, written = false): PointerType {
  demand(arg.type.kind === "pointer" && arg.type.to.kind !== "function", "the argument must point to an object");
  demand(!(written && arg.type.toConst), "the argument must not point to const");
  return arg.type;
}

function text(arg: Expression, written = false): Expression {
  const { to } = pointer(arg, written);
  demand(to.kind === "int" && to.name === "char", "the argument must point to char");
  return arg;
}

function integer(arg: Expression): Expression {
  demand(arg.type.kind === "int", "the argument must be an integer");
  return promote(arg);
}

const countUnsigned: Typing = ([arg]) => [INT, [asUnsigned(arg)]];
const countSigned: Typing = ([arg]) => [INT, [asSigned(arg)]];

const floating: Typing = (args) => {
  const type = sameType(args[0].type, FLOAT) ? FLOAT : DOUBLE;
  return [type, args.map((arg) => convert(type, arg))];
};

const overflow: Typing = ([left, right, result]) => {
  const { to } = pointer(result, true);
  demand(to.kind === "int" && !isBool(to) && !to.tag && to.name !== "char", "bad type for an overflow result");
  // Clang 14 cannot multiply 128-bit operands of mixed signs, and says so.
  demand(
    [left.type, right.type, to].every((type) => "bits" in type && type.bits <= 64),
    "operand wider than 64 bits",
  );
  return [BOOL, [integer(left), integer(right), result]];
};

const twoRegions =
  (type: Type): Typing =>
  ([first, second, count]) => {
    demand(sameType(pointer(first, type === VOID).to, pointer(second).to), "both pointers must have one type");
    return [type, [first, second, integer(count)]];
  };

const TYPINGS: Record<Builtin, Typing> = {
  popcount: countUnsigned,
  parity: countUnsigned,
  clz: countUnsigned,
  ctz: countUnsigned,
  clrsb: countSigned,
  ffs: countSigned,
  abs: ([arg]) => [asSigned(arg).type, [asSigned(arg)]],
  bswap: ([arg]) => {
    const value = "bits" in arg.type && arg.type.bits <= 16 ? convert(UINT16, arg) : asUnsigned(arg);
    return [value.type, [value]];
  },
  fabs: floating,
  copysign: floating,
  add_overflow: overflow,
  sub_overflow: overflow,
  mul_overflow: overflow,
  memcpy: twoRegions(VOID),
  memmove: twoRegions(VOID),
  memcmp: twoRegions(INT),
  memset: ([region, byte, count]) => [pointer(region, true) && VOID, [region, convert(INT, byte), integer(count)]],
  strlen: ([source]) => [INT, [text(source)]],
  strcpy: ([to, from]) => [VOID, [text(to, true), text(from)]],
  strcat: ([to, from]) => [VOID, [text(to, true), text(from)]],
  strcmp: ([first, second]) => [INT, [text(first), text(second)]],
  malloc: ([count], result) => [result, [integer(count)]],
  free: ([region]) => [pointer(region, true) && VOID, [region]],
  expect: ([value, likely]) => [INT, [convert(INT, value), convert(INT, likely)]],
  unreachable: () => [VOID, []],
  va_arg: (_, result) => [result, []],
};

/** `result` is for the two whose type does not follow from their arguments: `malloc` and `va_arg`. */
export function builtin(name: Builtin, given: readonly Expression[], result: Type = VOID): Expression {
  const [type, args] = TYPINGS[name](given, result);
  return { kind: "builtin", type, name, args };
}

export function malloc(element: Type, count: Expression): Expression {
  return builtin("malloc", [count], pointerTo(element));
}
