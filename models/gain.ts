/** What filtering gains: the CPU time that plain order would need for the same yield, over the time that was spent. */
import type { Estimate } from "../src/store/predictor.js";

/** For a two-sided interval of 95%. */
const Z = 1.96;

/** A running ratio of two sums, with its uncertainty. */
class Ratio {
  count = 0;
  above = 0;
  below = 0;
  private readonly products = { above: 0, below: 0, across: 0 };

  add(above: number, below: number): void {
    this.count++;
    this.above += above;
    this.below += below;
    this.products.above += above * above;
    this.products.below += below * below;
    this.products.across += above * below;
  }

  get value(): number {
    return this.above / this.below;
  }

  /** The variance of its logarithm, by the delta method. */
  get variance(): number {
    const { value, products, count } = this;
    const squares = products.above - 2 * value * products.across + value * value * products.below;
    return ((Math.max(0, squares) / this.above ** 2) * count) / (count - 1);
  }
}

export function estimateOf(value: number, varianceOfLog: number): Estimate {
  const reach = Math.exp(Z * Math.sqrt(varianceOfLog));
  return { value, low: value / reach, high: value * reach };
}

/** With fewer yielding programs than this in the control, an interval would mean nothing. */
const FEWEST_HITS = 5;

/** Compares filtered programs with the control, on one measure of yield. */
export class Contrast {
  private readonly controlPerSecond = new Ratio();
  private readonly filteredPerProgram = new Ratio();
  private readonly hits = { control: 0, filtered: 0 };

  addControl(yielded: number, cpuSeconds: number): void {
    this.controlPerSecond.add(yielded, cpuSeconds);
    if (yielded > 0) this.hits.control++;
  }

  addFiltered(yielded: number): void {
    this.filteredPerProgram.add(yielded, 1);
    if (yielded > 0) this.hits.filtered++;
  }

  /** Plain order is worth its own CPU time. What else was spent, on screening, probing and training, is worth nothing. */
  gain(filteredPrograms: number, plainSeconds: number, allSeconds: number): Estimate | undefined {
    const { controlPerSecond: control, filteredPerProgram: filtered, hits } = this;
    if (hits.control < FEWEST_HITS) return undefined;
    const worth = (yielded: number): number => (filteredPrograms * yielded) / control.value;
    const whole = (seconds: number): number => (seconds + plainSeconds) / allSeconds;
    if (hits.filtered === 0) {
      // The rule of three bounds a rate that was never seen.
      return filtered.count > 0
        ? { value: whole(0), low: whole(0), high: whole(worth(3 / filtered.count)) }
        : undefined;
    }
    if (filtered.count < FEWEST_HITS) return undefined;
    const { value, low, high } = estimateOf(worth(filtered.value), control.variance + filtered.variance);
    return { value: whole(value), low: whole(low), high: whole(high) };
  }
}
