import pLimit from "p-limit";
import { messageOf } from "../base/errors.js";
import { type Context, type Outcome, type Plan, type Result, type Test, testsOf, Unbuilt } from "./plan.js";

export interface RunnerOptions extends Omit<Context, "print"> {
  readonly jobs: number;
  /** Hears of each result in the plan's order, whatever order the tests finish in. */
  readonly onResult?: (result: Result) => void;
}

/** Runs every test of a plan. A failure does not stop a sequence; an interruption skips what is left. */
export async function runPlan(plan: Plan, options: RunnerOptions): Promise<Result[]> {
  const tests = testsOf(plan);
  const limit = pLimit(options.jobs);
  const finished = new Map<Test, Result>();
  const reported: Result[] = [];

  const visit = async (part: Plan): Promise<void> => {
    if (part.kind === "test") {
      finished.set(part, await limit(runTest, part, options));
      for (let next = finished.get(tests[reported.length]); next; next = finished.get(tests[reported.length])) {
        reported.push(next);
        options.onResult?.(next);
      }
    } else if (part.kind === "parallel") {
      await Promise.all(part.parts.map(visit));
    } else {
      for (const step of part.parts) await visit(step);
    }
  };
  await visit(plan);
  return reported;
}

async function runTest(test: Test, options: RunnerOptions): Promise<Result> {
  const started = performance.now();
  let output = "";
  const print = (text: string): void => {
    output += text === "" || text.endsWith("\n") ? text : `${text}\n`;
  };
  let outcome: Outcome = { status: "skipped" };
  try {
    if (!options.signal?.aborted) outcome = await test.execute({ ...options, print });
  } catch (error) {
    if (!options.signal?.aborted) outcome = { status: "failed", unbuilt: error instanceof Unbuilt };
    print(messageOf(error).trimEnd().replace(/^/gm, "# "));
  }
  const { name, address, format, action } = test;
  return { name, ...outcome, address, format, action, output, seconds: (performance.now() - started) / 1000 };
}
