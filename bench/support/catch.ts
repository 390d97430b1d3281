/** What the last campaign in a workspace found, as the CPU seconds at which each thing first came. */
import { isApart, isAtRun } from "../../src/core/symptom.js";
import { isPlaced } from "../../src/store/finding.js";
import type { Workspace } from "../../src/store/workspace.js";
import { isParallel } from "../../src/triage/priority.js";
import { faultsBehind } from "../planted/attribution.js";

export interface Sighting {
  readonly name: string;
  readonly seconds: number;
  /** Wrong code or a hang under OpenMP, where one bug is often listed several times. */
  readonly isUnsure?: boolean;
}

function findingsInOrder({ findings }: Workspace, campaign: number) {
  return findings.list({ seenBy: campaign }).toSorted((a, b) => a.cpuSeconds - b.cpuSeconds);
}

/** With no triage, only the bugs that have a signature can be told apart. */
export function newBugsOf(workspace: Workspace, campaign: number, isTriaged: boolean): Sighting[] {
  const findings = findingsInOrder(workspace, campaign);
  return workspace.bugs
    .seenBy(campaign)
    .filter((bug) => bug.status === "new" && !isApart(bug.kind) && (isTriaged || isPlaced(bug)))
    .flatMap(({ id, kind }) => {
      const first = findings.find(({ bug }) => bug === id);
      return first ? { name: id, seconds: first.cpuSeconds, isUnsure: isAtRun(kind) && isParallel(first) } : [];
    });
}

export async function plantedFaultsOf(workspace: Workspace, campaign: number, faults: readonly string[]) {
  const exposed: Sighting[] = [];
  const findings = findingsInOrder(workspace, campaign);
  for (const { id, cpuSeconds } of findings) {
    const hidden = faults.filter((fault) => !exposed.some(({ name }) => name === fault));
    const guilty = await faultsBehind(workspace.findingFor(id).original, hidden, workspace.dir);
    exposed.push(...guilty.map((name) => ({ name, seconds: cpuSeconds })));
  }
  return exposed;
}
