import { UserError } from "../src/base/errors.js";
import type { Transformer } from "../src/core/transformer.js";
import type { Fixed, Float64, Type } from "../src/core/type.js";
import { type Fn, fn } from "../src/dsl/fn.js";
import type { FixedExpr, FloatExpr } from "../src/dsl/scalars.js";
import { fixedShape } from "../src/dsl/types.js";
import { compilerTransformer } from "./compiler.js";

type Each<Exponents, Item> = { -readonly [K in keyof Exponents]: Item };

export interface FixedPointOptions<Exponents> {
  /** The exponent of each argument. */
  readonly args: Exponents;
  /** The exponent of the result. */
  readonly result: number;
  /** How the function is computed; by default, by `compilerTransformer`. */
  readonly via?: <Args, Result>(f: Fn<Args, Result>) => Transformer<Args, Result>;
}

const FLOAT64: Type<Float64> = { shape: { kind: "float", bits: 64 } };

/** Runs a fixed-point function on floats of either width. An argument that its mantissa cannot hold is discarded. */
export function fixedPointTransformer<const Exponents extends readonly number[]>(
  body: (...args: Each<Exponents, FixedExpr>) => FixedExpr,
  { args, result, via = compilerTransformer }: FixedPointOptions<Exponents>,
): Transformer<Each<Exponents, number>, number> {
  if (!Array.isArray(args) || args.length < body.length) {
    throw new UserError(
      "fixedPointTransformer needs an exponent for each argument, as in { args: [-8, -8], result: -10 }",
    );
  }
  const fixed = (exponent: number): Type<Fixed> => ({ shape: fixedShape(exponent) });
  const onFloats = fn(
    args.map(() => FLOAT64),
    (...floats: FloatExpr<Float64>[]) => {
      const operands = floats.map((float, at) => float.to(fixed(args[at])));
      return body(...(operands as Each<Exponents, FixedExpr>))
        .to(fixed(result))
        .to(FLOAT64);
    },
  );
  // It states no types, because a float32 suits it as well as a float64 does.
  const { name, prepare } = via(onFloats as Fn<unknown, number>);
  return { name: `fixed point, ${name}`, prepare };
}
