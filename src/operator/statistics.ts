import type { Metrics } from "../core/transformer.js";
import type { Judgement } from "./judge.js";

/** Counts what became of a case's inputs, without keeping them. */
export class Statistics {
  tested = 0;
  discarded = 0;
  private readonly discards = new Map<string, number>();
  private readonly totals: { transformer: string; count: number; sums: Record<string, number> }[] = [];

  add(judgement: Judgement<unknown, unknown>): void {
    if (judgement.kind === "discarded") {
      this.discarded++;
      this.discards.set(judgement.reason, (this.discards.get(judgement.reason) ?? 0) + 1);
    } else if (judgement.kind === "passed") {
      this.tested++;
      for (const [at, result] of judgement.results.entries()) {
        this.totals[at] ??= { transformer: result.transformer, count: 0, sums: {} };
        if (result.kind === "fault") continue;
        const total = this.totals[at];
        total.count++;
        for (const name in result.metrics) total.sums[name] = (total.sums[name] ?? 0) + result.metrics[name];
      }
    }
  }

  commonestDiscard(): string | undefined {
    return [...this.discards].sort(([, a], [, b]) => b - a)[0]?.[0];
  }

  means(): { transformer: string; metrics: Metrics }[] {
    return this.totals.map(({ transformer, count, sums }) => ({
      transformer,
      metrics: Object.fromEntries(
        Object.entries(sums).map(([name, sum]) => [name, Number((sum / count).toPrecision(9))]),
      ),
    }));
  }
}
