import { UserError } from "../src/base/errors.js";
import { show } from "../src/core/values.js";

/** Two numbers are near if they are within any one of these. */
export interface Tolerance {
  readonly absolute?: number;
  /** As a fraction of the larger magnitude. */
  readonly relative?: number;
  /** Steps from one float32 to the next, after both are rounded to float32. */
  readonly ulps32?: number;
  /** Steps from one float64 to the next. */
  readonly ulps64?: number;
}

const KINDS = ["absolute", "relative", "ulps32", "ulps64"];

export function validTolerance(tolerance: Tolerance): Tolerance {
  const entries = Object.entries(tolerance ?? {});
  if (entries.length > 0 && entries.every(([kind, bound]) => KINDS.includes(kind) && bound >= 0)) return tolerance;
  throw new UserError(`${show(tolerance)} is no tolerance. Give one or more of ${KINDS.join(", ")}, each 0 or more.`);
}

/** A NaN is near only a NaN, and an infinity only itself. The two zeros are equal. */
export function isWithin({ absolute = 0, relative = 0, ulps32, ulps64 }: Tolerance, a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  const isNear = (distance: number): boolean =>
    distance <= absolute || distance <= relative * Math.max(Math.abs(Number(a)), Math.abs(Number(b)));
  if (typeof a === "bigint" && typeof b === "bigint") return isNear(Math.abs(Number(a - b)));
  if (typeof a !== "number" || typeof b !== "number" || !Number.isFinite(a) || !Number.isFinite(b)) return false;
  return (
    isNear(Math.abs(a - b)) ||
    (ulps32 !== undefined && stepsBetween(a, b, 32) <= ulps32) ||
    (ulps64 !== undefined && stepsBetween(a, b, 64) <= ulps64)
  );
}

function stepsBetween(a: number, b: number, bits: 32 | 64): number {
  if (bits === 32 && !Number.isFinite(Math.fround(a) - Math.fround(b))) return Number.POSITIVE_INFINITY;
  // Floats of one sign are ordered as their bit patterns are.
  const rank = (value: number): bigint => {
    if (value < 0) return -rank(-value);
    return bits === 32
      ? BigInt(new Uint32Array(Float32Array.of(Math.abs(value)).buffer)[0])
      : new BigUint64Array(Float64Array.of(Math.abs(value)).buffer)[0];
  };
  return Math.abs(Number(rank(a) - rank(b)));
}
