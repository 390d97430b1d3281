import { sum } from "../base/lists.js";
import { cpuTimes } from "../process/usage.js";
import type { CpuSeconds, Spent } from "../store/campaigns.js";

const NOTHING: CpuSeconds = { total: 0, tools: 0 };

export function plus(a: CpuSeconds, b: CpuSeconds): CpuSeconds {
  return { total: a.total + b.total, tools: a.tools + b.tools };
}

/** What a campaign has spent: before this process, in it, and in its lanes. */
export class Meter {
  private readonly started = performance.now();
  private lanes = NOTHING;

  constructor(private readonly before: Spent) {}

  add(cpuSeconds: CpuSeconds): void {
    this.lanes = plus(this.lanes, cpuSeconds);
  }

  get wallSeconds(): number {
    return this.before.wallSeconds + (performance.now() - this.started) / 1000;
  }

  /** Read this before the workers end: from then on the system counts their time as this process's too. */
  read(): Spent {
    const { own, children } = cpuTimes();
    const now = {
      "compiling and running": this.lanes.tools,
      "generating and checking": this.lanes.total - this.lanes.tools,
      "triage, training and coordination": own + children,
    };
    const activities = Object.fromEntries(
      Object.entries(now).map(([name, seconds]) => [name, rounded(seconds + (this.before.activities[name] ?? 0))]),
    );
    const tools = this.before.cpuSeconds.tools + this.lanes.tools + children;
    return {
      wallSeconds: this.wallSeconds,
      cpuSeconds: { total: rounded(sum(Object.values(activities))), tools: rounded(tools) },
      activities,
    };
  }
}

export function rounded(seconds: number): number {
  return Math.round(100 * seconds) / 100;
}
