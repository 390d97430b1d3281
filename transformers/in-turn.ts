import type { Fault, Outcome } from "../src/core/transformer.js";

/** What one process made of some inputs: the outcomes of the first few, and how it ended if that was not all. */
export interface Attempt<Output> {
  readonly outcomes: readonly Outcome<Output>[];
  readonly fault: Fault;
}

/** Each fault costs a process, so only so many are worth having. A time-out costs the whole time limit. */
const MOST_FAULTS = 200;

/** Gives inputs to one process until it fails, and the rest to another. */
export async function inTurn<Input, Output>(
  inputs: readonly Input[],
  attempt: (inputs: readonly Input[]) => Promise<Attempt<Output>>,
): Promise<Outcome<Output>[]> {
  let all: Outcome<Output>[] = [];
  for (let faults = 0; all.length < inputs.length && faults < MOST_FAULTS; ) {
    const { outcomes, fault } = await attempt(inputs.slice(all.length));
    // Only an input that ran first is blamed: an earlier one may have used up the time, or damaged the process.
    all = all.concat(outcomes.length > 0 ? outcomes : { kind: "fault", fault });
    if (outcomes.length === 0) faults += fault.kind === "timeout" ? MOST_FAULTS : 1;
  }
  return inputs.map((_, at) => all[at] ?? { kind: "discard", reason: "not run, after earlier faults" });
}
