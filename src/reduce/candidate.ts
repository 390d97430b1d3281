/** The gate that every proposal passes: only a valid program with a defined result becomes a candidate. */
import { Interpreter, runsOf, trialOf } from "../ir/interpret/interpreter.js";
import { InvalidProgram } from "../ir/nodes.js";
import type { Trial } from "../ir/trial.js";
import { applyEdits, type Edit } from "./edit.js";
import { type Size, sizeOf } from "./size.js";
import { withoutUnused } from "./unused.js";

export interface Candidate {
  readonly trial: Trial;
  readonly size: Size;
  readonly edits: readonly Edit[];
}

/** With `sweep`, what the edits leave unused goes too. An input that becomes undefined is dropped. */
export function candidateOf(from: Trial, edits: readonly Edit[], sweep: boolean): Candidate | undefined {
  const steps = Math.max(...runsOf(from).map((run) => (run.kind === "ok" ? run.steps : 0)));
  try {
    const edited = applyEdits(from, edits);
    const { program, inputs } = sweep ? withoutUnused(edited) : edited;
    const interpreter = new Interpreter(program, { stepLimit: 2 * steps + 300 });
    const trial = trialOf(
      program,
      inputs.map((input) => [input, interpreter.run(input)]),
    );
    return trial.inputs.length > 0 ? { trial, edits, size: sizeOf(trial) } : undefined;
  } catch (error) {
    if (error instanceof InvalidProgram) return undefined;
    throw error;
  }
}
