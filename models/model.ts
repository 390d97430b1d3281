import type { Estimate, Fit, Measure } from "../src/store/predictor.js";
import { appealOf, type Weights } from "./appeal.js";
import type { Features } from "./features.js";
import { type Forest, scoreOf } from "./forest.js";
import { STRATEGIES, type StrategyName } from "./strategy.js";

/** A forest, and the score from which it says yes. */
export interface Classifier {
  readonly forest: Forest;
  /** Their appeal is added to the score. */
  readonly weights?: Weights;
  readonly threshold: number;
}

/** All that a worker needs to choose among candidates. It is plain JSON. */
export interface Filter {
  readonly bug?: Classifier;
  readonly timeout?: Classifier;
  /** Says from a candidate's swarm settings alone whether the bug forest might keep it. */
  readonly steering?: Classifier;
}

/** How a forest did on examples that it was not trained on. */
export interface Quality {
  readonly label: "finding" | "rare behaviour" | "time-out";
  readonly examples: number;
  readonly positives: number;
  readonly baseRate: number;
  readonly precision: number;
  readonly recall: number;
  readonly areaUnderCurve: number;
  /** The share of programs in plain order to which it says yes. */
  readonly flagged: number;
  /** The features that its trees lean on most. A correlation below zero speaks against the label. */
  readonly telling: readonly { readonly name: string; readonly correlation: number }[];
}

export const MODEL_FORMAT = 1;

export interface Model {
  readonly format: typeof MODEL_FORMAT;
  readonly id: string;
  readonly fit: Fit;
  readonly trainedAt: string;
  readonly examples: number;
  readonly filter: Filter;
  readonly quality: { readonly bug?: Quality; readonly timeout?: Quality };
  /** The gain over plain order that held-out examples promise. A strategy that could drop nothing has none. */
  readonly promise: Partial<Record<StrategyName, Estimate & { readonly measure: Measure }>>;
  /** The behaviours that are not rare. */
  readonly common: readonly string[];
}

export function says({ forest, weights, threshold }: Classifier, features: Features): boolean {
  return scoreOf(forest, features) + (weights ? appealOf(weights, features) : 0) >= threshold;
}

/** The part of a filter that a strategy uses. */
export function filterFor(strategy: StrategyName, { bug, timeout, steering }: Filter): Filter {
  const { asks, keeps } = STRATEGIES[strategy];
  return {
    bug: asks.includes("bug") ? bug : undefined,
    timeout: asks.includes("timeout") ? timeout : undefined,
    steering: keeps({ bug: false, timeout: false }) ? undefined : steering,
  };
}

export function keeps(strategy: StrategyName, { bug, timeout }: Filter, features: Features): boolean {
  return STRATEGIES[strategy].keeps({ bug: bug && says(bug, features), timeout: timeout && says(timeout, features) });
}

/** A promise is the best of several thresholds, and leaves out the cost of learning, so it needs a margin. */
export function pays({ low }: Estimate): boolean {
  return low > 1.05;
}
