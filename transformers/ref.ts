import { messageOf, UserError } from "../src/base/errors.js";
import { failed, type Inferred, inferred, type Outcome, ok, type Precise } from "../src/core/transformer.js";
import { show } from "../src/core/values.js";

/** Not an `Error`, whose stack trace would cost more than the reference itself. */
class Discard {
  constructor(readonly reason: string) {}
}

/** Within a reference or a converter, says that the input is outside the domain. */
export function discard(reason = "discarded by the reference"): never {
  throw new Discard(reason);
}

/** Computes with a function in TypeScript. If it throws, that is a fault. */
export function refTransformer<Input, Output extends Precise | Promise<Precise>>(
  compute: (input: Input) => Output,
  name = "reference",
): Inferred<Input, Awaited<Output>> {
  if (typeof compute !== "function") throw new UserError(`a ${name} must be a plain function, not ${show(compute)}`);
  const batch = async (inputs: readonly Input[]): Promise<Outcome<Awaited<Output>>[]> => {
    const outcomes: Outcome<Awaited<Output>>[] = [];
    for (const input of inputs) {
      const started = performance.now();
      try {
        const answer = compute(copyOf(input));
        const value = answer instanceof Promise ? await answer : (answer as Awaited<Output>);
        outcomes.push(ok(value, { runSeconds: (performance.now() - started) / 1000 }));
      } catch (error) {
        outcomes.push(error instanceof Discard ? { kind: "discard", reason: error.reason } : failed(messageOf(error)));
      }
    }
    return outcomes;
  };
  return inferred({ name, prepare: () => batch });
}

/** A step of a `pipe` that changes the form of a value. */
export function converterTransformer<Input, Output extends Precise>(
  convert: (input: Input) => Output,
): Inferred<Input, Awaited<Output>> {
  return refTransformer(convert, "converter");
}

export function constantTransformer<Input, Output extends Precise>(value: Output): Inferred<Input, Output> {
  return inferred({ name: "constant", prepare: () => async (inputs) => inputs.map(() => ok(value)) });
}

/** A reference may sort or reverse its argument in place, and the other transformers must not see that. */
function copyOf<Value>(value: Value): Value {
  return Array.isArray(value) ? (value.map(copyOf) as Value) : value;
}
