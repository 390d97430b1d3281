import { createHash, randomInt } from "node:crypto";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

export function randomSeed(): bigint {
  return BigInt(randomInt(2 ** 47));
}

/** A seeded stream of choices. Neighbouring seeds, and different purposes of one seed, give unrelated streams. */
export class Random {
  private readonly source: RandomGenerator;

  constructor(seed: bigint | string, purpose = "") {
    const digest = createHash("sha256").update(`${purpose}:${seed}`).digest();
    this.source = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset)));
  }

  /** In [0, 1). */
  fraction(): number {
    return (this.source.next() >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  bits(count: number): bigint {
    if (count <= 32) return BigInt(this.below(2 ** count));
    return (this.bits(count - 32) << 32n) | this.bits(32);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** Undefined where every weight is zero. */
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T | undefined {
    const weights = items.map(weightOf);
    let left = this.fraction() * weights.reduce((total, weight) => total + weight, 0);
    return items.find((_, at) => {
      left -= weights[at];
      return left < 0;
    });
  }

  /** Runs one of the alternatives, each as often as its weight says. */
  oneOf<T>(...alternatives: readonly (readonly [weight: number, make: () => T])[]): T {
    return (this.weighted(alternatives, ([weight]) => weight) ?? alternatives[0])[1]();
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let at = result.length - 1; at > 0; at--) {
      const other = this.below(at + 1);
      [result[at], result[other]] = [result[other], result[at]];
    }
    return result;
  }
}
