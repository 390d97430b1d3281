/** The CPU time that a campaign spent on hangs and on bugs that it knew already, from its log. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../src/base/lists.js";
import type { Costs } from "../../src/campaign/bill.js";
import { isSlow } from "../../src/core/symptom.js";
import { isMarked } from "../../src/store/bugs.js";
import type { Workspace } from "../../src/store/workspace.js";

interface Line extends Partial<Costs> {
  readonly msg: string;
  readonly finding?: string;
  readonly cpuSeconds?: number;
}

export interface Waste {
  /** Waiting for time limits, in tests and to confirm a hang. */
  readonly hangs: number;
  /** Testing, confirming and triaging findings, but for the first of each new bug. */
  readonly repeats: number;
  /** The part of that for bugs with a mark. */
  readonly marked: number;
  /** Triaging the first finding of each new hang. */
  readonly newHangs: number;
}

export function wasteOf(workspace: Workspace, campaign: number): Waste {
  const lines: Line[] = readFileSync(join(workspace.dir, "logs", `campaign-${campaign}.log`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const stored = lines.flatMap(({ msg, finding = "" }) => (msg === "finding" && workspace.findings.get(finding)) || []);
  const bySeed = new Map(stored.map((finding) => [finding.recipe?.seed, finding]));
  const tests = lines.flatMap(({ failures = {} }) =>
    Object.entries(failures).map(([seed, seconds]) => ({ finding: bySeed.get(seed), seconds })),
  );
  const triages = lines.flatMap(({ finding, cpuSeconds }) =>
    finding && cpuSeconds ? { finding: workspace.findings.get(finding), seconds: cpuSeconds } : [],
  );

  const hasMarks = workspace.bugs.seenBy(campaign).some(({ status }) => isMarked(status));
  const waste = { hangs: sum(lines.map(({ hangs = 0 }) => hangs)), repeats: 0, marked: 0, newHangs: 0 };
  for (const costs of [tests, triages]) {
    const met = new Set<string>();
    for (const { finding, seconds } of costs) {
      const bug = finding && workspace.bugs.get(finding.bug);
      // A finding that was only counted belongs to a bug with many, which is taken for a marked one if there are any.
      if (bug ? isMarked(bug.status) : hasMarks) waste.marked += seconds;
      if (!bug || isMarked(bug.status) || met.has(bug.id)) waste.repeats += seconds;
      else if (costs === triages && isSlow(bug.kind)) waste.newHangs += seconds;
      if (bug) met.add(bug.id);
    }
  }
  return waste;
}
