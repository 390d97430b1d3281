import { duration, plural } from "../../base/text.js";
import { joinWords } from "../../base/words.js";
import type { Standing } from "../../campaign/campaign.js";
import { levelOf } from "../../core/pipeline.js";
import type { Campaign } from "../../store/campaigns.js";
import type { Plan, Subject } from "../../store/plan.js";
import { bugTables, commandLine } from "./bugs.js";

export function opening({ plan, budget }: Campaign, jobs: number): string {
  const { seconds, programs } = budget;
  const extent = seconds
    ? `for ${duration(seconds)}`
    : programs
      ? `for ${plural(programs, "program")}`
      : "until Ctrl-C";
  return [...plan.subjects.map(testing), `From seed ${plan.seed}, with ${plural(jobs, "job")}, ${extent}.`].join("\n");
}

function testing({ compiler, pipelines }: Subject): string {
  const levels = pipelines.map(levelOf).join(" ");
  const name = [joinWords(pipelines[0].cc), compiler.version && `(${compiler.family} ${compiler.version})`]
    .filter(Boolean)
    .join(" ");
  return `Testing ${name}${levels ? ` at ${levels}` : ", which has no optimiser"}.`;
}

export function summaryDocument({ seed, strategy }: Plan, standing: Standing): object {
  const { programs, skipped, timeouts, checks, findings, bugs, cpuSeconds } = standing;
  const newBugs = bugs.filter(({ status }) => status === "new").length;
  return { seed, strategy, programs, skipped, timeouts, checks, findings, bugs: bugs.length, newBugs, cpuSeconds };
}

export function summaryText(plan: Plan, standing: Standing, dir: string): string {
  const { programs, timeouts, checks, findings, bugs, wallSeconds, cpuSeconds } = standing;
  const work = `Tested ${plural(programs, "program")} (${plural(checks, "check")}) from seed ${plan.seed} in ${duration(wallSeconds)}.`;
  const cost = `That took ${duration(cpuSeconds.total)} of CPU, ${Math.round((100 * cpuSeconds.tools) / cpuSeconds.total)}% of it in compilers and test programs.`;
  const lines = [work, ...(timeouts > 0 ? [`${plural(timeouts, "program")} timed out.`] : []), cost, ""];
  if (bugs.length === 0)
    return [...lines, "No bugs found. To search further: fuzz --hours 8 --random-flags"].join("\n");
  const { id } = bugs.find(({ status }) => status === "new") ?? bugs[0];
  return [
    ...lines,
    `${plural(bugs.length, "bug")}, from ${plural(findings, "finding")}:`,
    bugTables(bugs),
    "",
    `Read one:      ${commandLine(["show", id], dir)}`,
    `Run it again:  ${commandLine(["repro", id], dir)}`,
  ].join("\n");
}
