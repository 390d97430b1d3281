import type { Property, Result } from "../src/core/property.js";
import { about, every, fails, faultIn } from "./verdict.js";

/** The results are lists of one length, and the property holds at each position. */
export function elemWise<Input, Element>(property: Property<Input, Element>): Property<Input, readonly Element[]> {
  return (results, context) => {
    const fault = faultIn(results);
    if (fault) return fault;
    const [first] = results;
    const other = results.find(({ value }) => value.length !== first.value.length);
    if (other) {
      return fails(
        `the length is ${other.value.length} from ${other.transformer}, and ${first.value.length} from ${first.transformer}`,
      );
    }
    return every(first.value.keys(), (at) => {
      const elements = mapValues(results, (list) => list[at]);
      return about(`at [${at}]`, property(elements, context));
    });
  };
}

/** The results are lists of numbers, and the property holds of their sums. An empty list sums to 0. */
export function sumWise<Input, Element extends number | bigint>(
  property: Property<Input, Element>,
): Property<Input, readonly Element[]> {
  return (results, context) => {
    const fault = faultIn(results);
    if (fault) return fault;
    const zero = results.some(({ value }) => typeof value[0] === "bigint") ? 0n : 0;
    // `+` adds two bigints as it does two numbers, which TypeScript cannot say of a union.
    const add = (total: Element, item: Element) => ((total as number) + (item as number)) as Element;
    const sums = mapValues(results, (list) => list.reduce(add, zero as Element));
    return about("of the sums", property(sums, context));
  };
}

function mapValues<From, To>(results: readonly Result<From>[], change: (value: From) => To): Result<To>[] {
  return results.map(({ transformer, value, metrics }) => ({ kind: "ok", transformer, metrics, value: change(value) }));
}
