/**
 * Distinct real bugs for each generator, in equal CPU time on each compiler. Triage runs afterwards, outside the
 * budget. Bugs count as one unless the release that fixes them, or the pass that they need, tells them apart.
 */
import { join } from "node:path";
import { groupBy } from "../src/base/lists.js";
import { table } from "../src/base/text.js";
import type { Bug } from "../src/store/bugs.js";
import { ask, campaign } from "./support/campaign.js";
import { settings } from "./support/options.js";

const { dir, seed, seconds, generators, compilers, releases } = settings({
  dir: ".fuzz-bench",
  seed: 1,
  seconds: 600,
  generators: "native,csmith,yarpgen",
  compilers: "gcc-7.3,gcc-12,gcc-14.1,clang-14",
  releases: "gcc-7.3,gcc-9.3,gcc-11.1,gcc-11.3,gcc-12,gcc-13.1,gcc-14.1,gcc-16.2,clang-14,clang-19,clang-23",
});

/** Each compiler gets seeds of its own. */
const SEEDS_A_COMPILER = 10_000_000;

for (const generator of generators.split(",")) {
  const workspace = ["--dir", join(dir, generator)];
  for (const [at, cc] of compilers.split(",").entries()) {
    const args = [
      "--cc",
      cc,
      "--generator",
      generator,
      "--seed",
      String(seed + at * SEEDS_A_COMPILER),
      "--timeout",
      "5",
    ];
    const { programs, findings, cpuSeconds } = await campaign(
      [...args, ...workspace, "--jobs", "1", "--no-reduce"],
      seconds,
    );
    console.log(
      `${generator} on ${cc}: ${findings} findings in ${programs} programs and ${cpuSeconds.total.toFixed(0)} s`,
    );
  }
  await ask(["triage", "--releases", releases, ...workspace]);
  const real = (await ask<Bug[]>(["bugs", ...workspace])).filter(({ status }) => status !== "suspect");
  const distinct = groupBy(real, ({ compiler, firstGood, pass }) => JSON.stringify([compiler, firstGood, pass]));
  console.log(`${generator}: ${distinct.size} distinct bugs`);
  const rows = [...distinct.values()].map((alike) => {
    const [{ compiler, kind, pass, firstGood }] = alike;
    return [
      compiler,
      kind,
      pass ?? "no pass",
      firstGood ?? "not fixed",
      alike.map(({ id, findings }) => `${id} (${findings})`).join(" "),
    ];
  });
  if (rows.length > 0) console.log(table(rows));
}
