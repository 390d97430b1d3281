import type { Fn } from "../src/dsl/fn.js";
import type { Trial, Values } from "../src/ir/trial.js";

/** Something that is computed by programs in the IR, whether they are interpreted or compiled. */
export interface Computation<Input, Output> {
  /** One trial for each input. Trials that share a `program` object share its build, in later batches too. */
  readonly trials: (inputs: readonly Input[]) => readonly Trial[];
  /** The result, from what each run of the trial gave. */
  readonly read: (outputs: readonly Values[]) => Output;
}

/** A campaign's computation: each input is a whole program with its own inputs. */
export const wholePrograms: Computation<Trial, readonly Values[]> = {
  trials: (trials) => trials,
  read: (outputs) => outputs,
};

export function isComputation<Input, Output>(
  subject: Computation<Input, Output> | Fn<Input, Output>,
): subject is Computation<Input, Output> {
  return typeof (subject as Partial<Computation<Input, Output>> | undefined)?.trials === "function";
}
