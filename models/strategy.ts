import { UserError } from "../src/base/errors.js";

/** What the two forests say of a candidate. A forest that has not been trained says nothing. */
export interface Prediction {
  readonly bug?: boolean;
  readonly timeout?: boolean;
}

export interface Strategy {
  /** The forests that it asks. */
  readonly asks: readonly (keyof Prediction)[];
  readonly keeps: (prediction: Prediction) => boolean;
}

export const STRATEGY_NAMES = ["QO", "TP", "BP", "TAB", "TOB"] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

export const STRATEGIES: Readonly<Record<StrategyName, Strategy>> = {
  QO: { asks: [], keeps: () => true },
  TP: { asks: ["timeout"], keeps: ({ timeout }) => !timeout },
  BP: { asks: ["bug"], keeps: ({ bug = true }) => bug },
  TAB: { asks: ["bug", "timeout"], keeps: ({ bug = true, timeout }) => bug && !timeout },
  TOB: { asks: ["bug", "timeout"], keeps: ({ bug = false, timeout }) => bug || !timeout },
};

export function strategyNamed(name: string): StrategyName {
  const found = STRATEGY_NAMES.find((known) => known === name.trim().toUpperCase());
  if (!found) throw new UserError(`no strategy is named "${name}". Choose from ${STRATEGY_NAMES.join(", ")}.`);
  return found;
}
