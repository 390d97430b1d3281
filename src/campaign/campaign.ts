/** Hands units to lanes until the budget is spent, and stores what comes back. */
import { setMaxListeners } from "node:events";
import type { Logger } from "pino";
import type { Bug } from "../store/bugs.js";
import type { Campaign, Counts, Spent } from "../store/campaigns.js";
import type { Finding } from "../store/finding.js";
import type { Workspace } from "../store/workspace.js";
import type { Lane, LaneContext } from "./lane.js";
import { Meter } from "./meter.js";
import type { Unit } from "./unit.js";

export interface Standing extends Counts, Spent {
  readonly findings: number;
  readonly bugs: readonly Bug[];
}

export interface CampaignContext {
  readonly workspace: Workspace;
  readonly lanes: readonly Lane[];
  readonly log: Logger;
  /** Ends the campaign at once. */
  readonly signal: AbortSignal;
  /** Hears of a bug when this campaign first meets it. Its finding is on disk by then. */
  readonly announce: (bug: Bug) => void;
  /** Hears how things stand, about once a second. */
  readonly progress: (standing: Standing) => void;
}

/** When time is up, units under way get a tenth of the budget to finish, within these bounds. */
const GRACE_SECONDS = { least: 5, most: 60 };

export async function runCampaign(campaign: Campaign, context: CampaignContext): Promise<Standing> {
  const { workspace, lanes, log } = context;
  const { id, plan, budget } = campaign;
  const meter = new Meter(campaign);
  const halt = new AbortController();
  const signal = AbortSignal.any([context.signal, halt.signal]);
  setMaxListeners(0, signal);
  const secondsLeft = (): number => (budget.seconds ?? Infinity) - meter.read().wallSeconds;
  const grace = Math.min(GRACE_SECONDS.most, Math.max(GRACE_SECONDS.least, (budget.seconds ?? 0) / 10));

  let counts = workspace.campaigns.counts(id);
  let seen: Pick<Standing, "findings" | "bugs"> | undefined;
  const standing = (): Standing => {
    seen ??= { findings: workspace.findings.countSeenBy(id), bugs: workspace.bugs.seenBy(id) };
    return { ...counts, ...seen, ...meter.read() };
  };

  const announced = new Set<string>();
  const record = (finding: Finding): void => {
    const added = workspace.findings.add(finding, { campaign: id, cpuSeconds: meter.read().cpuSeconds.total });
    seen = undefined;
    if (added.id)
      log.info({ finding: added.id, bug: added.bug, kind: finding.kind, seed: finding.recipe?.seed }, "finding");
    if (announced.has(added.bug)) return;
    announced.add(added.bug);
    context.announce(workspace.bugs.get(added.bug) as Bug);
  };
  const laneContext: LaneContext = {
    signal,
    found: record,
    unconfirmed: (seed, what) => log.warn({ seed, what }, "a failure did not come again alone"),
    used: (cpuSeconds) => meter.add(cpuSeconds),
  };

  const units = unitsOf(campaign, workspace);
  const work = async (lane: Lane): Promise<void> => {
    while (!signal.aborted && secondsLeft() > 0) {
      const unit = units.next().value;
      const done = unit && (await lane.run(plan, unit, laneContext));
      if (!done) return;
      workspace.transaction(() => {
        const spent = meter.read();
        workspace.campaigns.spend(id, spent);
        if (workspace.campaigns.finish(id, { ...done, position: unit.position }, spent.wallSeconds))
          counts = added(counts, done);
      });
    }
  };

  log.info({ campaign: id, plan, budget }, "campaign started");
  const ticker = setInterval(() => {
    if (secondsLeft() < -grace) halt.abort();
    context.progress(standing());
  }, 1000);
  try {
    const errors: unknown[] = [];
    const failed = (error: unknown): void => {
      errors.push(error);
      halt.abort();
    };
    await Promise.all(lanes.map((lane) => work(lane).catch(failed)));
    if (errors.length > 0) throw errors[0];
    const last = standing();
    workspace.campaigns.spend(id, last);
    log.info({ ...last, bugs: last.bugs.map((bug) => bug.id) }, "campaign ended");
    return last;
  } finally {
    clearInterval(ticker);
    await Promise.all(lanes.map((lane) => lane.close()));
  }
}

/** The units within the budget that the ledger does not have yet. */
function* unitsOf({ id, plan, budget }: Campaign, workspace: Workspace): Generator<Unit, undefined> {
  const programs = budget.programs ?? Infinity;
  for (let position = 0; position * plan.unitSize < programs; position++) {
    if (workspace.campaigns.isFinished(id, position)) continue;
    yield { position, size: Math.min(plan.unitSize, programs - position * plan.unitSize) };
  }
}

function added(a: Counts, b: Counts): Counts {
  return {
    programs: a.programs + b.programs,
    skipped: a.skipped + b.skipped,
    timeouts: a.timeouts + b.timeouts,
    checks: a.checks + b.checks,
  };
}
