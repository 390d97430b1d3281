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
  /** Its runtime passes input and output between processes, through the functions of `<stdio.h>`. */
  readonly hasOwnStdio?: boolean;
  /** What a program printed, without what its runtime adds. */
  readonly withoutNoise?: (stdout: Buffer) => Buffer;
  /** Absent where the passes of the optimiser cannot be turned off. */
  readonly schedule?: (trace: Trace, sourceBytes: number) => Promise<Schedule | undefined>;
}

/** One run of a pass that the compiler can do without. */
export interface PassRun {
  readonly name: string;
  /** The operations that first appear in what it wrote. Absent unless it is known to have changed something. */
  readonly made?: readonly string[];
}

/** The optional passes that one program goes through, in order. */
export interface Schedule {
  readonly runs: readonly PassRun[];
  /** Flags that let only so many of them run. */
  readonly stopAfter: (count: number) => string[];
  /** The operations that are new after so many runs, in the words of the compiler's own intermediate language. */
  readonly madeBy: (count: number) => Promise<readonly string[]>;
  /** Flags that may turn off the last of so many runs in any program, the best known first. */
  readonly cures: (count: number) => string[][];
}

/** Builds the program with further flags. Gives what the compiler printed, even if it then failed. */
export type Trace = (flags: readonly string[]) => Promise<string>;
