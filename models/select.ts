/** Feature selection: from hundreds of thousands, the few that tell most about one label. */
import { range, sum } from "../src/base/lists.js";
import { featureIn, magnitudeIn } from "../src/base/magnitude.js";

export interface Column {
  readonly feature: number;
  readonly correlation: number;
  /** For each row. */
  readonly magnitudes: Uint8Array;
}

const SHORTLIST = 500;
/** How much of what a chosen feature explains is then held against the others. Below 1, near twins still get in. */
const SHRINKAGE = 0.5;
const FEWEST_ROWS = 3;

/** Ranks by correlation with the target, then chooses one at a time by what the earlier ones leave unexplained. */
export function selectFeatures(
  rows: readonly Uint32Array[],
  target: readonly number[],
  allowed: readonly boolean[],
  count: number,
): Column[] {
  const mean = sum(target) / target.length;
  const residual = Float64Array.from(target, (value) => value - mean);
  const left = shortlist(rows, residual, allowed);
  const chosen: Column[] = [];
  while (chosen.length < count && left.length > 0) {
    const products = left.map(({ magnitudes }) => dot(magnitudes, residual));
    const explained = left.map(({ spread }, at) => products[at] ** 2 / spread);
    const best = explained.indexOf(Math.max(...explained));
    const [column] = left.splice(best, 1);
    const slope = (SHRINKAGE * products[best]) / column.spread;
    for (let row = 0; row < rows.length; row++) residual[row] -= slope * (column.magnitudes[row] - column.mean);
    chosen.push(column);
  }
  return chosen;
}

function shortlist(rows: readonly Uint32Array[], centred: Float64Array, allowed: readonly boolean[]) {
  const [present, totals, squares, products] = range(4).map(() => new Float64Array(allowed.length));
  for (const [at, row] of rows.entries()) {
    for (let entry = 0; entry < row.length; entry++) {
      const feature = featureIn(row[entry]);
      const magnitude = magnitudeIn(row[entry]);
      present[feature]++;
      totals[feature] += magnitude;
      squares[feature] += magnitude * magnitude;
      products[feature] += magnitude * centred[at];
    }
  }
  const scale = Math.sqrt(dot(centred, centred));
  const spreads = squares.map((square, feature) => square - totals[feature] ** 2 / rows.length);
  const correlations = products.map((product, feature) => product / (scale * Math.sqrt(spreads[feature])));
  const columns = range(allowed.length)
    .filter((feature) => allowed[feature] && present[feature] >= FEWEST_ROWS && spreads[feature] > 1e-6)
    .sort((a, b) => Math.abs(correlations[b]) - Math.abs(correlations[a]))
    .slice(0, SHORTLIST)
    .map((feature) => ({
      feature,
      correlation: correlations[feature],
      mean: totals[feature] / rows.length,
      spread: spreads[feature],
      magnitudes: new Uint8Array(rows.length),
    }));

  const places = new Int16Array(allowed.length).fill(-1);
  for (const [place, { feature }] of columns.entries()) places[feature] = place;
  for (const [at, row] of rows.entries()) {
    for (let entry = 0; entry < row.length; entry++) {
      const place = places[featureIn(row[entry])];
      if (place >= 0) columns[place].magnitudes[at] = magnitudeIn(row[entry]);
    }
  }
  return columns;
}

function dot(a: Uint8Array | Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < b.length; at++) total += a[at] * b[at];
  return total;
}
