import { type Batch, type Fault, type Outcome, POSTPONED } from "../src/core/transformer.js";

/** What one process made of some inputs: the outcomes of the first few, and how it ended if that was not all. */
export interface Attempt<Output> {
  readonly outcomes: readonly Outcome<Output>[];
  readonly fault: Fault;
}

/**
 * Gives inputs to one process until it fails, and the rest to another. Each fault costs a process, or a whole time
 * limit, and most often fails the case. So the inputs after it are postponed, and ever more faults are allowed if they
 * come back.
 */
export function inTurn<Input, Output>(
  attempt: (inputs: readonly Input[]) => Promise<Attempt<Output>>,
): Batch<Input, Output> {
  let allowed = 1;
  return async (inputs) => {
    let all: Outcome<Output>[] = [];
    for (let faults = 0; all.length < inputs.length && faults < allowed; ) {
      const { outcomes, fault } = await attempt(inputs.slice(all.length));
      // Only an input that ran first is blamed: an earlier one may have used up the time, or damaged the process.
      all = all.concat(outcomes.length > 0 ? outcomes : { kind: "fault", fault });
      if (outcomes.length === 0) faults++;
    }
    if (all.length < inputs.length) allowed *= 2;
    return inputs.map((_, at) => all[at] ?? { kind: "discard", reason: POSTPONED });
  };
}
