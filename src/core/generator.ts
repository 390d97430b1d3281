export interface Sample<Input> {
  readonly value: Input;
  /** Simpler inputs, the simplest first. */
  readonly shrink?: () => Iterable<Sample<Input>>;
}

/** A source of inputs. What it yields is a pure function of the seed. */
export interface Generator<Input> {
  /** At most `count` samples. */
  samples(seed: bigint, count: number): Iterable<Sample<Input>>;
}
