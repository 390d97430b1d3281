/** A campaign triages what it finds, between units and on a bounded share of its CPU time. */

import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { codeOf, messageOf } from "../base/errors.js";
import { unique } from "../base/lists.js";
import { cpuSecondsSoFar } from "../process/usage.js";
import { isMarked } from "../store/bugs.js";
import type { Campaign } from "../store/campaigns.js";
import type { Workspace } from "../store/workspace.js";
import type { Executor } from "../toolchain/executor.js";
import { canWait, nextFinding } from "../triage/priority.js";
import type { Releases } from "../triage/releases.js";
import { Triage } from "../triage/triage.js";
import { rounded } from "./meter.js";

const SHARE = 0.25;
/** While a search meets bugs faster than that share could reduce them, the findings that can wait for a lull get less. */
const RUSH = { secondsABug: 40, share: 0.1 };
/** After the last unit, so that a short campaign also ends with its bugs ready to read. */
const CLOSING_SECONDS = 30;
/** Enough for all but the slowest. A reduction that is cut short leaves the user a `fuzz reduce` to run. */
const REDUCE_SECONDS = 60;
/** With this many findings that only look like marked bugs, testing waits for triage. */
const MOST_DOUBTFUL = 8;

export interface TriageContext {
  readonly workspace: Workspace;
  readonly log: Logger;
  readonly executor: Executor;
  readonly releases?: Releases;
  /** The strategy is one that wants new bugs above all. */
  readonly seeksBugs?: boolean;
  /** The CPU time that the whole campaign has used. */
  readonly cpuSeconds: () => number;
  /** How many bugs it has met that the workspace lacked. */
  readonly freshBugs: () => number;
  /** Hears that findings have moved, and to which bug if this campaign has met it. */
  readonly filed: (bug: string | undefined) => void;
}

export class CampaignTriage {
  /** Those that triage tried, and could not tie to a bug. */
  private readonly skipped = new Set<string>();
  private readonly outOfTime = new AbortController();
  private spent = 0;
  private spentOnWhatCanWait = 0;
  private working?: Promise<void>;

  constructor(
    private readonly campaign: Campaign,
    private readonly context: TriageContext,
  ) {}

  /** Takes the place of one job, for as long as triage is behind its share, or a mark might hide a new bug. */
  async keepUp(): Promise<void> {
    const { cpuSeconds, seeksBugs, freshBugs } = this.context;
    const soFar = (): number => cpuSeconds() - this.campaign.cpuSeconds.total;
    const onlyUrgent = (): boolean =>
      !!seeksBugs && freshBugs() * RUSH.secondsABug > soFar() && this.spentOnWhatCanWait > RUSH.share * soFar();
    if (!this.working) return this.workWhile(() => this.spent < SHARE * soFar(), onlyUrgent);
    while (this.working !== undefined && this.doubtful().length > MOST_DOUBTFUL)
      await Promise.race([this.working, sleep(200)]);
  }

  finish(): Promise<void> {
    const limit = this.spent + CLOSING_SECONDS;
    return this.workWhile(() => this.spent < limit);
  }

  /** The time is up. From now on, only what a mark might hide is looked at. */
  hurry(): void {
    this.outOfTime.abort();
  }

  private workWhile(hasTime: () => boolean, onlyUrgent = () => false): Promise<void> {
    const { workspace, executor } = this.context;
    const work = async (): Promise<void> => {
      while (!executor.signal?.aborted) {
        const started = cpuSecondsSoFar();
        const [urgent] = this.doubtful();
        const mayGoOn = hasTime() && !this.outOfTime.signal.aborted;
        const id = urgent ?? (mayGoOn ? nextFinding(workspace, this.skipped, onlyUrgent()) : undefined);
        const finding = id && workspace.findings.get(id);
        if (id) await this.examine(id, urgent ? executor : executor.until(this.outOfTime.signal));
        const seconds = cpuSecondsSoFar() - started;
        this.spent += seconds;
        if (id) this.note(id, seconds);
        if (finding && canWait({ ...finding, generator: finding.recipe?.generator ?? null }))
          this.spentOnWhatCanWait += seconds;
        if (!id) return;
      }
    };
    this.working = work().finally(() => {
      this.working = undefined;
    });
    return this.working;
  }

  private note(id: string, seconds: number): void {
    const { bug, tie } = this.context.workspace.findings.get(id) ?? {};
    this.context.log.info({ finding: id, bug, tie, cpuSeconds: rounded(seconds) }, tie ? "triaged" : "not tied");
  }

  /** A marked bug's own program comes first, since the others can be tied only to what is known of it. */
  private doubtful(): string[] {
    const { docket } = this.context.workspace;
    const ids = docket
      .doubtful(this.campaign.id)
      .flatMap(({ id, lead }) => (lead && docket.isWaiting(lead) ? [lead, id] : id));
    return unique(ids).filter((id) => !this.skipped.has(id));
  }

  private async examine(id: string, executor: Executor): Promise<void> {
    const { workspace, log, filed, releases } = this.context;
    const triage = new Triage(workspace, executor, { releases, cpuSeconds: REDUCE_SECONDS });
    const bugNow = () => workspace.bugs.get(workspace.findings.get(id)?.bug ?? "");
    const before = bugNow();
    try {
      const obstacle = await triage.obstacleFor(workspace.findingFor(id));
      if (obstacle) throw obstacle;
      await triage.examine(id);
    } catch (error) {
      if (codeOf(error)?.startsWith("SQLITE_")) throw error;
      if (!executor.signal?.aborted) log.warn({ finding: id, reason: messageOf(error) }, "triage failed");
    }
    const [finding, bug] = [workspace.findings.get(id), bugNow()];
    if (finding && !finding.tie && !executor.signal?.aborted) this.skipped.add(id);
    // A finding from an earlier night, which waited under a marked bug and is not that bug, is news tonight.
    if (before && isMarked(before.status) && bug?.status === "new") workspace.docket.sight(this.campaign.id, id);
    filed(workspace.docket.isSighted(this.campaign.id, id) ? bug?.id : undefined);
  }
}
