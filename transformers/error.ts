import { type Fault, failed, type Outcome, ok, type Transformer } from "../src/core/transformer.js";
import { show } from "../src/core/values.js";

/**
 * Expects a transformer to fail, and gives the kind of its fault. A value is then the fault, and so is a failure whose
 * message does not match.
 */
export function errorTransformer<Input, Output>(
  failing: Transformer<Input, Output>,
  message?: RegExp,
): Transformer<Input, Fault["kind"]> {
  const inverted = (outcome: Outcome<Output>): Outcome<Fault["kind"]> => {
    if (outcome.kind === "discard") return outcome;
    if (outcome.kind === "ok") return failed(`was to fail, but gave ${show(outcome.value)}`);
    const { kind, signature, output } = outcome.fault;
    if (!message || `${signature}\n${output}`.search(message) >= 0) return ok(kind);
    return failed(`was to fail with ${message}, but failed with: ${signature}`, output);
  };
  return {
    name: `error of ${failing.name}`,
    input: failing.input,
    prepare: async (context) => {
      const batch = await failing.prepare(context);
      return async (inputs) => (await batch(inputs)).map(inverted);
    },
  };
}
