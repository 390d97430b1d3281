import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify";
import { range } from "../src/base/lists.js";
import { countOf, featureIn, magnitudeIn } from "../src/base/magnitude.js";
import type { TrainingSet } from "../src/store/examples.js";
import { importances } from "./forest.js";
import type { Model } from "./model.js";
import { commonBehaviours } from "./rewards.js";

/** A spreadsheet takes 16,384 columns. */
const MOST_FEATURES = 3000;
const LABELS = ["seed", "plain", "weight", "cpu_seconds", "timeout", "bug", "rare_behaviours"];

/** One row for each example. The model's own features come first, and then those that best split the set in two. */
export async function writeDataSet(path: string, set: TrainingSet, { filter }: Model): Promise<void> {
  const { names, examples } = set;
  const used = importances([filter.bug, filter.timeout].flatMap((classifier) => classifier?.forest ?? []));
  const present = new Uint32Array(names.length);
  for (const { features } of examples) for (const entry of features) present[featureIn(entry)]++;
  const merit = (feature: number): number =>
    used.has(names[feature]) ? examples.length : Math.min(present[feature], examples.length - present[feature]);
  const columns = range(names.length)
    .filter((feature) => present[feature] > 0)
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, MOST_FEATURES);
  const common = commonBehaviours(examples);

  function* rows(): Generator<(string | number)[]> {
    yield [...LABELS, ...columns.map((feature) => names[feature])];
    for (const { seed, isPlain, weight, cost, timedOut, hasFailed, behaviours, features } of examples) {
      const counts = new Map(Array.from(features, (entry) => [featureIn(entry), countOf(magnitudeIn(entry))]));
      const rare = behaviours?.filter((entry) => !common.has(featureIn(entry))).length ?? "";
      const labels = [Number(isPlain), weight.toFixed(2), cost.testing.toFixed(4), Number(timedOut), Number(hasFailed)];
      yield [seed, ...labels, rare, ...columns.map((feature) => counts.get(feature) ?? 0)];
    }
  }
  await pipeline(Readable.from(rows()), stringify({ escape_formulas: true }), createWriteStream(path));
}
