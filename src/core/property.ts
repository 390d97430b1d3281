import type { Options, Outcome } from "./transformer.js";

/** What one transformer made of an input that none discarded. */
export type Result<Output> = Exclude<Outcome<Output>, { kind: "discard" }> & { readonly transformer: string };

export interface Verdict {
  readonly holds: boolean;
  /** Why it does not hold. */
  readonly reason?: string;
}

/** A relation among the results for one input. It sees faults too. */
export type Property<Input, Output> = (
  results: readonly Result<Output>[],
  context: { readonly input: Input; readonly options: Options },
) => Verdict | boolean;
