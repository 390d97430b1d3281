import type { Metric, Metrics } from "./metrics/metric.js";

export const ACTIONS = ["check", "init", "show", "clean"] as const;
export type Action = (typeof ACTIONS)[number];

export function isAction(word: string): word is Action {
  return (ACTIONS as readonly string[]).includes(word);
}

/** What every format loads into: tests, in regions that nest. */
export type Plan = Test | Region;

interface Region {
  readonly kind: "seq" | "parallel";
  readonly parts: readonly Plan[];
}

export interface Test {
  readonly kind: "test";
  readonly format: "pts" | "test-suite";
  readonly action: Action;
  readonly name: string;
  /** What a set would say to run it again, arguments included. */
  readonly address: string;
  /** Resolves to the outcome. Throwing fails the test, with the error's message. */
  execute(context: Context): Promise<Outcome>;
}

export interface Context {
  /** For each command that a test starts. */
  readonly timeoutSeconds: number;
  readonly metrics: readonly Metric[];
  readonly signal?: AbortSignal;
  /** Adds to the test's output, which is shown above its verdict. */
  print(text: string): void;
}

export interface Outcome {
  readonly status: "passed" | "failed" | "skipped";
  readonly metrics?: Metrics;
  /** It failed for want of a program to run. */
  readonly unbuilt?: boolean;
}

export class Unbuilt extends Error {}

export interface Result extends Outcome, Pick<Test, "format" | "action" | "name" | "address"> {
  readonly output: string;
  readonly seconds: number;
}

/** What the user says of the tools. Each format takes what applies to it. */
export interface Tools {
  readonly cc?: readonly string[];
  readonly cxx?: readonly string[];
  readonly cflags: readonly string[];
  readonly runUnder: readonly string[];
  /** Variables of `.conf` files and of `CMakeLists.txt`, by name. */
  readonly settings: ReadonlyMap<string, readonly string[]>;
}

export function testsOf(plan: Plan): Test[] {
  return plan.kind === "test" ? [plan] : plan.parts.flatMap(testsOf);
}
