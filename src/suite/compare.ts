import { basename } from "node:path";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import { messageOf, UserError } from "../base/errors.js";
import { sum, unique } from "../base/lists.js";
import { didYouMean, readText, table } from "../base/text.js";

type Value = number | string | null;

/** One metric of several runs. Changes are in percent, from the first run to each of the others. */
interface Comparison {
  readonly metric: string;
  readonly tests: readonly Row[];
  /** Over the `count` tests whose value is above zero in every run, so that all the means are of the same tests. */
  readonly geometricMean: (Omit<Row, "name"> & { readonly count: number }) | null;
}

interface Row {
  readonly name: string;
  readonly values: readonly Value[];
  readonly changes: readonly (number | null)[];
}

export interface Compared {
  readonly runs: readonly string[];
  readonly metrics: readonly Comparison[];
  /** The tests that did not end alike in every run, with lit's codes; null where a run lacks the test. */
  readonly verdicts: readonly { readonly name: string; readonly codes: readonly (string | null)[] }[];
}

const LitTest = z.object({ name: z.string(), code: z.string(), metrics: z.record(z.string(), z.unknown()).optional() });
const LitDocument = z.object({ tests: z.array(LitTest) });
type Run = ReadonlyMap<string, z.infer<typeof LitTest>>;

const DEFAULT_METRICS = ["exec_time", "compile_time", "size"];

export function compareFiles(files: readonly string[], wanted: readonly string[] = []): Compared {
  if (files.length < 2) throw new UserError("name two or more result files");
  const runs = files.map(readRun);
  const names = unique(runs.flatMap((run) => [...run.keys()])).sort();
  const known = unique(runs.flatMap((run) => [...run.values()].flatMap(({ metrics = {} }) => Object.keys(metrics))));
  for (const metric of wanted.filter((name) => !known.includes(name))) {
    const hint = known.length > 0 ? didYouMean(metric, known) : "They have no metric at all.";
    throw new UserError(`no test in these files has the metric "${metric}". ${hint}`);
  }
  const chosen =
    wanted.length > 0 ? wanted : [...DEFAULT_METRICS, ...known].filter((name) => known.includes(name)).slice(0, 1);
  const short = files.map((file) => basename(file, ".json"));
  return {
    runs: unique(short).length === files.length ? short : files,
    metrics: chosen.map((metric) => compareMetric(metric, names, runs)),
    verdicts: names
      .map((name) => ({ name, codes: runs.map((run) => run.get(name)?.code ?? null) }))
      .filter(({ codes }) => unique(codes).length > 1),
  };
}

function readRun(file: string): Run {
  const text = readText(file);
  let tests: z.infer<typeof LitTest>[];
  try {
    tests = LitDocument.parse(JSON.parse(text)).tests;
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error).split("\n", 2).join("") : messageOf(error);
    throw new UserError(`${file} is not a result file of "fuzz suite --output" or "lit -o": ${reason}`);
  }
  const run = new Map<string, (typeof tests)[number]>();
  for (const test of tests) {
    const name = test.name.replace(/^(test-suite|pts) :: /, "");
    let key = name;
    for (let repeat = 2; run.has(key); repeat++) key = `${name} (${repeat})`;
    run.set(key, test);
  }
  return run;
}

function compareMetric(metric: string, names: readonly string[], runs: readonly Run[]): Comparison {
  const valueIn = (run: Run, name: string): Value => {
    const value = run.get(name)?.metrics?.[metric];
    return typeof value === "number" || typeof value === "string" ? value : null;
  };
  const tests = names
    .map((name) => ({ name, ...withChanges(runs.map((run) => valueIn(run, name))) }))
    .filter(({ values }) => values.some((value) => value !== null));
  const largest = ({ changes }: Row): number => Math.max(...changes.map((change) => Math.abs(change ?? 0)));
  const complete = tests.filter(({ values }) => values.every((value) => typeof value === "number" && value > 0));
  const mean = (index: number): number =>
    Math.exp(sum(complete.map(({ values }) => Math.log(Number(values[index])))) / complete.length);
  return {
    metric,
    tests: tests.sort((a, b) => largest(b) - largest(a)),
    geometricMean:
      complete.length > 0 ? { ...withChanges(runs.map((_, index) => mean(index))), count: complete.length } : null,
  };
}

function withChanges(values: readonly Value[]): Omit<Row, "name"> {
  const [base, ...others] = values;
  const change = (value: Value): number | null => {
    if (value !== null && value === base) return 0;
    return typeof value === "number" && typeof base === "number" && base !== 0
      ? (100 * (value - base)) / Math.abs(base)
      : null;
  };
  return { values, changes: others.map(change) };
}

export function comparisonTable({ runs, metrics, verdicts }: Compared): string {
  const shown = (value: Value): string => {
    if (typeof value !== "number") return value ?? "-";
    return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
  };
  const percent = (change: number | null): string =>
    change === null ? "-" : `${change > 0 ? "+" : ""}${change.toFixed(1)}%`;
  const cells = ({ name, values, changes }: Row): string[] => [
    name,
    ...interleave(values.map(shown), changes.map(percent)),
  ];
  const heading = interleave(
    runs,
    runs.slice(1).map(() => "change"),
  );
  const tables = metrics.map((comparison) =>
    table([[comparison.metric, ...heading], ...rowsOf(comparison).map(cells)]),
  );
  if (verdicts.length > 0) {
    tables.push(table([["verdict", ...runs], ...verdicts.map(({ name, codes }) => [name, ...codes.map(shown)])]));
  }
  return tables.join("\n\n") || "The verdicts are the same, and there are no metrics.";
}

export function comparisonCsv({ runs, metrics }: Compared): string {
  const heading = [
    "test",
    "metric",
    ...interleave(
      runs,
      runs.slice(1).map((run) => `${run} change %`),
    ),
  ];
  const rows = metrics.flatMap((comparison) =>
    rowsOf(comparison).map(({ name, values, changes }) => [name, comparison.metric, ...interleave(values, changes)]),
  );
  // Only text is guarded from spreadsheets: a negative number must stay a number.
  const number = (value: number): { value: string; escape_formulas: false } => ({
    value: String(value),
    escape_formulas: false,
  });
  return stringify([heading, ...rows], { escape_formulas: true, cast: { number } });
}

function rowsOf({ tests, geometricMean }: Comparison): readonly Row[] {
  return geometricMean ? [...tests, { name: `geometric mean of ${geometricMean.count}`, ...geometricMean }] : tests;
}

/** The first run, then each other run with its change. */
function interleave<T>([base, ...others]: readonly T[], changes: readonly T[]): T[] {
  return [base, ...others.flatMap((value, index) => [value, changes[index]])];
}
