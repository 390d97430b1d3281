/** Which finding triage takes next: the one most likely to be a new bug. */
import { SOURCES } from "../../generators/index.js";
import { directivesOf } from "../../generators/source.js";
import { sum } from "../base/lists.js";
import { decodeTrial } from "../ir/trial.js";
import type { Queue } from "../store/docket.js";
import { isPlaced } from "../store/finding.js";
import type { Workspace } from "../store/workspace.js";
import { holds, shapeOf } from "./shape.js";

/** So many of a group's findings are looked through for an odd one. */
const LOOK_AHEAD = 20;
/** A crash is known by its signature, but wrong code says nothing until it is reduced. */
const WRONG_CODE_FIRST = { sequential: 4, parallel: 1.5 };

type Likeness = Pick<Queue, "kind" | "signature" | "generator">;

/** Such a program takes thrice as long to reduce as a sequential one, and is more often a bug that is known. */
export function isParallel({ generator }: Pick<Likeness, "generator">): boolean {
  return SOURCES.some((source) => source.name === generator && directivesOf(source));
}

export function isSequentialWrongCode(findings: Likeness): boolean {
  return findings.kind === "wrong-code" && !isParallel(findings);
}

/**
 * That one more finding in these queues is a new bug. It falls as they grow, so that a flood of one bug which nobody
 * looks at earns little. With no queue, nothing waits.
 */
export function chanceOfNews(queues: readonly Queue[]): number {
  const open = queues.filter(({ isMinor, isMarked }) => !isMinor && !isMarked);
  const [bugs, findings] = [sum(open.map((queue) => queue.bugs)), sum(open.map((queue) => queue.findings))];
  return open.length > 0 ? (bugs + 1) / (findings + 1) : 0;
}

/** Whether triage has little to add to the count of bugs, for what it costs. */
export function canWait(findings: Likeness): boolean {
  return isPlaced(findings) || isParallel(findings);
}

/** The share of a rough group's findings that were bugs of their own. One that nobody has looked at comes first. */
function promiseOf(queue: Queue): number {
  const { examined, bugs, kind } = queue;
  const urgency = kind === "wrong-code" ? WRONG_CODE_FIRST[isParallel(queue) ? "parallel" : "sequential"] : 1;
  return (examined === 0 ? 2 : bugs / examined) * urgency;
}

/** A crash that the user has marked needs no more work, since its signature ties all later findings to it. */
function isWorthWork(queue: Queue): boolean {
  return !queue.isMinor && !(queue.isMarked && isPlaced(queue));
}

/** With `onlyUrgent`, it passes over those that can wait. */
export function nextFinding(
  workspace: Workspace,
  skipped: ReadonlySet<string>,
  onlyUrgent = false,
): string | undefined {
  const { docket } = workspace;
  const known = docket.known();
  const isOdd = (id: string): boolean => {
    const { trial } = workspace.findingFor(id).original;
    const parts = trial ? shapeOf(decodeTrial(trial).program) : [];
    return !known.some(({ shape }) => shape && holds(parts, shape));
  };
  for (const { grouping } of docket
    .queues()
    .filter((queue) => isWorthWork(queue) && !(onlyUrgent && canWait(queue)))
    .sort((a, b) => promiseOf(b) - promiseOf(a))) {
    const waiting = docket.waiting(grouping).filter(({ id }) => !skipped.has(id));
    const next = waiting.slice(0, LOOK_AHEAD).find(({ id, isLead }) => isLead || isOdd(id)) ?? waiting[0];
    if (next) return next.id;
  }
  return undefined;
}
