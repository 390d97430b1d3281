import { range } from "../../src/base/lists.js";
import { type Domain, pick } from "./domain.js";
import { demandFew } from "./series.js";

/** The integers from `min` to `max`. They shrink toward the one that is nearest to 0. */
export function integers(min: bigint, max: bigint): Domain<bigint> {
  const contains = (value: bigint): boolean => value >= min && value <= max;
  const origin = min > 0n ? min : max < 0n ? max : 0n;
  const powers = range((max > -min ? max : -min).toString(2).length).map((power) => 1n << BigInt(power));
  const nearPowers = powers.flatMap((power) => [power - 1n, power, power + 1n]).flatMap((value) => [value, -value]);
  return {
    contains,
    edges: [min, min + 1n, -1n, 0n, 1n, 2n, max - 1n, max],
    draws: [
      (random) => pick(random, nearPowers),
      (random) => random.nextBigInt(min, max),
      (random) => {
        const limit = pick(random, powers);
        return origin + random.nextBigInt(min < origin ? -limit : 0n, max > origin ? limit : 0n);
      },
    ],
    simpler: (value) => [...towards(origin, value), ...(value < 0n && origin === 0n ? [-value] : [])],
    series: (depth) => {
      const reach = Math.min(depth, Number(max - origin > origin - min ? max - origin : origin - min));
      demandFew(reach);
      return range(reach + 1).flatMap((distance) =>
        [...new Set([origin + BigInt(distance), origin - BigInt(distance)])]
          .filter(contains)
          .map((value) => [value, distance] as const),
      );
    },
  };
}

/** The origin, the point half-way from there to the value, and so on up to the value's neighbour. */
export function* towards(origin: bigint, value: bigint): Iterable<bigint> {
  for (let step = value - origin; step !== 0n; step /= 2n) yield value - step;
}
