/**
 * Distinct bugs for each CPU second, on stock compilers. Each strategy gets the same sources and the same CPU time, start
 * and probes included. A bug with no signature is counted only if `--triage yes` has told it from the others.
 *
 * node dist/bench/hunt.js --compilers clang-23,gcc-16 --args="--generator mutate --corpus TESTS" --seconds 240
 *
 * With `--nights 2`, each workspace gets a second campaign on other seeds, after its bugs have been marked.
 */
import { basename, join } from "node:path";
import { range, sum } from "../src/base/lists.js";
import { table } from "../src/base/text.js";
import { splitWords } from "../src/base/words.js";
import { isApart } from "../src/core/symptom.js";
import { yieldsOf } from "../src/report/yields.js";
import { isPlaced } from "../src/store/finding.js";
import { Workspace } from "../src/store/workspace.js";
import { ask, campaign } from "./support/campaign.js";
import { percent, settings } from "./support/options.js";
import { wasteOf } from "./support/waste.js";

const { dir, compilers, args, strategies, seeds, seconds, nights, triage } = settings({
  dir: ".fuzz-bench",
  compilers: "clang-23,gcc-16",
  args: "",
  strategies: "QO",
  seeds: "1",
  seconds: 240,
  nights: 1,
  triage: "no",
});

const SEEDS_A_NIGHT = 1_000_000_000;
const MARKS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1].map((share) => share * seconds);

/** By the campaigns' own count, which includes the processes that they killed. */
function spentIn(folder: string): number {
  const workspace = Workspace.read(folder);
  const spent = sum(workspace.campaigns.list().map(({ cpuSeconds }) => cpuSeconds.total));
  workspace.close();
  return spent;
}

function measured(folder: string) {
  const workspace = Workspace.read(folder);
  const last = workspace.campaigns.list().reduce((a, b) => (b.id > a.id ? b : a));
  const findings = workspace.findings.list({ seenBy: last.id });
  const fresh = workspace.bugs
    .seenBy(last.id)
    .filter((bug) => bug.status === "new" && !isApart(bug.kind) && (triage === "yes" || isPlaced(bug)));
  const times = fresh.map(({ id }) =>
    Math.min(...findings.flatMap((each) => (each.bug === id ? each.cpuSeconds : []))),
  );
  const mutants = yieldsOf(last, workspace).sources.filter(({ name }) => name === "mutate");
  const waste = wasteOf(workspace, last.id);
  workspace.close();
  const [tried, refused] = [sum(mutants.map(({ programs }) => programs)), sum(mutants.map(({ refused }) => refused))];
  return { fresh, times, waste, compiling: tried > 0 ? percent(tried - refused, tried) : "" };
}

const rows = [
  ["COMPILER", "STRATEGY", "SEED", "NIGHT", "PROGRAMS", "FINDINGS", "COMPILE", "IN TOOLS"].concat(
    ["HANGS", "NEW HANGS' TRIAGE", "REPEATS", "MARKED"],
    MARKS.map((mark) => `BUGS AT ${mark} S`),
  ),
];
for (const seed of seeds.split(",")) {
  for (const cc of compilers.split(",")) {
    for (const strategy of strategies.split(",")) {
      const folder = join(dir, `${basename(cc)}-${strategy}-${seed}`);
      for (const night of range(nights)) {
        const first = String((Number(seed) * nights + night) * SEEDS_A_NIGHT);
        const plan = ["--cc", cc, "--strategy", strategy, "--seed", first, ...splitWords(args), "--hours", "48"];
        const rest = ["--dir", folder, "--jobs", "1", ...(triage === "yes" ? [] : ["--no-reduce"])];
        const before = spentIn(folder);
        const metered = (): number => spentIn(folder) - before;
        const { programs, findings, cpuSeconds } = await campaign([...plan, ...rest], seconds, metered);
        const { fresh, times, waste, compiling } = measured(folder);
        const curve = MARKS.map((mark) => times.filter((time) => time <= mark).length);
        const { hangs, newHangs, repeats, marked } = waste;
        const shares = [cpuSeconds.tools, hangs, newHangs, repeats, marked].map((part) =>
          percent(part, cpuSeconds.total),
        );
        rows.push(
          [basename(cc), strategy, seed, night + 1, programs, findings, compiling, ...shares, ...curve].map(String),
        );
        console.error(rows.at(-1)?.join(" "));
        for (const { id } of night + 1 < nights ? fresh : []) await ask(["mark", id, "reported", "--dir", folder]);
      }
    }
  }
}
console.log(table(rows));
