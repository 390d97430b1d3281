import { type Arbitrary, Random, type Value } from "fast-check";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { UserError } from "../../src/base/errors.js";
import { Random as Choices } from "../../src/base/random.js";
import type { Generator, Sample } from "../../src/core/generator.js";

/** @internal Every value up to a depth, each with the least depth that has it. */
export type Series<Item> = (depth: number) => (readonly [value: Item, depth: number])[];

/** One in this many of fast-check's own choices goes to an end of its range. */
const BIAS = 3;
const MOST_REFUSALS = 10_000;

/** Random values that shrink. */
export class Gen<Item> implements Generator<Item> {
  /** @internal */
  constructor(
    /** @internal */ readonly arbitrary: Arbitrary<Item>,
    /** @internal */ readonly series: Series<Item>,
  ) {}

  *samples(seed: bigint, count: number): Iterable<Sample<Item>> {
    const random = new Random(xoroshiro128plus(new Choices(seed, "values").below(2 ** 31)));
    for (let drawn = 0; drawn < count; drawn++) yield this.sampleOf(this.arbitrary.generate(random, BIAS));
  }

  map<Other>(change: (value: Item) => Other): Gen<Other> {
    return new Gen(this.arbitrary.map(change), (depth) => this.series(depth).map(([value, at]) => [change(value), at]));
  }

  filter(keep: (value: Item) => boolean): Gen<Item> {
    // fast-check would draw for ever.
    let refusals = 0;
    const counted = (value: Item): boolean => {
      refusals = keep(value) ? 0 : refusals + 1;
      if (refusals < MOST_REFUSALS) return refusals === 0;
      refusals = 0;
      throw new UserError(`a filter refused ${MOST_REFUSALS} values in a row. Generate the wanted ones directly.`);
    };
    return new Gen(this.arbitrary.filter(counted), (depth) => this.series(depth).filter(([value]) => keep(value)));
  }

  private sampleOf({ value, context }: Value<Item>): Sample<Item> {
    return { value, shrink: () => this.arbitrary.shrink(value, context).map((simpler) => this.sampleOf(simpler)) };
  }
}
