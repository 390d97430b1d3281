import { UserError } from "../src/base/errors.js";
import type { Property } from "../src/core/property.js";
import { about, every } from "./verdict.js";

export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, at) => items.slice(at + 1).map((second): [Item, Item] => [first, second]));
}

/** The property holds of the first transformer and each other one. */
export function base<Input, Output>(property: Property<Input, Output>): Property<Input, Output> {
  return onPairs(property, ([first, ...rest]) => rest.map((other) => [first, other]));
}

/** The property holds of every two transformers, taken in their order. */
export function total<Input, Output>(property: Property<Input, Output>): Property<Input, Output> {
  return onPairs(property, pairsOf);
}

function onPairs<Input, Output>(property: Property<Input, Output>, choose: typeof pairsOf): Property<Input, Output> {
  return (results, context) => {
    if (results.length < 2) throw new UserError("base and total need two transformers or more");
    return every(choose(results), ([a, b]) =>
      about(`${a.transformer} against ${b.transformer}`, property([a, b], context)),
    );
  };
}
