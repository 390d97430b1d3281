/** The tables of a comparison of strategies, for the terminal, for CSV and for the report. */
import { groupBy, median, sum, unique } from "../base/lists.js";
import type { Comparison, StrategyRun } from "./predictor.js";

export interface Table {
  readonly name: string;
  readonly title: string;
  readonly header: readonly string[];
  /** An empty cell has no value. */
  readonly rows: readonly (readonly (string | number)[])[];
}

type Runs = ReadonlyMap<string, readonly StrategyRun[]>;

const rounded = (value: number, digits = 1): number | "" =>
  Number.isFinite(value) ? Number(value.toFixed(digits)) : "";
const bugsOf = (runs: readonly StrategyRun[]): string[] => unique(runs.flatMap(({ bugs }) => Object.keys(bugs)));

export function tablesOf({ runs, runTimeBounds }: Comparison): Table[] {
  const byStrategy = groupBy(runs, ({ strategy }) => strategy);
  return [
    work(byStrategy),
    runTimes(byStrategy, runTimeBounds),
    bugs(byStrategy),
    overlaps(byStrategy),
    times(byStrategy),
  ];
}

function work(byStrategy: Runs): Table {
  const total = (runs: readonly StrategyRun[], part: "cpuSeconds" | "programs" | "skipped" | "timeouts"): number =>
    sum(runs.map((run) => run[part]));
  const pace = (runs: readonly StrategyRun[] = []): number =>
    (total(runs, "programs") - total(runs, "timeouts")) / total(runs, "cpuSeconds");
  return {
    name: "work",
    title: "Work, over all seeds",
    header: ["strategy", "CPU seconds", "tested", "skipped", "timed out", "completed a CPU second, against QO"],
    rows: [...byStrategy].map(([strategy, runs]) => [
      strategy,
      ...(["cpuSeconds", "programs", "skipped", "timeouts"] as const).map((part) => rounded(total(runs, part))),
      rounded(pace(runs) / pace(byStrategy.get("QO")), 2),
    ]),
  };
}

function runTimes(byStrategy: Runs, bounds: readonly number[]): Table {
  const header = [...bounds.map((bound) => `under ${bound} s`), `${bounds.at(-1)} s or more`];
  return {
    name: "run-times",
    title: "Programs, by the CPU time of their test",
    header: ["strategy", ...header],
    rows: [...byStrategy].map(([strategy, runs]) => [
      strategy,
      ...header.map((_, at) => sum(runs.map((run) => run.runTimes[at]))),
    ]),
  };
}

function bugs(byStrategy: Runs): Table {
  const plain = byStrategy.get("QO") ?? [];
  const timeTo = (run: StrategyRun, count: number): number =>
    Object.values(run.bugs).sort((a, b) => a - b)[count - 1] ?? Infinity;
  return {
    name: "bugs",
    title: "Distinct bugs",
    header: ["strategy", "all seeds", "median seed", "found by no other", "time to QO's number, against QO"],
    rows: [...byStrategy].map(([strategy, runs]) => {
      const others = bugsOf([...byStrategy].flatMap(([name, theirs]) => (name === strategy ? [] : theirs)));
      const shares = plain.flatMap((base) => {
        const [run, count] = [runs.find(({ seed }) => seed === base.seed), Object.keys(base.bugs).length];
        return run && count > 0 ? [timeTo(run, count) / timeTo(base, count)] : [];
      });
      return [
        strategy,
        bugsOf(runs).length,
        median(runs.map((run) => Object.keys(run.bugs).length)),
        bugsOf(runs).filter((bug) => !others.includes(bug)).length,
        rounded(median(shares), 2),
      ];
    }),
  };
}

function overlaps(byStrategy: Runs): Table {
  const found = [...byStrategy.values()].map(bugsOf);
  return {
    name: "overlaps",
    title: "Bugs that both found",
    header: ["strategy", ...byStrategy.keys()],
    rows: [...byStrategy.keys()].map((strategy, at) => [
      strategy,
      ...found.map((theirs) => found[at].filter((bug) => theirs.includes(bug)).length),
    ]),
  };
}

/** A strategy's seeds count as one long run, so a bug that only one seed found still has a time. */
function times(byStrategy: Runs): Table {
  const timeTo = (bug: string, runs: readonly StrategyRun[] = []): number =>
    sum(runs.map((run) => run.bugs[bug] ?? run.cpuSeconds)) / runs.filter((run) => bug in run.bugs).length;
  const others = [...byStrategy.keys()].filter((strategy) => strategy !== "QO");
  return {
    name: "time-to-bug",
    title:
      "CPU seconds to each bug (the time spent without it, over the seeds that found it), and the speed-up over QO",
    header: ["bug", ...byStrategy.keys(), ...others.map((strategy) => `${strategy} speed-up`)],
    rows: bugsOf([...byStrategy.values()].flat()).map((bug) => [
      bug,
      ...[...byStrategy.values()].map((runs) => rounded(timeTo(bug, runs))),
      ...others.map(
        (strategy) => rounded(timeTo(bug, byStrategy.get("QO")) / timeTo(bug, byStrategy.get(strategy)), 2) || "",
      ),
    ]),
  };
}
