/** The shell commands of a test, for the formats that hold commands. */

import { joinWords } from "../base/words.js";
import { assignmentsOf } from "../core/pipeline.js";
import type { RegressionTest } from "./regression-test.js";

/** A format's own spelling of the parts of a command. */
export interface Spelling {
  readonly cc: string;
  /** In the order of the test's `files`. */
  readonly sources: readonly string[];
  readonly output: string;
  /** Keeps the format from reading anything into text that is already quoted for a shell. */
  readonly literal: (text: string) => string;
}

/** A step may count on the names that a tool derives from this one, as `cc -S` does. */
const STEP_SOURCE = "test.c";

export function buildLines(test: RegressionTest, spelling: Spelling): string[] {
  const { cc, sources, output, literal } = spelling;
  const { steps, callee } = test.pipeline;
  const words = (list: readonly string[]): string => literal(joinWords(list));
  const flags = words(test.pipeline.flags);
  const line = (...parts: string[]): string => [timeLimit(test.compileSeconds), ...parts].filter(Boolean).join(" ");

  if (steps) {
    const fillings = new Map([
      ["{cc}", cc],
      ["{flags}", flags],
      ["{source}", STEP_SOURCE],
      ["{output}", output],
    ]);
    const fill = (word: string): string =>
      word
        .split(/(\{\w+\})/)
        .map((part) => fillings.get(part) ?? (part && words([part])))
        .join("");
    return [`cp ${sources.at(-1)} ${STEP_SOURCE}`, ...steps.map((step) => line(...step.map(fill)))];
  }
  const compile = (source: string, at: number): string =>
    line(callee && at < sources.length - 1 ? words(callee) : cc, flags, "-c", source, "-o", `${output}.o`);
  if (test.stage === "compile") return sources.map(compile);
  if (!callee || sources.length === 1) return [line(cc, flags, ...sources, "-o", output)];
  return [compile(sources[0], 0), line(cc, flags, sources[1], `${output}.o`, "-o", output)];
}

/** `program` is in the format's own spelling. The command succeeds if that ends as it should. */
export function runLine(test: RegressionTest, program: string, literal: Spelling["literal"]): string {
  const { runs, expected } = test;
  const settings = assignmentsOf(test.pipeline);
  const once = expected.status === 0 ? '"$@"' : `"$@"; test $? -eq ${expected.status}`;
  const script = runs === 1 ? once : `for run in $(seq ${runs}); do ${once} || exit 1; done`;
  const wrappers = [
    ...(settings.length > 0 ? ["env", ...settings] : []),
    ...(runs === 1 && expected.status === 0 ? [] : ["sh", "-c", script, "sh"]),
  ];
  return [literal(joinWords(wrappers)), timeLimit(test.runSeconds), program].filter(Boolean).join(" ");
}

function timeLimit(seconds: number | undefined): string {
  return seconds === undefined ? "" : `timeout ${seconds}`;
}
