import type { Property, Verdict } from "../src/core/property.js";
import { every, fails, HOLDS, verdictOf } from "./verdict.js";

type Several<Item> = [Item, ...Item[]];

/** Takes its types from the case, so that `strictEquality`, which suits any, does not hide them from a sibling. */
type InCase<Input, Output> = Property<NoInfer<Input>, NoInfer<Output>>;

/** Stops at the first property that fails. */
export function and<Input, Output>(...properties: Several<InCase<Input, Output>>): Property<Input, Output>;
export function and<Input, Output>(...properties: Several<Property<Input, Output>>): Property<Input, Output>;
export function and<Input, Output>(...properties: Several<Property<Input, Output>>): Property<Input, Output> {
  return (results, context) => every(properties, (property) => property(results, context));
}

/** Stops at the first property that holds. */
export function or<Input, Output>(...properties: Several<InCase<Input, Output>>): Property<Input, Output>;
export function or<Input, Output>(...properties: Several<Property<Input, Output>>): Property<Input, Output>;
export function or<Input, Output>(...properties: Several<Property<Input, Output>>): Property<Input, Output> {
  return (results, context) => {
    const verdicts: Verdict[] = [];
    for (const property of properties) {
      const verdict = verdictOf(property(results, context));
      if (verdict.holds && !verdict.untested) return verdict;
      verdicts.push(verdict);
    }
    const reasons = verdicts.flatMap(({ reason }) => reason ?? []);
    const reason = ["no alternative holds", ...new Set(reasons)].join("; ");
    const untested = verdicts.some((verdict) => verdict.untested);
    return verdicts.find(({ holds }) => holds) ?? { holds: false, reason, untested };
  };
}

/** A comparison that failed for a fault stays failed: a crash is no proof that two values differ. */
export function not<Input, Output>(property: Property<Input, Output>): Property<Input, Output> {
  return (results, context) => {
    const verdict = verdictOf(property(results, context));
    if (verdict.untested) return verdict;
    return verdict.holds ? fails("a property holds that should not") : HOLDS;
  };
}

/** Where the premise is false, the input counts as discarded, so a case cannot pass on such inputs alone. */
export function imply<Input, Output>(
  premise: InCase<Input, Output>,
  conclusion: InCase<Input, Output>,
): Property<Input, Output>;
export function imply<Input, Output>(
  premise: Property<Input, Output>,
  conclusion: Property<Input, Output>,
): Property<Input, Output>;
export function imply<Input, Output>(
  premise: Property<Input, Output>,
  conclusion: Property<Input, Output>,
): Property<Input, Output> {
  return (results, context) => {
    const verdict = verdictOf(premise(results, context));
    if (verdict.untested) return verdict;
    return verdict.holds ? conclusion(results, context) : { holds: true, untested: true };
  };
}
