/** Checks the verdicts of `fuzz equiv` against exhaustive execution, and times it on functions that are hard for tests. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy, median, range } from "../src/base/lists.js";
import { table } from "../src/base/text.js";
import { run } from "../src/process/run.js";
import { withScratch } from "../src/process/scratch.js";
import { MAIN } from "./support/campaign.js";
import { settings } from "./support/options.js";
import { pairFor } from "./support/pairs.js";
import { judge } from "./support/verdicts.js";

const { seed, pairs, cc, only } = settings({ seed: 1, pairs: 500, cc: "clang-19", only: "" });

const needle = (found: string): string => `typedef unsigned long long u64;
u64 f(u64 x, int p, int q) {
  if (p > 1000) if (q == p / 3) if (x * 0x9e3779b97f4a7c15 + q == 0x123456789abcdef0) return ${found};
  return x;
}`;

const twenty = (order: readonly number[], statement: (at: number) => string): string =>
  `unsigned f(${range(20)
    .map((at) => `int p${at}`)
    .join(", ")}) {
  unsigned r = 0;
  ${order.map(statement).join("\n  ")}
  return r;
}`;
const flag = (at: number): string => `if (p${at} > ${at}) r |= ${2 ** at};`;
const total = (at: number): string => `if (p${at} > ${at}) r += ${at * at + 1};`;
const loop = (at: number): string => `while (p${at} > ${at}) { r += ${at + 1}; break; }`;
const [up, down] = [range(20), range(20).reverse()];

const TIMED: Readonly<Record<string, readonly string[]>> = {
  "one 64-bit value behind three conditions": [needle("x"), needle("0")],
  "20 conditions that set bits, reversed": [twenty(up, flag), twenty(down, flag)],
  "20 conditions, one of them off by one": [twenty(up, flag), twenty(down, flag).replace("p7 > 7", "p7 >= 7")],
  "20 conditions that add, reversed": [twenty(up, total), twenty(down, total)],
  "20 conditions that cannot be folded": [twenty(up, loop), twenty(down, loop)],
};

if (only !== "timed") {
  const judged = await judge(
    range(pairs).map((offset) => pairFor(seed + offset)),
    cc,
  );
  const groups = groupBy(
    judged,
    ({ pair, account }) => `${pair.seed % 2 ? "changed" : "reworded"}, ${account.verdict}`,
  );
  console.log(table([...groups].map(([kind, { length }]) => [kind, String(length)]).sort()));
  const withUndefined = judged.filter(({ account }) => account.undefinedBehaviour.found.length > 0);
  const wrong = judged.filter(({ mistakes }) => mistakes.length > 0);
  for (const { pair, mistakes, account } of wrong)
    console.log(`${mistakes.join("; ")} (${account.reason})\n${pair.text}`);
  console.log(
    `${pairs - wrong.length} of ${pairs} agree with exhaustive execution; ${withUndefined.length} have undefined behaviour`,
  );
  const [slowest] = judged.toSorted((a, b) => b.cpuSeconds - a.cpuSeconds);
  const typical = median(judged.map(({ cpuSeconds }) => cpuSeconds));
  console.log(
    `CPU-seconds for a pair: ${typical.toFixed(2)} at the median, ${slowest.cpuSeconds.toFixed(1)} at most (seed ${slowest.pair.seed})`,
  );
  if (wrong.length > 0) process.exitCode = 1;
}

for (const [name, texts] of only === "pairs" ? [] : Object.entries(TIMED)) {
  const { stdout, cpuSeconds } = await withScratch((cwd) => {
    for (const [at, text] of texts.entries()) writeFileSync(join(cwd, `${at}.c`), text);
    return run([process.execPath, MAIN, "equiv", "0.c", "1.c", "--function", "f", "--json"], {
      cwd,
      limits: { cpuSeconds: 300 },
    });
  });
  console.log(`${name}: ${JSON.parse(stdout.toString()).verdict}, in ${cpuSeconds.toFixed(1)} CPU-seconds`);
}
