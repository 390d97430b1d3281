import type { Database } from "better-sqlite3";
import type { Budget, Plan } from "./plan.js";

export interface Counts {
  /** Tested. */
  readonly programs: number;
  /** Filtered out by the predictor. */
  readonly skipped: number;
  readonly timeouts: number;
  /** Comparisons of one program on one input through one pipeline. */
  readonly checks: number;
}

export interface CpuSeconds {
  readonly total: number;
  /** The part that went to compilers and test programs. */
  readonly tools: number;
}

/** What a campaign has used, unfinished units and triage included. */
export interface Spent {
  readonly wallSeconds: number;
  readonly cpuSeconds: CpuSeconds;
}

export interface Campaign extends Spent {
  readonly id: number;
  readonly plan: Plan;
  readonly budget: Budget;
  readonly startedAt: string;
}

export interface FinishedUnit extends Counts {
  readonly position: number;
  /** The model that filtered it. */
  readonly model?: string;
}

interface Row {
  id: number;
  plan: string;
  budget: string;
  started_at: string;
  wall_seconds: number;
  cpu_seconds: number;
  tool_seconds: number;
}

/** Campaigns, and the ledger of the units that each has finished. */
export class Campaigns {
  constructor(private readonly database: Database) {}

  start(plan: Plan, budget: Budget): Campaign {
    const insert = this.database.prepare<string[], Row>(
      "INSERT INTO campaigns (plan, budget, started_at) VALUES (?, ?, ?) RETURNING *",
    );
    return campaignOf(insert.get(JSON.stringify(plan), JSON.stringify(budget), new Date().toISOString()) as Row);
  }

  /** The latest first. */
  list(): Campaign[] {
    return this.database.prepare<[], Row>("SELECT * FROM campaigns ORDER BY id DESC").all().map(campaignOf);
  }

  spend(campaign: number, { wallSeconds, cpuSeconds }: Spent): void {
    this.database
      .prepare("UPDATE campaigns SET wall_seconds = ?, cpu_seconds = ?, tool_seconds = ? WHERE id = ?")
      .run(wallSeconds, cpuSeconds.total, cpuSeconds.tools, campaign);
  }

  /** Enters a unit in the ledger. Says false if it was there already. */
  finish(campaign: number, unit: FinishedUnit, wallSeconds: number): boolean {
    const insert = this.database.prepare(
      "INSERT OR IGNORE INTO units VALUES (@campaign, @position, @programs, @skipped, @timeouts, @checks, @model, @wallSeconds)",
    );
    return insert.run({ ...unit, model: unit.model ?? null, campaign, wallSeconds }).changes > 0;
  }

  isFinished(campaign: number, position: number): boolean {
    const select = this.database.prepare("SELECT 1 FROM units WHERE campaign = ? AND position = ?");
    return select.get(campaign, position) !== undefined;
  }

  /** The sums over the ledger. */
  counts(campaign: number): Counts {
    const select = this.database.prepare<[number], Counts>(
      `SELECT total(programs) AS programs, total(skipped) AS skipped, total(timeouts) AS timeouts, total(checks) AS checks
      FROM units WHERE campaign = ?`,
    );
    return select.get(campaign) as Counts;
  }
}

function campaignOf(row: Row): Campaign {
  return {
    id: row.id,
    plan: JSON.parse(row.plan),
    budget: JSON.parse(row.budget),
    startedAt: row.started_at,
    wallSeconds: row.wall_seconds,
    cpuSeconds: { total: row.cpu_seconds, tools: row.tool_seconds },
  };
}
