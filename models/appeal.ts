/**
 * A sum of weights over a program's features, for each unit of its size. Rare behaviour has thousands of causes, each of
 * them rare too. A forest of a few dozen features sees only the largest; a ridge regression has room for them all.
 */
import { range, sum } from "../src/base/lists.js";
import { featureIn } from "../src/base/magnitude.js";
import { type Features, SIZE, SIZE_OF_NOTHING } from "./features.js";

export type Weights = readonly (readonly [feature: string, weight: number])[];

/** A feature's weight is halved if only this many examples have it. */
const RIDGE = 300;
const PASSES = 12;
const MOST_WEIGHTS = 4000;

const tables = new WeakMap<Weights, ReadonlyMap<string, number>>();

export function appealOf(weights: Weights, features: Features): number {
  const table = tables.get(weights) ?? new Map(weights);
  tables.set(weights, table);
  let total = 0;
  for (const name of features.keys()) total += table.get(name) ?? 0;
  return total / (SIZE_OF_NOTHING + (features.get(SIZE) ?? 0));
}

export interface Sample {
  readonly features: Uint32Array;
  /** By how much its reward exceeds what its cost would earn on average. */
  readonly surplus: number;
  readonly cost: number;
}

/** By coordinate descent. A large program's reward varies more, so it is trusted less. */
export function fitWeights(samples: readonly Sample[], names: readonly string[]): Weights {
  const usual = sum(samples.map(({ cost }) => cost)) / samples.length;
  const trust = Float64Array.from(samples, ({ cost }) => usual / Math.max(cost, usual / 4));
  const residual = Float64Array.from(samples, ({ surplus }) => surplus);
  const holders = names.map((): number[] => []);
  for (const [at, { features }] of samples.entries()) for (const entry of features) holders[featureIn(entry)].push(at);

  const weights = new Float64Array(names.length);
  for (const _ of range(PASSES)) {
    for (const [feature, rows] of holders.entries()) {
      let [pull, stiffness] = [-RIDGE * weights[feature], RIDGE];
      for (const row of rows) {
        pull += trust[row] * residual[row];
        stiffness += trust[row];
      }
      const step = pull / stiffness;
      weights[feature] += step;
      for (const row of rows) residual[row] -= step;
    }
  }
  return names.flatMap((name, feature) => (weights[feature] ? [[name, weights[feature]] as const] : []));
}

/** The mean of several sets of weights, each times its factor, less the smallest weights. */
export function pooled(sets: readonly (readonly [weights: Weights, factor: number])[]): Weights {
  const totals = new Map<string, number>();
  for (const [weights, factor] of sets) {
    for (const [name, weight] of weights) totals.set(name, (totals.get(name) ?? 0) + (weight * factor) / sets.length);
  }
  return [...totals]
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, MOST_WEIGHTS)
    .map(([name, weight]) => [name, Number(weight.toPrecision(3))]);
}
