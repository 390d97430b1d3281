import type { Random } from "fast-check";
import { range } from "../../src/base/lists.js";
import { type Domain, pick } from "./domain.js";
import { towards } from "./integers.js";
import { demandFew } from "./series.js";

const FORMATS = {
  32: { round: Math.fround, precision: 24, largestExponent: 127 },
  64: { round: Number, precision: 53, largestExponent: 1023 },
};

/** Where a conversion to an integer type, or from one, changes its behaviour. */
const NOTABLE_POWERS = [7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64, 127];

/** The floats from `min` to `max`, of which there must be one; with no bounds, NaN and the infinities too. */
export function floats(bits: 32 | 64, bounds?: readonly [min: number, max: number]): Domain<number> {
  const { round, precision, largestExponent } = FORMATS[bits];
  const ulp = 2 ** (1 - precision);
  const largest = (2 - ulp) * 2 ** largestExponent;
  const leastNormal = 2 ** (1 - largestExponent);
  const [min, max] = [Math.max(bounds?.[0] ?? -largest, -largest), Math.min(bounds?.[1] ?? largest, largest)];
  const contains = (value: number): boolean => !bounds || (value >= min && value <= max);

  const around = (value: number): number[] => [value * (1 - ulp / 2), value, value * (1 + ulp)];
  const bothSigns = (values: number[]): number[] => values.flatMap((value) => [round(value), -round(value)]);
  const signed = (random: Random, value: number): number => round(random.nextBoolean() ? value : -value);
  const scaled = (random: Random, low: number, high: number): number =>
    signed(random, (1 + random.nextDouble()) * 2 ** random.nextInt(low, high));
  const nearPowers = bothSigns([-1, 0, ...NOTABLE_POWERS].flatMap((power) => around(2 ** power)));
  const ends = [min, max].flatMap((end) => around(round(end)).map(round));
  const origin = [0, ...ends.toSorted((a, b) => Math.abs(a) - Math.abs(b))].find(contains) as number;
  const inRange = (random: Random): number => {
    const fraction = random.nextDouble();
    return round(min * (1 - fraction) + max * fraction);
  };

  return {
    contains,
    edges: [
      ...bothSigns([0, 0, 1, leastNormal, leastNormal * ulp, Number.POSITIVE_INFINITY]),
      ...[Number.NaN, Number.NaN, origin],
      ...(bounds ? ends : [min, max]),
    ],
    draws: [
      (random) => pick(random, nearPowers),
      (random) => signed(random, random.nextInt(0, 2 ** random.nextInt(2, 10)) / 2),
      (random) => scaled(random, -8, random.nextBoolean() ? 8 : 66),
      bounds ? inRange : (random) => scaled(random, 2 - largestExponent - precision, largestExponent),
    ],
    simpler: (value) => [origin, ...candidatesFor(value)].map(round).filter((candidate) => isSimpler(candidate, value)),
    series: (depth) => {
      demandFew((2 * depth + 1) ** 2);
      const steps = range(2 * depth + 1).map((at) => (at % 2 ? (at + 1) / 2 : 0 - at / 2));
      const odd = steps.filter((step) => step % 2 !== 0);
      const entries = odd.flatMap((significand) =>
        steps.map((power) => [significand * 2 ** power, Math.max(Math.abs(significand), Math.abs(power))] as const),
      );
      return [[0, 0] as const, ...entries].filter(
        ([value]) => contains(value) && Number.isFinite(value) && round(value) === value,
      );
    },
  };
}

function candidatesFor(value: number): number[] {
  if (!Number.isFinite(value)) return [1, -1, Number.POSITIVE_INFINITY];
  const whole = Math.trunc(value);
  const fraction = value - whole;
  const places = fractionBits(value);
  const fewerPlaces = [1, 2, 4, places >> 1, places - 1].map((kept) => 2 ** Math.min(kept, 1023));
  return [
    ...[1, -value, whole, whole + Math.sign(value), Math.trunc(Math.sqrt(Math.abs(value))) * Math.sign(value)],
    ...fewerPlaces.flatMap((scale) => [Math.floor(value * scale) / scale, Math.ceil(value * scale) / scale]),
    ...[...towards(0n, BigInt(whole))].slice(0, 64).map((smaller) => Number(smaller) + fraction),
  ];
}

/** Finite before infinite, then fewer binary places, then smaller, then positive. */
function isSimpler(a: number, b: number): boolean {
  if (!Number.isFinite(b)) return Number.isFinite(a) || (a === Number.POSITIVE_INFINITY && a !== b);
  if (!Number.isFinite(a)) return false;
  const order = fractionBits(a) - fractionBits(b) || Math.abs(a) - Math.abs(b);
  return order === 0 ? 1 / a > 0 && 1 / b < 0 : order < 0;
}

function fractionBits(value: number): number {
  return value.toString(2).split(".")[1]?.length ?? 0;
}
