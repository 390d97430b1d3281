/** Hands units to lanes until the budget is spent, and stores what comes back. */
import { setMaxListeners } from "node:events";
import type { Logger } from "pino";
import { codeOf, messageOf, UserError } from "../base/errors.js";
import { isApart } from "../core/symptom.js";
import type { Bug } from "../store/bugs.js";
import type { Campaign, Conclusion, Counts, Spent } from "../store/campaigns.js";
import { type Finding, idOf, isPlaced } from "../store/finding.js";
import type { Added } from "../store/findings.js";
import type { Workspace } from "../store/workspace.js";
import type { Executor } from "../toolchain/executor.js";
import { conclusionOf } from "./conclusion.js";
import { Herald } from "./herald.js";
import { type Lane, UnitFailure } from "./lane.js";
import { Meter } from "./meter.js";
import { unitsOf } from "./rota.js";
import { keepFull } from "./schedule.js";
import type { Search } from "./search.js";
import { CampaignTriage, type TriageContext } from "./triage.js";
import type { Unit } from "./unit.js";
import { Watch } from "./watch.js";

export interface Standing extends Counts, Spent {
  readonly findings: number;
  readonly bugs: readonly Bug[];
  /** Units that this process gave up on. The log has the reasons. */
  readonly failedUnits: number;
}

export interface CampaignContext {
  readonly workspace: Workspace;
  readonly lanes: readonly Lane[];
  readonly log: Logger;
  /** Its signal ends the campaign at once. */
  readonly executor: Executor;
  /** With none, the tracks take turns in fixed shares, and nothing is learnt. */
  readonly search?: Search;
  /** Runs before the first unit, once the compilers are known to be the campaign's, and within its budget. */
  readonly begin?: (executor: Executor) => Promise<void>;
  /** Absent where findings are to stay in their rough groups. */
  readonly triage?: Pick<TriageContext, "releases" | "seeksBugs">;
  /** Hears of a bug when this campaign first meets it. Its finding is on disk by then. */
  readonly announce: (bug: Bug) => void;
  /** Hears how things stand, about once a second. */
  readonly progress: (standing: Standing) => void;
}

/** When time is up, units under way get a tenth of the budget to finish, within these bounds. */
const GRACE_SECONDS = { least: 5, most: 60 };
const MOST_FAILURES_IN_A_ROW = 5;
const TICKS_BETWEEN_COUNTS = 30;

/** Runs what is left of a campaign, and closes the lanes. */
export async function runCampaign(
  campaign: Campaign,
  context: CampaignContext,
): Promise<Standing & { conclusion: Conclusion }> {
  const { workspace, lanes, log, executor } = context;
  try {
    workspace.campaigns.conclude(campaign.id);
    const watch = await Watch.over(campaign.plan, executor.apart(), workspace.dir, campaign.stamps);
    if (!campaign.stamps) workspace.campaigns.stamp(campaign.id, watch.stamps);
    const standing = await new Coordinator(campaign, context, watch).run();
    const conclusion = conclusionOf(campaign, standing, !!executor.signal?.aborted);
    workspace.campaigns.conclude(campaign.id, conclusion);
    return { ...standing, conclusion };
  } catch (error) {
    log.error({ reason: messageOf(error) }, "campaign stopped");
    if (!isUnwritable(error)) {
      try {
        workspace.campaigns.conclude(campaign.id, { kind: "stopped", reason: messageOf(error).split("\n")[0] });
      } catch (later) {
        // A full disk may be the very reason, and the first error names the cure.
        if (!isUnwritable(later)) throw later;
      }
      throw error;
    }
    throw new UserError(
      `cannot write to ${workspace.dir} (${messageOf(error)}). Is the disk full? The store is sound. Free some space, and go on with --resume.`,
    );
  } finally {
    await Promise.all(lanes.map((lane) => lane.close()));
  }
}

function isUnwritable(error: unknown): boolean {
  return /^SQLITE_(FULL|IOERR)/.test(codeOf(error) ?? "");
}

class Coordinator {
  private readonly meter: Meter;
  private readonly halt = new AbortController();
  private readonly failure = new AbortController();
  private readonly signal: AbortSignal;
  private readonly executor: Executor;
  private readonly units: Iterator<Unit, undefined>;
  private readonly triage?: CampaignTriage;
  private readonly herald: Herald;
  private readonly errors: unknown[] = [];
  private failures = { all: 0, inARow: 0, last: "" };
  private counts: Counts;
  private ticks = 0;
  private freshBugs = 0;
  /** Counting these takes a look at every finding, so it is done for a new bug, and otherwise only now and then. */
  private seen?: Pick<Standing, "findings" | "bugs">;

  constructor(
    private readonly campaign: Campaign,
    private readonly context: CampaignContext,
    private readonly watch: Watch,
  ) {
    this.meter = new Meter(campaign);
    this.executor = context.executor.until(this.halt.signal);
    this.signal = this.executor.signal as AbortSignal;
    setMaxListeners(0, this.signal);
    const { workspace, search } = context;
    this.units = unitsOf(campaign.plan, campaign.budget, workspace.campaigns.ledger(campaign.id), search?.chooser);
    this.counts = workspace.campaigns.counts(campaign.id);
    this.herald = new Herald(workspace, !!context.triage, (bug, isFresh) => {
      this.seen = undefined;
      if (isFresh && !isApart(bug.kind)) this.freshBugs++;
      search?.met(bug, isFresh);
      context.announce(bug);
    });
    const cpuSeconds = (): number => this.meter.read().cpuSeconds.total;
    // Triage goes on when the time for testing is up, since a finding that it has not tied may be a new bug.
    const own = { workspace, log: context.log, executor: context.executor.until(this.failure.signal), cpuSeconds };
    const news = { filed: this.herald.meet, freshBugs: () => this.freshBugs };
    this.triage = context.triage && new CampaignTriage(campaign, { ...own, ...news, ...context.triage });
  }

  async run(): Promise<Standing> {
    const { workspace, lanes, log, begin } = this.context;
    const { id, plan, budget } = this.campaign;
    log.info({ campaign: id, plan, budget, done: this.counts }, "campaign started");
    this.watch.check();
    const ticker = setInterval(() => this.tick().catch(this.stop), 1000);
    try {
      await begin?.(this.executor);
      const work = (lane: Lane, unit: Unit) => this.test(lane, unit).then(() => this.triage?.keepUp());
      await Promise.all(lanes.map((lane) => keepFull(lane, this.next, (unit) => work(lane, unit).catch(this.stop))));
      await this.triage?.finish();
    } finally {
      clearInterval(ticker);
    }
    if (!this.errors.some((error) => codeOf(error)?.startsWith("SQLITE_"))) {
      workspace.docket.release(id);
      this.herald.finish(id);
      this.context.search?.save();
    }
    if (this.errors.length > 0) {
      // A full disk or a compiler half replaced shows in many ways. Name the cause.
      this.watch.check();
      throw this.errors[0];
    }
    if (this.failures.all > 0 && this.counts.programs === 0) throw this.givingUp();
    this.seen = undefined;
    const last = this.standing();
    workspace.campaigns.spend(id, last);
    log.info({ ...last, bugs: last.bugs.map((bug) => bug.id) }, "campaign ended");
    return last;
  }

  private readonly stop = (error: unknown): void => {
    this.errors.push(error);
    this.halt.abort();
    this.failure.abort();
  };

  private async tick(): Promise<void> {
    const { seconds = Infinity } = this.campaign.budget;
    const grace = Math.min(GRACE_SECONDS.most, Math.max(GRACE_SECONDS.least, seconds / 10));
    if (this.meter.wallSeconds > seconds + grace) {
      this.halt.abort();
      this.triage?.hurry();
    }
    if (++this.ticks % TICKS_BETWEEN_COUNTS === 0) this.seen = undefined;
    const standing = this.standing();
    this.context.workspace.campaigns.spend(this.campaign.id, standing);
    this.context.progress(standing);
    await this.watch.patrol();
  }

  /** The next unit within the budget that the ledger does not have. */
  private readonly next = (): Unit | undefined => {
    const isOver = this.signal.aborted || this.meter.wallSeconds >= (this.campaign.budget.seconds ?? Infinity);
    return isOver ? undefined : this.units.next().value;
  };

  private async test(lane: Lane, unit: Unit): Promise<void> {
    const { workspace, log, search } = this.context;
    const { id, plan } = this.campaign;
    // Findings that are only counted enter the store with their unit, so a unit that runs twice counts them once.
    const surplus = new Map<string, string>();
    let cpuSeconds = 0;
    const done = await lane
      .run(plan, search?.advise(unit) ?? unit, {
        signal: this.signal,
        found: (finding) => {
          const added = this.record(finding, unit);
          if (!added.id) surplus.set(idOf(finding), added.bug);
        },
        unconfirmed: (seed, what) => log.warn({ seed, what }, "a failure did not come again alone"),
        used: (more) => {
          cpuSeconds += Math.max(0, more.total);
          this.meter.add(more);
        },
      })
      .catch((error) => this.failed(unit, error));
    if (!done) return;
    this.watch.check();
    this.failures.inARow = 0;
    if (done.costs) log.info({ position: unit.position, ...done.costs }, "costs");
    const isNew = workspace.transaction(() => {
      const finished = { ...done, ...unit, cpuSeconds, reach: done.feedback?.reach };
      if (!workspace.campaigns.finish(id, finished, this.meter.wallSeconds)) return false;
      for (const bug of surplus.values()) workspace.findings.addSurplus(id, bug);
      search?.learn(unit, done.feedback, cpuSeconds);
      return true;
    });
    if (isNew) this.counts = plus(this.counts, done);
  }

  private record(finding: Finding, unit: Unit): Added {
    const { workspace, log } = this.context;
    this.watch.check();
    const sighting = { campaign: this.campaign.id, cpuSeconds: this.meter.read().cpuSeconds.total };
    const added = workspace.findings.add(finding, { ...sighting, triages: !!this.triage });
    if (added.id)
      log.info({ finding: added.id, bug: added.bug, kind: finding.kind, seed: finding.recipe?.seed }, "finding");
    this.context.search?.found(unit, finding, added.isNewBug);
    // A finding with no signature may only look like that bug, until triage has seen it.
    if (!this.triage || !added.id || isPlaced(finding)) this.herald.meet(added.bug);
    return added;
  }

  /** One bad unit does not cost the night. It stays out of the ledger, so `--resume` tries it again. */
  private failed(unit: Unit, error: unknown): undefined {
    if (!(error instanceof UnitFailure)) throw error;
    this.context.log.error({ ...unit, reason: error.message }, "unit failed");
    this.failures = { all: this.failures.all + 1, inARow: this.failures.inARow + 1, last: error.message };
    if (this.failures.inARow >= MOST_FAILURES_IN_A_ROW) throw this.givingUp();
    return undefined;
  }

  private givingUp(): UserError {
    return new UserError(`units of work keep failing. The last reason: ${this.failures.last}`);
  }

  private standing(): Standing {
    const { findings, bugs } = this.context.workspace;
    const { id } = this.campaign;
    this.seen ??= { findings: findings.countSeenBy(id), bugs: bugs.seenBy(id) };
    return { ...this.counts, ...this.seen, ...this.meter.read(), failedUnits: this.failures.all };
  }
}

function plus(a: Counts, b: Counts): Counts {
  return {
    programs: a.programs + b.programs,
    skipped: a.skipped + b.skipped,
    timeouts: a.timeouts + b.timeouts,
    checks: a.checks + b.checks,
    refused: a.refused + b.refused,
  };
}
