import { firstDifference } from "../src/base/difference.js";
import type { Result, Verdict } from "../src/core/property.js";

/** Every transformer gives the first one's value, bit for bit, except that all NaNs are alike. */
export function strictEquality(results: readonly Result<unknown>[]): Verdict {
  const [first] = results;
  for (const result of results) {
    if (result.kind === "fault") return { holds: false, reason: `${result.transformer}: ${result.fault.signature}` };
    if (first.kind === "ok" && result !== first && firstDifference(first.value, result.value)) {
      return { holds: false, reason: `${result.transformer} differs from ${first.transformer}` };
    }
  }
  return { holds: true };
}
