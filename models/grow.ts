/** Grows a random forest whose score rises with what a program yields for what it costs. */
import { RandomForestRegression } from "ml-random-forest";
import { range, sum } from "../src/base/lists.js";
import { countOf } from "../src/base/magnitude.js";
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
  readonly random: Random;
}

export interface Grown {
  readonly forest: Forest;
  readonly correlations: ReadonlyMap<string, number>;
}

const SELECTED = 72;
const FEATURES_A_TREE = 18;
const MOST_OF_A_CLASS = 400;
const TREE_OPTIONS = { maxDepth: 5, gainThreshold: -1 };

export function grow(rows: readonly Row[], { names, allowed, trees, random }: Garden): Grown {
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
    columns.length === 0
      ? 0.5
      : growTree(range(size).map(drawContra), range(size).map(drawPro), columns, names, random),
  );
  return { forest, correlations: new Map(columns.map(({ feature, correlation }) => [names[feature], correlation])) };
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
  names: readonly string[],
  random: Random,
): Tree {
  const library = new RandomForestRegression({
    nEstimators: 1,
    maxFeatures: Math.min(columns.length, FEATURES_A_TREE),
    replacement: false,
    useSampleBagging: false,
    noOOB: true,
    seed: random.below(2 ** 31),
    treeOptions: { ...TREE_OPTIONS, minNumSamples: Math.max(4, positives.length / 10) },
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
