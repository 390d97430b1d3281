/** The scalar types. Each but `bool` is also a function from a range to a generator. */
import type * as core from "../../src/core/type.js";
import { BOOL, fixedShape } from "../../src/dsl/types.js";
import type { Gen } from "./gen.js";
import { type Range, scalarGen } from "./scalars.js";

export interface NumberType<Value> extends core.Type<Value> {
  (range?: Range): Gen<Value>;
}

function numberType<Value>(shape: core.ScalarShape): NumberType<Value> {
  return Object.assign((range?: Range) => scalarGen(shape, range) as Gen<Value>, { shape });
}

export const bool: core.Type<boolean> = { shape: BOOL };
export const int8 = numberType<core.Int8>({ kind: "int", bits: 8, signed: true });
export const int16 = numberType<core.Int16>({ kind: "int", bits: 16, signed: true });
export const int32 = numberType<core.Int32>({ kind: "int", bits: 32, signed: true });
export const int64 = numberType<core.Int64>({ kind: "int", bits: 64, signed: true });
export const int128 = numberType<core.Int128>({ kind: "int", bits: 128, signed: true });
export const uint8 = numberType<core.Uint8>({ kind: "int", bits: 8, signed: false });
export const uint16 = numberType<core.Uint16>({ kind: "int", bits: 16, signed: false });
export const uint32 = numberType<core.Uint32>({ kind: "int", bits: 32, signed: false });
export const uint64 = numberType<core.Uint64>({ kind: "int", bits: 64, signed: false });
export const uint128 = numberType<core.Uint128>({ kind: "int", bits: 128, signed: false });
export const float32 = numberType<core.Float32>({ kind: "float", bits: 32 });
export const float64 = numberType<core.Float64>({ kind: "float", bits: 64 });

/** A signed mantissa of 32 bits, times 2 to the exponent. */
export function fixed(exponent: number): NumberType<core.Fixed> {
  return numberType(fixedShape(exponent));
}
