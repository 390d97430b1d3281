import { joinWords } from "../base/words.js";
import type { RegressionTest } from "./regression-test.js";

/** Text, by its path in the suite. */
export type Files = Readonly<Record<string, string>>;

/** What a suite's common files need of each test. It is kept with the suite, for exports from other workspaces. */
export interface Listing {
  readonly name: string;
  /** What `cc` is: a C compiler, or DVM's driver. */
  readonly tool: "cc" | "dvm";
  readonly cc: readonly string[];
  readonly runUnder: readonly string[];
  /** The test's lines in the common files, by file. */
  readonly lines: Files;
}

export interface Format {
  /** Why the format cannot express a test, if it cannot. */
  readonly refusal?: (test: RegressionTest) => string | undefined;
  readonly files: (test: RegressionTest) => Files;
  readonly lines?: (test: RegressionTest) => Files;
  /** The oldest listing comes first. */
  readonly commonFiles: (listings: readonly Listing[]) => Files;
  /** Tells how to run the suite in a folder, whose name is quoted for a shell. */
  readonly usage: (folder: string) => string;
}

/** The commands that a suite uses unless it is given others: those of its oldest tests. */
export function defaultsOf(listings: readonly Listing[]): { cc: string; runUnder: string; dvm?: string } {
  const [compiler, driver] = ["cc", "dvm"].map((wanted) => listings.find(({ tool }) => tool === wanted));
  return {
    cc: joinWords(compiler?.cc ?? ["cc"]),
    runUnder: joinWords(compiler?.runUnder ?? []),
    dvm: driver && joinWords(driver.cc),
  };
}

export function linesOf(listings: readonly Listing[], file: string): string {
  return listings.map(({ lines }) => lines[file] ?? "").join("");
}

/** Ends each line, and leaves out those that are not there. */
export function text(...lines: (string | false | undefined)[]): string {
  return lines.flatMap((line) => (typeof line === "string" ? `${line}\n` : [])).join("");
}

/** The refusal of a format whose harness itself writes the command that builds a test. */
export function needsOwnCommands({ pipeline }: RegressionTest): string | undefined {
  if (pipeline.steps) return "it has build steps of its own, which only lit and pts can hold";
  return pipeline.callee && "it needs two compilers, which only lit and pts can name";
}
