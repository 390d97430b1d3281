import { groupBy, sum } from "../src/base/lists.js";

export interface Judged {
  readonly score: number;
  readonly isPositive: boolean;
  /** How many programs it stands for. */
  readonly weight: number;
}

const weightOf = (some: readonly Judged[]): number => sum(some.map(({ weight }) => weight));

/** The chance that a positive outscores a negative. A tie counts half. */
export function areaUnderCurve(judged: readonly Judged[]): number {
  const ranked = judged.toSorted((a, b) => a.score - b.score);
  let [below, positives, won] = [0, 0, 0];
  for (const tied of groupBy(ranked, ({ score }) => score).values()) {
    const positive = weightOf(tied.filter(({ isPositive }) => isPositive));
    const negative = weightOf(tied) - positive;
    won += positive * (below + negative / 2);
    below += negative;
    positives += positive;
  }
  return positives > 0 && below > 0 ? won / (positives * below) : 0.5;
}

export function ratesAt(
  judged: readonly Judged[],
  threshold: number,
): Record<"baseRate" | "flagged" | "precision" | "recall", number> {
  const flagged = judged.filter(({ score }) => score >= threshold);
  const [hits, positives] = [flagged, judged].map((some) => weightOf(some.filter(({ isPositive }) => isPositive)));
  return {
    baseRate: positives / weightOf(judged),
    flagged: weightOf(flagged) / weightOf(judged),
    precision: hits / weightOf(flagged) || 0,
    recall: hits / positives || 0,
  };
}
