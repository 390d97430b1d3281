/**
 * Distinct bugs for each CPU second. Each strategy gets the same sources and the same CPU time, start and probes included.
 * A bug with no signature is counted only if `--triage yes` has told it from the others. The counts in brackets include
 * wrong code and hangs under OpenMP.
 *
 * node dist/bench/hunt.js --compilers clang-23,gcc-16 --args="--generator mutate --corpus TESTS" --seconds 240
 *
 * `--after DIR` measures a second night: each run starts from a copy of that workspace, whose bugs are all triaged and
 * marked first. `--planted N` counts faults in place of bugs, on a compiler that has every Nth planted fault at once.
 */
import { cpSync, mkdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { sum } from "../src/base/lists.js";
import { table } from "../src/base/text.js";
import { splitWords } from "../src/base/words.js";
import { isApart } from "../src/core/symptom.js";
import { yieldsOf } from "../src/report/yields.js";
import { using, Workspace } from "../src/store/workspace.js";
import { FAULTS, plantedCompiler } from "./planted/index.js";
import { ask, campaign } from "./support/campaign.js";
import { newBugsOf, plantedFaultsOf, type Sighting } from "./support/catch.js";
import { percent, settings } from "./support/options.js";
import { type Hunt, verdict } from "./support/predictor.js";
import { wasteOf } from "./support/waste.js";

const { dir, compilers, planted, args, strategies, seeds, seconds, after, triage } = settings({
  dir: ".fuzz-bench",
  compilers: "clang-23,gcc-16",
  planted: 0,
  args: "",
  strategies: "QO",
  seeds: "1",
  seconds: 240,
  after: "",
  triage: "no",
});

const SEEDS_A_RUN = 1_000_000_000;
const MARKS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1].map((share) => share * seconds);
const HEADER = [
  ...["COMPILER", "STRATEGY", "SEED", "PROGRAMS", "FINDINGS", "COMPILE", "IN TOOLS"],
  ...["HANGS", "NEW HANGS' TRIAGE", "REPEATS", "MARKED"],
  ...MARKS.map((mark) => `BUGS AT ${mark} S`),
];
const faults = FAULTS.flatMap(({ name }, at) => (planted > 0 && at % planted === 0 ? name : []));

/** By the campaigns' own count, which includes the processes that they killed. */
function spentIn(folder: string): number {
  const workspace = Workspace.read(folder);
  const spent = sum(workspace.campaigns.list().map(({ cpuSeconds }) => cpuSeconds.total));
  workspace.close();
  return spent;
}

async function markAll(folder: string): Promise<void> {
  await ask(["triage", "--dir", folder]);
  await using(Workspace.open(folder), ({ bugs }) => {
    for (const bug of bugs.list()) if (bug.status === "new" && !isApart(bug.kind)) bugs.mark(bug, "reported");
  });
}

function curveOf(found: readonly Sighting[]): string[] {
  return MARKS.map((mark) => {
    const soFar = found.filter((each) => each.seconds <= mark);
    const sure = soFar.filter(({ isUnsure }) => !isUnsure).length;
    return sure < soFar.length ? `${sure} (${soFar.length})` : String(sure);
  });
}

async function hunt(cc: string, strategy: string, seed: string): Promise<Hunt & { row: string[] }> {
  const folder = resolve(dir, `${basename(cc)}-${strategy}-${seed}`);
  if (after) cpSync(after, folder, { recursive: true, errorOnExist: true, force: false });
  const first = String(Number(seed) * SEEDS_A_RUN);
  const plan = ["--cc", cc, "--strategy", strategy, "--seed", first, ...splitWords(args), "--hours", "48"];
  const rest = ["--dir", folder, "--jobs", "1", ...(triage === "yes" ? [] : ["--no-reduce"])];
  const before = spentIn(folder);
  const metered = (): number => spentIn(folder) - before;
  const { programs, findings, cpuSeconds } = await campaign([...plan, ...rest], seconds, metered);

  return using(Workspace.read(folder), async (workspace) => {
    const last = workspace.campaigns.list().reduce((a, b) => (b.id > a.id ? b : a));
    const found = planted
      ? await plantedFaultsOf(workspace, last.id, faults)
      : newBugsOf(workspace, last.id, triage === "yes");
    const mutants = yieldsOf(last, workspace).sources.find(({ name }) => name === "mutate");
    const compiling = mutants?.programs ? percent(mutants.programs - mutants.refused, mutants.programs) : "";
    const { hangs, newHangs, repeats, marked } = wasteOf(workspace, last.id);
    const shares = [cpuSeconds.tools, hangs, newHangs, repeats, marked].map((part) => percent(part, cpuSeconds.total));
    const row = [basename(cc), strategy, seed, programs, findings, compiling, ...shares, ...curveOf(found)].map(String);
    console.error(row.join(" "));
    const times = found.flatMap((each) => (each.isUnsure || each.seconds > seconds ? [] : each.seconds));
    return { row, cpuSeconds: seconds, times };
  });
}

mkdirSync(dir, { recursive: true });
if (after) await markAll(after);
for (const cc of planted ? [plantedCompiler(faults, resolve(dir))] : compilers.split(",")) {
  const rows = [HEADER];
  const pairs: [Hunt, Hunt][] = [];
  for (const seed of seeds.split(",")) {
    const hunts = new Map<string, Hunt>();
    for (const strategy of strategies.split(",")) {
      const { row, ...done } = await hunt(cc, strategy, seed);
      rows.push(row);
      hunts.set(strategy, done);
    }
    const [plain, searched] = [hunts.get("QO"), hunts.get("BP")];
    if (plain && searched) pairs.push([plain, searched]);
  }
  console.log([table(rows), ...(pairs.length > 0 ? [verdict(pairs)] : [])].join("\n\n"));
}
