/**
 * Kills a campaign 50 times at random moments, resumes it each time, and compares it with one unbroken run. Every other
 * kill takes the workers too. The arguments are the campaign's.
 *
 *     node dist/bench/kills.js --cc tcc --programs 9000 --jobs 1
 */
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { table } from "../src/base/text.js";
import { makeScratch } from "../src/process/scratch.js";
import { using, Workspace } from "../src/store/workspace.js";
import { startFuzz } from "./support/nightly.js";

const KILLS = 50;
const args = ["--seed", "1", "--no-reduce", "--json", "--resume", ...process.argv.slice(2)];

async function finish(cwd: string) {
  const { programs, checks, findings } = JSON.parse(await text(startFuzz(args, cwd).stdout));
  const ids = await using(Workspace.read(join(cwd, ".fuzz")), (workspace) =>
    workspace.findings.list().map(({ id }) => id),
  );
  return { programs, checks, findings, ids: ids.sort() };
}

const unbroken = await finish(makeScratch());
// The moments reach from before the store exists to well past the end of the first unit.
const started = performance.now();
await text(startFuzz([...args, "--programs", "150"], makeScratch()).stdout);
const longest = 1.6 * (performance.now() - started);

const cwd = makeScratch();
let kills = 0;
while (kills < KILLS) {
  const campaign = startFuzz(args, cwd);
  const ended = once(campaign, "exit");
  await sleep(Math.random() * longest);
  if (campaign.exitCode !== null) break;
  process.kill(kills++ % 2 ? -Number(campaign.pid) : Number(campaign.pid), "SIGKILL");
  await ended;
}
const before = await using(Workspace.read(join(cwd, ".fuzz")), ({ campaigns }) => campaigns.counts(1).programs);
const broken = await finish(cwd);

const row = (name: string, { programs, checks, findings }: typeof broken) =>
  [name, programs, checks, findings].map(String);
console.log(table([["", "programs", "checks", "findings"], row("unbroken", unbroken), row(`${kills} kills`, broken)]));
const isSame = isDeepStrictEqual(broken, unbroken);
console.log(`${before} programs were done by the last kill. The findings ${isSame ? "are the same" : "DIFFER"}.`);
if (!isSame || kills < KILLS) process.exitCode = 1;
