/** C's types and integer arithmetic, stated apart from the interpreter's. */
import { FLOATS, INTEGERS, type IntegerRow } from "../numbers.js";

/** In the order of the usual arithmetic conversions. `char` and `long` are left out, since they depend on the target. */
export const C_INTEGERS = {
  "signed char": INTEGERS.int8,
  "unsigned char": INTEGERS.uint8,
  short: INTEGERS.int16,
  "unsigned short": INTEGERS.uint16,
  int: INTEGERS.int32,
  unsigned: INTEGERS.uint32,
  "long long": INTEGERS.int64,
  "unsigned long long": INTEGERS.uint64,
};

export const C_FLOATS = { float: FLOATS.float32, double: FLOATS.float64 };

/** C11 6.3.1.8: of two of these types, the later one wins, and nothing is narrower than `int`. */
export function commonType(...operands: IntegerRow[]): IntegerRow {
  return Object.values(C_INTEGERS).findLast((row) => row === INTEGERS.int32 || operands.includes(row)) as IntegerRow;
}

export const ARITHMETIC = {
  "+": (a: bigint, b: bigint) => a + b,
  "-": (a: bigint, b: bigint) => a - b,
  "*": (a: bigint, b: bigint) => a * b,
  "/": (a: bigint, b: bigint) => a / b,
  "%": (a: bigint, b: bigint) => a % b,
  "&": (a: bigint, b: bigint) => a & b,
  "|": (a: bigint, b: bigint) => a | b,
  "^": (a: bigint, b: bigint) => a ^ b,
  "<<": (a: bigint, b: bigint) => a << b,
  ">>": (a: bigint, b: bigint) => a >> b,
};

export const OPERATORS = {
  ...ARITHMETIC,
  "<": (a: bigint, b: bigint) => BigInt(a < b),
  ">=": (a: bigint, b: bigint) => BigInt(a >= b),
  "==": (a: bigint, b: bigint) => BigInt(a === b),
  "&&": (a: bigint, b: bigint) => BigInt(a !== 0n && b !== 0n),
};

export function isShift(operator: string): boolean {
  return operator === "<<" || operator === ">>";
}

/** The result of an operation that is done in this type; undefined where C leaves it so. */
export function computed(
  operator: string,
  a: bigint,
  b: bigint,
  { bits, signed, wrap }: IntegerRow,
): bigint | undefined {
  const [left, right] = [a, b].map((operand) => BigInt(wrap(operand)));
  const overflows = (value: bigint): boolean => signed && BigInt(wrap(value)) !== value;
  if (isShift(operator) && (b < 0n || b >= bits || (operator === "<<" && left < 0n))) return undefined;
  if ((operator === "/" || operator === "%") && (right === 0n || overflows(left / right))) return undefined;
  const exact = OPERATORS[operator as keyof typeof OPERATORS](left, right);
  return overflows(exact) ? undefined : BigInt(wrap(exact));
}

/** A constant of type `long long`, or `unsigned long long` if it needs that. */
export function literal(value: bigint): string {
  if (value === -(2n ** 63n)) return `(${value + 1n}ll - 1)`;
  return value >= 2n ** 63n ? `${value}ull` : `${value}ll`;
}

/** Distinct values of a type, near zero, near the sign bit and at the ends. */
export function edgesOf({ bits, wrap }: IntegerRow): bigint[] {
  const top = 1n << BigInt(bits - 1);
  return [0n, 1n, 3n, top / 2n, top - 1n, top, -7n, -1n].map((value) => BigInt(wrap(value)));
}
