/** All that is known about one family of compilers. A new one is a new profile, with no branch anywhere else. */
export interface CompilerProfile {
  readonly family: string;
  /** Matches what `--version` prints. */
  readonly identifies: RegExp;
  /** Turn off warnings, which cost time in a batch. */
  readonly quietFlags: readonly string[];
  /** Make floating-point arithmetic round after every operation. */
  readonly exactFloatFlags: readonly string[];
  /** Flags that keep the meaning of every program. One of each group may be drawn at random. */
  readonly safeFlags: readonly (readonly string[])[];
  /** Names the place where the compiler crashed, if its output says that it did. */
  readonly crashSignature: (output: string) => string | undefined;
}
