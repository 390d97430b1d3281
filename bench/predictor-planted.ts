/** QO against BP on rare planted faults. One model, from a warm-up on other seeds, serves every run. */

import { median, range } from "../src/base/lists.js";
import { table } from "../src/base/text.js";
import { makePlan } from "../src/campaign/plan.js";
import { comparisonText } from "../src/campaign/predictor/comparison-text.js";
import { byBug, RUN_TIME_BOUNDS, race } from "../src/campaign/predictor/evaluate.js";
import { fitModel } from "../src/campaign/predictor/fit-model.js";
import { setUp } from "../src/campaign/predictor/setup.js";
import { warmUp } from "../src/campaign/predictor/warm-up.js";
import { withScratch } from "../src/process/scratch.js";
import { tablesOf } from "../src/store/comparison.js";
import type { Finding } from "../src/store/finding.js";
import { idOf } from "../src/store/finding.js";
import type { Comparison, StrategyRun } from "../src/store/predictor.js";
import { using, Workspace } from "../src/store/workspace.js";
import { Executor } from "../src/toolchain/executor.js";
import { faultsBehind } from "./planted/attribution.js";
import { plantedCompiler } from "./planted/index.js";
import { settings } from "./support/options.js";
import { verdict } from "./support/predictor.js";

/** Those whose pattern is in fewer than one program in 280. */
const RARE =
  "max-i8,umin-i16,abs-i16,rotate-i8,saturating-sub-i32,saturating-add-i32,signed-saturating-add,reduce-smax,reduce-umin,vector-max-i16,vector-rotate,vector-saturating-add,vector-divide,vector-shift-i64,vector-compare-i16,vector-int-to-float,masked-store,closed-form-i65,switch-table";

const { faults, seconds, seeds, examples, jobs } = settings({
  faults: RARE,
  seconds: 600,
  seeds: 3,
  examples: 10_000,
  jobs: 1,
});
const executor = new Executor();
const FIRST_SEED = 5_000_000n;

async function compare(folder: string): Promise<Comparison> {
  const names = faults.split(",");
  const pipelines = [{ cc: [plantedCompiler(names, folder)], flags: [] }];
  const request = { seed: 1n, strategy: "BP", pipelines, without: [], timeoutSeconds: 30 };
  const setup = await setUp(await makePlan(request, executor), "shape", executor);
  const { signal } = new AbortController();
  const model = await using(Workspace.open(folder), async (workspace) => {
    await warmUp(workspace, setup, examples, { jobs, signal });
    return fitModel(workspace, setup, "behaviour").model;
  });

  const findings = new Map<string, Finding>();
  const found = (finding: Finding): string => {
    findings.set(idOf(finding), finding);
    return idOf(finding);
  };
  const runs: StrategyRun[] = [];
  for (const seed of range(seeds).map((at) => FIRST_SEED * BigInt(at + 1))) {
    for (const strategy of ["QO", "BP"] as const) {
      runs.push(await race(setup, model, { strategy, seed, cpuSeconds: seconds }, { jobs, signal, found }));
    }
  }
  const culprits = new Map<string, string | undefined>();
  for (const [id, { original }] of findings) culprits.set(id, (await faultsBehind(original, names, folder))[0]);
  console.log(`${exposures(runs, names, culprits)}\n`);
  const named = runs.map((one) => byBug(one, (id) => culprits.get(id)));
  return {
    madeAt: "",
    fit: setup.fit,
    model: model.id,
    cpuSeconds: seconds,
    runTimeBounds: RUN_TIME_BOUNDS,
    runs: named,
  };
}

/** The time to the last bug hangs on one lucky program. How often each fault shows is a far steadier measure. */
function exposures(
  runs: readonly StrategyRun[],
  names: readonly string[],
  culprits: ReadonlyMap<string, string | undefined>,
): string {
  const shown = (strategy: string, name: string): number =>
    runs
      .flatMap((one) => (one.strategy === strategy ? Object.keys(one.bugs) : []))
      .filter((id) => culprits.get(id) === name).length;
  const counts = names.map((name) => ({ name, plain: shown("QO", name), filtered: shown("BP", name) }));
  const gains = counts
    .filter(({ plain, filtered }) => plain + filtered > 0)
    .map(({ plain, filtered }) => filtered / plain);
  return [
    table([["fault", "QO: findings", "BP: findings"], ...counts.map((row) => Object.values(row).map(String))]),
    `BP's findings against QO's, for the median fault: ${median(gains).toFixed(2)}`,
  ].join("\n");
}

const comparison = await withScratch(compare);
const hunts = comparison.runs.map(({ bugs }) => ({ cpuSeconds: seconds, times: Object.values(bugs) }));
console.log(`${comparisonText(tablesOf(comparison))}\n`);
console.log(verdict(range(seeds).map((at) => [hunts[2 * at], hunts[2 * at + 1]])));
