/** Grows a random forest whose score rises with what a program yields for what it costs. */
import { RandomForestRegression } from "ml-random-forest";
import { range, sum } from "../src/base/lists.js";
import { countOf, featureIn } from "../src/base/magnitude.js";
import type { Random } from "../src/base/random.js";
import type { Forest, Tree } from "./forest.js";
import { type Column, selectFeatures } from "./select.js";

/** One example, as a forest sees it: how much it weighs in the positive class, and how much in the other. */
export interface Row {
  readonly features: Uint32Array;
  readonly pro: number;
  readonly contra: number;
}

export interface Garden {
  /** The name of each feature, by its number. */
  readonly names: readonly string[];
  /** Whether each may be used. */
  readonly allowed: readonly boolean[];
  readonly trees: number;
  readonly depth: number;
  readonly random: Random;
}

export interface Grown {
  readonly forest: Forest;
  readonly correlations: ReadonlyMap<string, number>;
}

const SELECTED = 72;
const FEATURES_A_TREE = 18;
const MOST_OF_A_CLASS = 400;
/** A program that the probe fails on has no features, so none is in every example. */
const NEARLY_ALL = 0.95;

export function grow(rows: readonly Row[], garden: Garden): Grown {
  const { names, allowed, trees, random } = garden;
  const [pros, contras] = [rows.map(({ pro }) => pro), rows.map(({ contra }) => contra)];
  const balance = sum(pros) / sum(contras);
  const columns = selectFeatures(
    rows.map(({ features }) => features),
    rows.map(({ pro, contra }) => pro - balance * contra),
    allowed,
    SELECTED,
  );
  const size = Math.min(MOST_OF_A_CLASS, Math.ceil(rows.length / 2));
  const [drawPro, drawContra] = [pros, contras].map((weights) => sampler(weights, random));
  const forest = range(trees).map(() =>
    columns.length === 0 ? 0.5 : growTree(range(size).map(drawContra), range(size).map(drawPro), columns, garden),
  );
  return { forest, correlations: new Map(columns.map(({ feature, correlation }) => [names[feature], correlation])) };
}

/**
 * Among thousands of rare features, some fit a few dozen positives by chance, and hide a weak but real trend, such as that
 * large programs time out more. Shallow trees on the features that nearly every example has can follow only such a trend.
 */
export function wary(garden: Garden, examples: readonly Pick<Row, "features">[]): Garden {
  const holders = new Uint32Array(garden.names.length);
  for (const { features } of examples) for (const entry of features) holders[featureIn(entry)]++;
  return { ...garden, depth: 2, allowed: Array.from(holders, (count) => count >= NEARLY_ALL * examples.length) };
}

interface LibraryNode {
  readonly splitColumn: number;
  readonly splitValue: number;
  readonly left?: LibraryNode;
  readonly right?: LibraryNode;
  readonly distribution: number;
}

/**
 * The library tries a split wherever the label changes along a sorted column. With the classes one after the other, that
 * is twice for each distinct value rather than for nearly every row, so the bag is drawn here and not by the library.
 */
function growTree(
  negatives: readonly number[],
  positives: readonly number[],
  columns: readonly Column[],
  { names, depth, random }: Garden,
): Tree {
  const library = new RandomForestRegression({
    nEstimators: 1,
    maxFeatures: Math.min(columns.length, FEATURES_A_TREE),
    replacement: false,
    useSampleBagging: false,
    noOOB: true,
    seed: random.below(2 ** 31),
    treeOptions: { maxDepth: depth, gainThreshold: -1, minNumSamples: Math.max(4, positives.length / 10) },
  });
  library.train(
    [...negatives, ...positives].map((row) => columns.map(({ magnitudes }) => magnitudes[row])),
    [...negatives.map(() => 0), ...positives.map(() => 1)],
  );
  const { indexes, estimators } = library as unknown as { indexes: number[][]; estimators: { root: LibraryNode }[] };
  const plain = ({ left, right, splitColumn, splitValue, distribution }: LibraryNode): Tree =>
    left && right
      ? [names[columns[indexes[0][splitColumn]].feature], countOf(Math.ceil(splitValue)), plain(left), plain(right)]
      : Math.round(1000 * distribution) / 1000;
  return plain(estimators[0].root);
}

/** Draws positions, each as often as its weight says. */
function sampler(weights: readonly number[], random: Random): () => number {
  let total = 0;
  const ends = weights.map((weight) => (total += weight));
  return () => {
    const point = random.fraction() * total;
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] > point) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}
