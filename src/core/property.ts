import type { Fault, Metrics, Options } from "./transformer.js";

/** What one transformer made of an input that none discarded. To read the value or metrics of a fault fails the case. */
export type Result<Output> = { readonly transformer: string } & (
  | { readonly kind: "ok"; readonly value: Output; readonly metrics: Metrics }
  | { readonly kind: "fault"; readonly fault: Fault; readonly value: never; readonly metrics: never }
);

export interface Verdict {
  readonly holds: boolean;
  /** Why it does not hold. */
  readonly reason?: string;
  /** The relation was not put to the test, so `not` keeps this verdict. If it holds, the input counts as discarded. */
  readonly untested?: boolean;
}

export interface PropertyContext<Input> {
  readonly input: Input;
  readonly options: Options;
}

/** A relation among the results for one input. It sees faults too. */
export type Property<Input, Output> = (
  results: readonly Result<Output>[],
  context: PropertyContext<Input>,
) => Verdict | boolean;

export function faultResult(transformer: string, fault: Fault): Result<never> {
  const absent = {
    get(): never {
      throw new Error(`${transformer}: ${fault.signature}`);
    },
  };
  const result = { kind: "fault", fault, transformer } as Result<never>;
  return Object.defineProperties(result, { value: absent, metrics: absent });
}
