/** What a unit's failures cost. The log has it, to show whether hangs and known bugs eat a campaign. */
import { cpuSecondsInHangs, cpuSecondsSoFar } from "../process/usage.js";
import { rounded } from "./meter.js";

/** In CPU seconds. */
export interface Costs {
  /** Of all the processes that ran into their time limit. */
  readonly hangs: number;
  /** The rest of what each program with a finding cost on its own, by its seed. */
  readonly failures: Readonly<Record<string, number>>;
}

export class Bill {
  private readonly hangsBefore = cpuSecondsInHangs();
  private readonly seconds = new Map<string, number>();
  private readonly failed = new Set<string | undefined>();

  async charge<Result>(seed: string, work: () => Promise<Result>): Promise<Result> {
    const besideHangs = (): number => cpuSecondsSoFar() - cpuSecondsInHangs();
    const before = besideHangs();
    const result = await work();
    this.seconds.set(seed, (this.seconds.get(seed) ?? 0) + Math.max(0, besideHangs() - before));
    return result;
  }

  noteFinding(seed: string | undefined): void {
    this.failed.add(seed);
  }

  /** Nothing where nothing failed. */
  costs(): Costs | undefined {
    const hangs = rounded(cpuSecondsInHangs() - this.hangsBefore);
    const failures = [...this.seconds].flatMap(([seed, spent]) =>
      this.failed.has(seed) ? [[seed, rounded(spent)]] : [],
    );
    return hangs > 0 || failures.length > 0 ? { hangs, failures: Object.fromEntries(failures) } : undefined;
  }
}
