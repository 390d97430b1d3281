/** A failure of a parallel program may come and go. How often it is looked for follows from how often it was seen. */
import type { Rate, Reproducer } from "../store/finding.js";

/** A failure that comes this many times in a row is taken to be steady. */
export const STEADY_RUNS = 3;
const MISSED = 0.01;
const MOST_TRIES_FACTOR = 5;

export function isIntermittent(rate: Rate | undefined): rate is Rate {
  return rate !== undefined && rate.failed < rate.runs;
}

/** How many runs must pass for a program to pass. */
export function triesFor({ pipeline: { tries = 1 }, rate }: Pick<Reproducer, "pipeline" | "rate">): number {
  if (!rate) return tries;
  if (!isIntermittent(rate)) return Math.min(tries, STEADY_RUNS);
  const needed = Math.ceil(Math.log(MISSED) / Math.log(1 - rate.failed / rate.runs));
  return Math.max(tries, Math.min(needed, MOST_TRIES_FACTOR * tries));
}

/** Whether a smaller program fails often enough to stand for a larger one. */
export function isAsFrequent(smaller: Rate | undefined, larger: Rate | undefined): boolean {
  const share = (rate?: Rate): number => (rate ? rate.failed / rate.runs : 1);
  return share(smaller) >= share(larger) / 2;
}

export function rateText(rate: Rate | undefined): string | undefined {
  return isIntermittent(rate) ? `fails in ${rate.failed} of ${rate.runs} runs` : undefined;
}
