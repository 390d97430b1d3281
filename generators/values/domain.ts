import { Arbitrary, type Random, Stream, Value } from "fast-check";
import { Gen, type Series } from "./gen.js";

/** The values of a scalar type within a range. */
export interface Domain<Item> {
  readonly contains: (value: Item) => boolean;
  /** Values at which code often goes wrong. Those outside the range are ignored. */
  readonly edges: readonly Item[];
  /** Ways to draw a value, each as likely as an edge. One that is outside the range is drawn again. */
  readonly draws: readonly ((random: Random) => Item)[];
  /** The simplest first. Each is strictly simpler, so shrinking ends. */
  readonly simpler: (value: Item) => Iterable<Item>;
  readonly series: Series<Item>;
}

export function genOfDomain<Item>(domain: Domain<Item>): Gen<Item> {
  return new Gen(new DomainArbitrary(domain), domain.series);
}

class DomainArbitrary<Item> extends Arbitrary<Item> {
  private readonly draws: Domain<Item>["draws"];

  constructor(private readonly domain: Domain<Item>) {
    super();
    const edges = domain.edges.filter(domain.contains);
    this.draws = [(random) => pick(random, edges), ...domain.draws];
  }

  generate(random: Random): Value<Item> {
    for (;;) {
      const value = pick(random, this.draws)(random);
      if (this.domain.contains(value)) return new Value(value, undefined);
    }
  }

  canShrinkWithoutContext(_: unknown): _ is Item {
    return false;
  }

  shrink(value: Item): Stream<Value<Item>> {
    const simpler = [...this.domain.simpler(value)].filter(this.domain.contains);
    return Stream.of(...simpler.map((item) => new Value(item, undefined)));
  }
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.nextInt(0, items.length - 1)];
}
