/** Cross-validation: every example is scored by a model that never saw it, nor chose its features by it. */
import { range, sum } from "../src/base/lists.js";
import { countOf, featureIn, magnitudeIn } from "../src/base/magnitude.js";
import { appealOf, fitWeights, pooled, type Weights } from "./appeal.js";
import type { Features } from "./features.js";
import { scoreOf } from "./forest.js";
import { type Garden, type Grown, grow, type Row } from "./grow.js";

const FOLDS = 3;
/** Where there is an appeal, it moves a score this many times as much as the forest does. */
const APPEAL_SAY = 3;

export interface Validated extends Grown {
  readonly weights?: Weights;
  /** For each row. */
  readonly scores: readonly number[];
}

/** A stored example's features, or only those with these numbers. */
export function unpack(entries: Uint32Array, names: readonly string[], wanted?: readonly boolean[]): Features {
  const features: Features = new Map();
  for (const entry of entries) {
    if (!wanted || wanted[featureIn(entry)]) features.set(names[featureIn(entry)], countOf(magnitudeIn(entry)));
  }
  return features;
}

/** The model is the mean of those of the folds. */
export function crossValidate(rows: readonly Row[], garden: Garden, withAppeal: boolean): Validated {
  const { names, random } = garden;
  const order = random.shuffled(range(rows.length)).sort((a, b) => Math.sign(rows[b].pro) - Math.sign(rows[a].pro));
  const scores = new Array<number>(rows.length);
  const parts = range(FOLDS).map((fold) => {
    const seen = order.filter((_, place) => place % FOLDS !== fold).map((at) => rows[at]);
    const unseen = order.filter((_, place) => place % FOLDS === fold);
    const grown = grow(seen, { ...garden, trees: Math.ceil(garden.trees / FOLDS) });
    const weights = withAppeal ? fitWeights(samplesOf(seen), names) : [];
    const wanted = withAppeal ? undefined : names.map((name) => grown.correlations.has(name));
    const held = unseen.map((at) => unpack(rows[at].features, names, wanted));
    const votes = held.map((features) => scoreOf(grown.forest, features));
    const appeals = held.map((features) => appealOf(weights, features));
    const factor = deviation(appeals) > 0 ? (APPEAL_SAY * deviation(votes)) / deviation(appeals) : 0;
    for (const [place, at] of unseen.entries()) scores[at] = votes[place] + factor * appeals[place];
    return { ...grown, weights, factor };
  });
  return {
    forest: parts.flatMap(({ forest }) => forest),
    correlations: new Map(parts.flatMap(({ correlations }) => [...correlations])),
    weights: withAppeal ? pooled(parts.map(({ weights, factor }) => [weights, factor])) : undefined,
    scores,
  };
}

function samplesOf(rows: readonly Row[]) {
  const costed = rows.filter(({ contra }) => contra > 0);
  const rate = sum(costed.map(({ pro }) => pro)) / sum(costed.map(({ contra }) => contra));
  return costed.map(({ features, pro, contra }) => ({ features, surplus: pro - rate * contra, cost: contra }));
}

function deviation(values: readonly number[]): number {
  const mean = sum(values) / values.length;
  return Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / values.length);
}
