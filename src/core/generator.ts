export interface Sample<Input> {
  readonly value: Input;
  /** Simpler inputs, the simplest first. */
  readonly shrink?: () => Iterable<Sample<Input>>;
}

/** A source of inputs. What it yields is a pure function of the seed. */
export interface Generator<Input> {
  /** Awaited before `samples` is called. */
  readonly prepare?: () => Promise<void>;
  /** At most `count` samples, unless it is exhaustive. */
  samples(seed: bigint, count: number): Iterable<Sample<Input>>;
  /** It yields a fixed set of inputs, all of which are run, whatever the number of iterations. */
  readonly exhaustive?: boolean;
}
