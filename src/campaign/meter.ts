import { cpuTimes } from "../process/usage.js";
import type { CpuSeconds, Spent } from "../store/campaigns.js";

/** What a campaign has spent: before this process, in it, and in its lanes. */
export class Meter {
  private readonly started = performance.now();
  private lanes: CpuSeconds = { total: 0, tools: 0 };

  constructor(private readonly before: Spent) {}

  add({ total, tools }: CpuSeconds): void {
    this.lanes = { total: this.lanes.total + total, tools: this.lanes.tools + tools };
  }

  /** Read this before the workers end: from then on the system counts their time as this process's too. */
  read(): Spent {
    const { own, children } = cpuTimes();
    const { wallSeconds, cpuSeconds } = this.before;
    const rounded = (seconds: number): number => Math.round(100 * seconds) / 100;
    return {
      wallSeconds: wallSeconds + (performance.now() - this.started) / 1000,
      cpuSeconds: {
        total: rounded(cpuSeconds.total + this.lanes.total + own + children),
        tools: rounded(cpuSeconds.tools + this.lanes.tools + children),
      },
    };
  }
}
