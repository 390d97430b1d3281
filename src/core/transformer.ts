/** Measurements of one result, such as `compileSeconds`. */
export type Metrics = Readonly<Record<string, number>>;

export interface Fault {
  /** The first three happen in the build, `signal` and `timeout` in the run, and `error` anywhere else. */
  readonly kind: "crash" | "rejected" | "compile-timeout" | "signal" | "timeout" | "error";
  /** One line that is the same wherever the same thing goes wrong. */
  readonly signature: string;
  /** What the failing process printed. */
  readonly output: string;
}

export type Outcome<Output> =
  | { readonly kind: "ok"; readonly value: Output; readonly metrics: Metrics }
  /** The input is outside the domain, for example because it leads to undefined behaviour. */
  | { readonly kind: "discard"; readonly reason: string }
  | { readonly kind: "fault"; readonly fault: Fault };

/** The settings of a run, which transformers and properties can read. */
export interface Options {
  readonly seed: bigint;
  readonly iterations: number;
}

export interface Context {
  readonly options: Options;
  /** A folder for this run of the case, removed after it. */
  readonly scratch: string;
  readonly signal?: AbortSignal;
}

/** Gives one outcome for each input, in order. */
export type Batch<Input, Output> = (inputs: readonly Input[]) => Promise<Outcome<Output>[]>;

/** A way to compute. It is prepared once for a case, and then runs batches. */
export interface Transformer<Input, Output> {
  readonly name: string;
  readonly prepare: (context: Context) => Batch<Input, Output> | Promise<Batch<Input, Output>>;
}

export function ok<Output>(value: Output, metrics: Metrics = {}): Outcome<Output> {
  return { kind: "ok", value, metrics };
}
