/** Lists every value up to a depth, in the manner of SmallCheck. */
import { UserError } from "../../src/base/errors.js";
import type { Series } from "./gen.js";

const MOST_VALUES = 1_000_000;

type Entries<Item> = ReturnType<Series<Item>>;

export function demandFew(count: number): void {
  if (count <= MOST_VALUES) return;
  throw new UserError(`an exhaustive generator would have over ${MOST_VALUES} values. Give it a smaller depth.`);
}

/** Every way to take one value from each part. It is as deep as the deepest of them, and at least `floor`. */
export function product<Item>(parts: readonly Entries<Item>[], floor = 0): Entries<Item[]> {
  demandFew(parts.reduce((count, part) => count * part.length, 1));
  return parts.reduce<Entries<Item[]>>(
    (rows, part) => rows.flatMap(([row, a]) => part.map(([item, b]) => [[...row, item], Math.max(a, b)] as const)),
    [[[], floor]],
  );
}

export function concatenated<Part, Item>(parts: readonly Part[], expand: (part: Part) => Entries<Item>): Entries<Item> {
  let count = 0;
  return parts.flatMap((part) => {
    const entries = expand(part);
    count += entries.length;
    demandFew(count);
    return entries;
  });
}
