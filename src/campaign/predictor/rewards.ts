import type { Workspace } from "../../store/workspace.js";

/** With this many findings a bug is well known, and one more is no reward. */
export const WELL_KNOWN = 50;

/** For each finding that is still a reward, its bug as triage has it now. */
export function rewardsIn({ bugs, findings }: Workspace, countsKnown = false): Map<string, string> {
  const open = bugs
    .list()
    .filter(({ status, findings }) => (countsKnown ? status !== "suspect" : status === "new" && findings < WELL_KNOWN));
  return new Map(open.flatMap((bug) => findings.list({ bug: bug.id }).map(({ id }) => [id, bug.id])));
}
