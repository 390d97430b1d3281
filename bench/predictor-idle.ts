/** What BP costs where there is nothing to learn: its programs for each CPU second, against QO's on the same seeds. */
import { withScratch } from "../src/process/scratch.js";
import { campaign } from "./support/campaign.js";
import { percent, settings } from "./support/options.js";

const { cc, levels, programs } = settings({ cc: "gcc", levels: "O0", programs: 20_000 });

const paces: number[] = [];
for (const strategy of ["QO", "BP"]) {
  const args = ["--cc", cc, "--levels", levels, "--programs", String(programs), "--seed", "1", "--jobs", "1"];
  const summary = await withScratch((dir) => campaign([...args, "--strategy", strategy, "--no-reduce", "--dir", dir]));
  console.log(strategy, JSON.stringify({ ...summary, residentMegabytes: undefined }));
  paces.push(summary.programs / summary.cpuSeconds.total);
}
console.log(`BP tests ${percent(paces[1], paces[0])} as many programs as QO.`);
