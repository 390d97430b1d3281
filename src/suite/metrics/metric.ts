import { messageOf } from "../../base/errors.js";

export type Metrics = Readonly<Record<string, number | string>>;

export interface TestInfo {
  readonly name: string;
  /** Where the test runs. It still exists while the metrics are taken. */
  readonly folder: string;
}

/** What is known of a test that has passed. A PTS sub-test has only `execSeconds`. */
export interface PassedTest extends TestInfo {
  readonly execSeconds: number;
  readonly compileSeconds?: number;
  readonly linkSeconds?: number;
  readonly executable?: string;
  /** The `strip` program that suits the executable. */
  readonly strip?: string;
  /** The file with the program's output. */
  readonly output?: string;
}

/** The default export of a metric module. */
export interface Metric {
  /** Changes the command of each run, for example to put `perf stat` before it. */
  wrap?(command: readonly string[], test: TestInfo): readonly string[];
  measure(test: PassedTest): Metrics | Promise<Metrics>;
}

interface Measuring {
  readonly metrics: readonly Metric[];
  print(text: string): void;
}

export function wrapped(command: readonly string[], test: TestInfo, { metrics }: Measuring): readonly string[] {
  return metrics.reduce((inner, metric) => metric.wrap?.(inner, test) ?? inner, command);
}

/** A metric that fails is reported and left out. It says nothing of the compiler, so the test still passes. */
export async function measure(test: PassedTest, { metrics, print }: Measuring): Promise<Metrics> {
  const values: Record<string, number | string> = {};
  for (const metric of metrics) {
    try {
      for (const [name, value] of Object.entries(await metric.measure(test))) {
        if (typeof value === "string" || Number.isFinite(value)) values[name] = value;
        else print(`# the metric ${name} is neither a number nor text: ${value}`);
      }
    } catch (error) {
      print(`# a metric failed: ${messageOf(error)}`);
    }
  }
  return values;
}
