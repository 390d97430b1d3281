/** How well findings merge into bugs. A campaign runs with all the faults on at once. */

import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { unique } from "../src/base/lists.js";
import { table } from "../src/base/text.js";
import { run } from "../src/process/run.js";
import { makeScratch } from "../src/process/scratch.js";
import { bestOf } from "../src/store/findings.js";
import { using, Workspace } from "../src/store/workspace.js";
import { faultsBehind } from "./planted/attribution.js";
import { FAULTS, plantedCompiler } from "./planted/index.js";
import { MAIN } from "./support/campaign.js";
import { settings } from "./support/options.js";

const options = settings({
  faults: String(FAULTS.slice(0, 10).map(({ name }) => name)),
  programs: "1500",
  seed: "1",
  dir: makeScratch(),
});
const faults = options.faults.split(",");
const dir = resolve(options.dir);

async function fuzz(...args: string[]): Promise<number> {
  const limits = { cpuSeconds: 36_000 };
  const { ending, stderr, cpuSeconds } = await run([process.execPath, MAIN, ...args, "--dir", dir], { limits });
  if (ending.kind !== "exit" || ending.code > 1) throw new Error(stderr.toString());
  return Math.round(cpuSeconds);
}

mkdirSync(dir, { recursive: true });
const campaign = [
  "--generator",
  "native",
  "--levels",
  "O2",
  "--programs",
  options.programs,
  "--seed",
  options.seed,
  "--no-reduce",
];
const fuzzing = await fuzz("--cc", plantedCompiler(faults, dir), ...campaign);
const triage = await fuzz("triage");

await using(Workspace.read(dir), async (workspace) => {
  const rows: string[][] = [];
  const found: string[] = [];
  let mixed = 0;
  for (const bug of workspace.bugs.list()) {
    const truths: string[][] = [];
    for (const { id } of workspace.findings.list({ bug: bug.id }))
      truths.push(await faultsBehind(bestOf(workspace.findingFor(id)), faults, dir));
    // A program may set off two faults. A bug is pure if one fault is behind every finding of it.
    const common = faults.filter((name) => truths.every((guilty) => guilty.includes(name)));
    const isMixed = common.length === 0 && truths.some((guilty) => guilty.length > 0);
    mixed += Number(isMixed);
    found.push(...truths.flat());
    const behind = isMixed
      ? `MIXED: ${unique(truths.map((guilty) => guilty.join("+"))).join(", ")}`
      : common.join(", ") || "none alone";
    rows.push([bug.id, String(bug.findings), bug.pass ?? "", behind]);
  }
  console.log(table([["BUG", "FINDINGS", "PASS", "FAULT"], ...rows]));
  console.log(
    `\n${workspace.findings.list().length} findings of ${unique(found).length} faults became ${rows.length} bugs, ${mixed} of them mixed.`,
    `CPU time: ${fuzzing} s for the campaign, ${triage} s for triage.`,
  );
});
