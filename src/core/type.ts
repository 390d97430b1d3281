/** The types of the values that go into and come out of a function under test. */

declare const C_TYPE: unique symbol;
declare const VALUE: unique symbol;

/** A plain number fits any of these types, but none of them fits another. */
interface Of<Name> {
  readonly [C_TYPE]?: Name;
}

export type Int8 = number & Of<"int8">;
export type Int16 = number & Of<"int16">;
export type Int32 = number & Of<"int32">;
export type Int64 = bigint & Of<"int64">;
export type Int128 = bigint & Of<"int128">;
export type Uint8 = number & Of<"uint8">;
export type Uint16 = number & Of<"uint16">;
export type Uint32 = number & Of<"uint32">;
export type Uint64 = bigint & Of<"uint64">;
export type Uint128 = bigint & Of<"uint128">;
export type Float32 = number & Of<"float32">;
export type Float64 = number & Of<"float64">;
export type Fixed = number & Of<"fixed">;

export type Integer = Int8 | Int16 | Int32 | Int64 | Int128 | Uint8 | Uint16 | Uint32 | Uint64 | Uint128;
export type Float = Float32 | Float64;

interface Shapes {
  bool: object;
  int: { bits: 8 | 16 | 32 | 64 | 128; signed: boolean };
  float: { bits: 32 | 64 };
  /** A signed mantissa of 32 bits, times 2 to this power. */
  fixed: { exponent: number };
  tuple: { items: readonly Shape[] };
  vector: { element: Shape; capacity: number };
}

/** A type, as data. */
export type Shape<Kind extends keyof Shapes = keyof Shapes> = {
  [K in Kind]: { readonly kind: K } & Readonly<Shapes[K]>;
}[Kind];

export type ScalarShape = Shape<"bool" | "int" | "float" | "fixed">;

/** A type whose values are `Value`s in TypeScript. */
export interface Type<Value> {
  readonly shape: Shape;
  readonly [VALUE]?: Value;
}

/** A type as it is written: an array of types stands for their tuple. */
export type TypeLike = Type<unknown> | readonly TypeLike[];

export type ValueOf<T> =
  T extends Type<infer Value>
    ? Value
    : readonly TypeLike[] extends T
      ? unknown[]
      : { -readonly [K in keyof T]: ValueOf<T[K]> };

/** What a function takes, as one tuple, and what it gives. */
export interface Signature<Args, Result> {
  readonly input: Type<Args>;
  readonly output: Type<Result>;
}

export const DEFAULT_CAPACITY = 256;

export function nameOfShape(shape: Shape): string {
  switch (shape.kind) {
    case "bool":
      return "bool";
    case "int":
      return `${shape.signed ? "" : "u"}int${shape.bits}`;
    case "float":
      return `float${shape.bits}`;
    case "fixed":
      return `fixed(${shape.exponent})`;
    case "tuple":
      return `[${shape.items.map(nameOfShape).join(", ")}]`;
    case "vector":
      return `vector(${nameOfShape(shape.element)}, ${shape.capacity})`;
  }
}

export function boundsOf({ bits, signed }: Shape<"int">): [least: bigint, greatest: bigint] {
  const size = 1n << BigInt(bits);
  return signed ? [-size / 2n, size / 2n - 1n] : [0n, size - 1n];
}

/** Whether TypeScript sees two types as one: they may differ in capacities and exponents. */
export function alike(a: Shape, b: Shape): boolean {
  if (a.kind === "vector") return b.kind === "vector" && alike(a.element, b.element);
  if (a.kind !== "tuple") return a.kind === "fixed" ? b.kind === "fixed" : nameOfShape(a) === nameOfShape(b);
  return (
    b.kind === "tuple" && a.items.length === b.items.length && a.items.every((item, at) => alike(item, b.items[at]))
  );
}
