import { boolean } from "fast-check";
import { UserError } from "../../src/base/errors.js";
import { boundsOf, nameOfShape, type ScalarShape, type Shape } from "../../src/core/type.js";
import { show } from "../../src/core/values.js";
import { fromScalar, INT32 } from "../../src/dsl/types.js";
import { genOfDomain } from "./domain.js";
import { floats } from "./floats.js";
import { Gen } from "./gen.js";
import { integers } from "./integers.js";

/** Both ends are included. */
export interface Range {
  readonly min?: number | bigint;
  readonly max?: number | bigint;
}

export function scalarGen(shape: ScalarShape, range: Range = {}): Gen<unknown> {
  if (shape.kind === "bool") return new Gen(boolean(), () => [false, true].map((value) => [value, 0]));
  const complain = (problem: string): never => {
    throw new UserError(`${nameOfShape(shape)}(${show(range)}): ${problem}`);
  };
  if (!isRange(range)) complain("give a range such as { min: 0, max: 9 }");
  const gen = shape.kind === "float" ? floatsIn(shape, range) : mantissasIn(shape, range);
  return gen ?? complain("the range holds no value of the type");
}

function isRange(range: Range): boolean {
  const isBound = (bound: unknown): boolean =>
    bound === undefined || typeof bound === "bigint" || (typeof bound === "number" && !Number.isNaN(bound));
  return (
    typeof range === "object" &&
    Object.entries(range).every(([key, bound]) => (key === "min" || key === "max") && isBound(bound))
  );
}

function floatsIn({ bits }: Shape<"float">, { min, max }: Range): Gen<number> | undefined {
  if (min === undefined && max === undefined) return genOfDomain(floats(bits));
  const domain = floats(bits, [Number(min ?? Number.NEGATIVE_INFINITY), Number(max ?? Number.POSITIVE_INFINITY)]);
  return domain.edges.some(domain.contains) ? genOfDomain(domain) : undefined;
}

function mantissasIn(shape: Shape<"int" | "fixed">, range: Range): Gen<unknown> | undefined {
  const [least, greatest] = boundsOf(shape.kind === "int" ? shape : INT32);
  const mantissa = (bound: number | bigint, round: (value: number) => number): number | bigint =>
    shape.kind === "int" && typeof bound === "bigint"
      ? bound
      : round(Number(bound) / 2 ** (shape.kind === "fixed" ? shape.exponent : 0));
  const low = range.min === undefined ? least : mantissa(range.min, Math.ceil);
  const high = range.max === undefined ? greatest : mantissa(range.max, Math.floor);
  if (low > high || low > greatest || high < least) return undefined;
  const domain = integers(low < least ? least : BigInt(low), high > greatest ? greatest : BigInt(high));
  return genOfDomain(domain).map((value) => fromScalar(shape, value));
}
