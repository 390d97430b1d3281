import * as fc from "fast-check";
import { UserError } from "../../src/base/errors.js";
import { range } from "../../src/base/lists.js";
import type { Generator } from "../../src/core/generator.js";
import type { Shape, Type } from "../../src/core/type.js";
import { show } from "../../src/core/values.js";
import { MOST_ELEMENTS } from "../../src/dsl/types.js";
import { Gen } from "./gen.js";
import { scalarGen } from "./scalars.js";
import { concatenated, product } from "./series.js";

/** An arbitrary of fast-check, from any copy of that package. */
interface Arbitrary<Item> {
  generate(random: never, bias: never): { readonly value: Item };
}

/** Where values come from. A type stands for all its values. */
export type Source<Item> = Gen<Item> | Type<Item> | Arbitrary<Item>;

export function genOf<Item>(source: Source<Item>): Gen<Item> {
  if (source instanceof Gen) return source;
  const { shape, generate } = (source ?? {}) as Partial<Type<Item> & Arbitrary<Item>>;
  if (shape) return derived(shape) as Gen<Item>;
  if (!generate) {
    throw new UserError(`${show(source)} is no random generator. Write one such as tuple(int32, float32({ min: 0 })).`);
  }
  return new Gen(source as fc.Arbitrary<Item>, () => {
    throw new UserError("a fast-check arbitrary cannot list its values, so it cannot be made exhaustive");
  });
}

export function derived(shape: Shape): Gen<unknown> {
  if (shape.kind === "tuple") return tuple(...shape.items.map(derived));
  return shape.kind === "vector" ? vectorOf({ max: shape.capacity }, derived(shape.element)) : scalarGen(shape);
}

export function tuple<Items extends unknown[]>(...sources: { [K in keyof Items]: Source<Items[K]> }): Gen<Items> {
  const gens = sources.map(genOf);
  return new Gen(fc.tuple(...gens.map(({ arbitrary }) => arbitrary)), (depth) =>
    product(gens.map(({ series }) => series(depth))),
  ) as Gen<Items>;
}

/** Vectors of exactly this length, or of any length in a range. */
export function vectorOf<Item>(
  length: number | { readonly min?: number; readonly max: number },
  source: Source<Item>,
): Gen<Item[]> {
  const { min = 0, max } = typeof length === "object" ? length : { min: length, max: length };
  if (!(Number.isInteger(min) && Number.isInteger(max) && min >= 0 && min <= max && max <= MOST_ELEMENTS)) {
    throw new UserError(`vectorOf takes a length or { min, max }, from 0 to ${MOST_ELEMENTS}, not ${show(length)}`);
  }
  const { arbitrary, series } = genOf(source);
  return new Gen(fc.array(arbitrary, { minLength: min, maxLength: max, size: "max" }), (depth) => {
    const items = series(depth);
    return concatenated(range(Math.min(max - min, depth) + 1), (extra) =>
      product(new Array(min + extra).fill(items), extra),
    );
  });
}

/** One of these values. They shrink toward the first. */
export function elements<Item>(first: Item, ...rest: Item[]): Gen<Item> {
  const items = [first, ...rest];
  const positions = fc.nat(items.length - 1);
  return new Gen(
    positions.map((at) => items[at]),
    () => items.map((item) => [item, 0]),
  );
}

/** A pair whose second part is drawn from a source that depends on the first, such as an index within a vector. */
export function dependent<First, Second>(
  source: Source<First>,
  next: (first: First) => Source<Second>,
): Gen<[First, Second]> {
  const pairs = (first: First) => genOf(next(first)).map((second): [First, Second] => [first, second]);
  const { arbitrary, series } = genOf(source);
  return new Gen(
    arbitrary.chain((first) => pairs(first).arbitrary),
    (depth) =>
      concatenated(series(depth), ([first, a]) =>
        pairs(first)
          .series(depth)
          .map(([pair, b]) => [pair, Math.max(a, b)]),
      ),
  );
}

/** Every value up to a depth, the shallowest first, whatever the number of iterations. */
export function exhaustive<Item>(depth: number, source: Source<Item>): Generator<Item> {
  if (!Number.isSafeInteger(depth) || depth < 0) {
    throw new UserError(`exhaustive takes a depth of 0 or more first, not ${show(depth)}`);
  }
  const { series } = genOf(source);
  return {
    exhaustive: true,
    samples: () =>
      series(depth)
        .toSorted(([, a], [, b]) => a - b)
        .map(([value]) => ({ value })),
  };
}
