import { unique } from "../../base/lists.js";
import { duration, plural } from "../../base/text.js";
import { joinWords } from "../../base/words.js";
import type { Standing } from "../../campaign/campaign.js";
import { levelOf } from "../../core/pipeline.js";
import type { Bug } from "../../store/bugs.js";
import type { Campaign, Counts } from "../../store/campaigns.js";
import type { Plan, Subject } from "../../store/plan.js";
import type { PredictorSummary } from "../../store/predictor.js";
import { bugsWith, type Outcome, type Recheck } from "../../store/rechecks.js";
import type { Workspace } from "../../store/workspace.js";
import { bugTables, commandLine, headline } from "./bugs.js";
import { predictorLines } from "./predictor.js";

export function opening(campaign: Campaign, done: Counts, { jobs, queue }: { jobs: number; queue?: string }): string {
  const { id, plan, budget, wallSeconds } = campaign;
  const isResumed = campaign.stamps !== undefined;
  const [seconds, programs] = [
    budget.seconds && Math.max(0, budget.seconds - wallSeconds),
    budget.programs && Math.max(0, budget.programs - done.programs),
  ];
  if (seconds === 0 || programs === 0) return `Campaign ${id} has used its budget. A larger one would extend it.`;
  const amount = seconds !== undefined ? duration(seconds) : programs !== undefined && plural(programs, "program");
  const extent = amount ? `for ${amount}${isResumed ? " more" : ""}` : "until Ctrl-C";
  return [
    ...(isResumed ? [`Resuming campaign ${id}, after ${plural(done.programs, "program")}.`] : []),
    ...plan.subjects.map(testing),
    `From seed ${plan.seed}, ${queue ? "on the queue's workers" : `with ${plural(jobs, "job")}`}, ${extent}.`,
  ].join("\n");
}

export function recheckLines(rechecks: readonly Recheck[], { bugs }: Workspace): string[] {
  if (rechecks.length === 0) return [];
  const lines = (label: string, outcome: Outcome): string[] =>
    bugsWith(outcome, rechecks).map((id) => `${label} ${headline({ ...(bugs.get(id) as Bug), status: "new" })}`);
  const [fixed, returned] = [lines("Now fixed:", "fixed"), lines("Came back:", "returned")];
  const counts = `${bugsWith("fails", rechecks).length} still failing, ${fixed.length} now fixed, ${returned.length} came back`;
  return [`Replayed ${plural(rechecks.length, "known bug")}: ${counts}.`, ...fixed, ...returned];
}

function testing({ compiler, pipelines }: Subject): string {
  const levels = unique(pipelines.map(levelOf).reverse()).reverse().join(" ");
  const name = [joinWords(pipelines[0].cc), compiler.version && `(${compiler.family} ${compiler.version})`]
    .filter(Boolean)
    .join(" ");
  const threads = unique(pipelines.flatMap(({ env }) => env?.OMP_NUM_THREADS ?? env?.DVMH_NUM_THREADS ?? []));
  const team = threads.length > 0 ? `, on ${threads.join(", ")} threads` : "";
  return `Testing ${name}${levels ? ` at ${levels}` : team ? "" : ", which has no optimiser"}${team}.`;
}

export function summaryDocument({ id, plan }: Campaign, standing: Standing, rechecks: readonly Recheck[]): object {
  const { programs, skipped, timeouts, checks, findings, bugs, failedUnits, cpuSeconds } = standing;
  return {
    campaign: id,
    seed: plan.seed,
    strategy: plan.strategy,
    programs,
    skipped,
    timeouts,
    checks,
    findings,
    bugs: bugs.length,
    newBugs: bugs.filter(({ status }) => status === "new").length,
    fixed: bugsWith("fixed", rechecks),
    returned: bugsWith("returned", rechecks),
    failedUnits,
    cpuSeconds,
  };
}

export function summaryText(
  plan: Plan,
  standing: Standing,
  rechecks: readonly Recheck[],
  dir: string,
  predictor?: PredictorSummary,
): string {
  const { programs, timeouts, checks, findings, bugs, failedUnits, wallSeconds, cpuSeconds } = standing;
  const work = `Tested ${plural(programs, "program")} (${plural(checks, "check")}) from seed ${plan.seed} in ${duration(wallSeconds)}.`;
  const cost = `That took ${duration(cpuSeconds.total)} of CPU, ${Math.round((100 * cpuSeconds.tools) / cpuSeconds.total)}% of it in compilers and test programs.`;
  const [fixed, returned] = [bugsWith("fixed", rechecks), bugsWith("returned", rechecks)];
  const notes = [
    timeouts > 0 && `${plural(timeouts, "program")} timed out.`,
    failedUnits > 0 && `${plural(failedUnits, "unit")} of work failed in Sparfuzz itself. See ${dir}/logs.`,
    fixed.length > 0 && `Now fixed: ${fixed.join(", ")}.`,
    returned.length > 0 && `Came back: ${returned.join(", ")}.`,
  ].filter((note) => note !== false);
  const lines = [
    work,
    cost,
    ...notes,
    ...(predictor ? predictorLines(plan.strategy, standing.skipped, predictor) : []),
    "",
  ];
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
