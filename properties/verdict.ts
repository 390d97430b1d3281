import { UserError } from "../src/base/errors.js";
import type { Result, Verdict } from "../src/core/property.js";
import { show } from "../src/core/values.js";

export const HOLDS: Verdict = { holds: true };

export function fails(reason: string): Verdict {
  return { holds: false, reason };
}

export function verdictOf(answer: Verdict | boolean): Verdict {
  if (typeof answer === "boolean") return { holds: answer };
  if (typeof answer?.holds === "boolean") return answer;
  throw new UserError(`a property must return true, false or { holds, reason }, but one returned ${show(answer)}`);
}

/** The verdict on results among which is a fault, for a property that needs all their values. */
export function faultIn(results: readonly Result<unknown>[]): Verdict | undefined {
  const result = results.find((candidate) => candidate.kind === "fault");
  return result && { holds: false, reason: `${result.transformer}: ${result.fault.signature}`, untested: true };
}

/** The first verdict that fails. Failing that, the whole is untested only if every part is. */
export function every<Part>(parts: Iterable<Part>, judge: (part: Part) => Verdict | boolean): Verdict {
  let whole: Verdict | undefined;
  for (const part of parts) {
    const verdict = verdictOf(judge(part));
    if (!verdict.holds) return verdict;
    if (!whole || whole.untested) whole = verdict;
  }
  return whole ?? HOLDS;
}

/** Says, in a verdict that fails, which part of the results it is about. */
export function about(part: string, answer: Verdict | boolean): Verdict {
  const verdict = verdictOf(answer);
  return verdict.holds ? verdict : { ...verdict, reason: `${part}: ${verdict.reason ?? "the property is false"}` };
}
