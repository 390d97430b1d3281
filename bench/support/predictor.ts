import type { Model } from "../../models/model.js";
import { train } from "../../models/train.js";
import { median, range, sum } from "../../src/base/lists.js";
import { Random } from "../../src/base/random.js";
import { readText, table } from "../../src/base/text.js";
import { rewardsIn } from "../../src/campaign/predictor/rewards.js";
import { using, Workspace } from "../../src/store/workspace.js";

const SPLITS = 10;

/** One run of a strategy. */
export interface Hunt {
  readonly cpuSeconds: number;
  /** When each distinct bug came. */
  readonly times: readonly number[];
}

export function flags(options: object): string[] {
  return Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
}

/** How soon BP had as many bugs as QO ended with. A seed on which QO found none says nothing. */
export function verdict(pairs: readonly (readonly [plain: Hunt, filtered: Hunt])[]): string {
  const reached = pairs.map(([plain, filtered]) =>
    plain.times.length === 0
      ? Number.NaN
      : (filtered.times.toSorted((a, b) => a - b)[plain.times.length - 1] ?? Infinity),
  );
  const rows = pairs.map(([plain, filtered], at) =>
    [
      plain.cpuSeconds,
      plain.times.length,
      Math.max(0, ...plain.times),
      filtered.cpuSeconds,
      filtered.times.length,
      reached[at],
    ].map((value) => value.toFixed(0)),
  );
  const shareOf = (time: (plain: Hunt) => number): string =>
    median(reached.map((seconds, at) => seconds / time(pairs[at][0])).filter((share) => !Number.isNaN(share))).toFixed(
      2,
    );
  return [
    table([["QO: CPU s", "bugs", "the last at", "BP: CPU s", "bugs", "as many as QO at"], ...rows]),
    `Median share of QO's CPU time that BP needed: ${shareOf(({ cpuSeconds }) => cpuSeconds)}`,
    `Of QO's time up to its last bug: ${shareOf(({ times }) => Math.max(...times))}`,
  ].join("\n");
}

/** With a few dozen findings, the area under the curve depends much on how they fall into folds, so this deals them anew. */
export async function areasUnderCurve(dir: string, modelPath: string): Promise<string> {
  const { fit }: Model = JSON.parse(readText(modelPath));
  const set = await using(Workspace.read(dir), (workspace) => {
    const rewards = rewardsIn(workspace, true);
    return workspace.examples(fit).read((finding) => rewards.get(finding));
  });
  const random = new Random(0n, "splits");
  const areas = range(SPLITS).flatMap(
    () =>
      train({ ...set, examples: random.shuffled(set.examples) }, { findingsOnly: true }).quality.bug?.areaUnderCurve ??
      [],
  );
  const [mean, least, most] = [sum(areas) / areas.length, Math.min(...areas), Math.max(...areas)].map((area) =>
    area.toFixed(3),
  );
  return `Area under the curve, over ${areas.length} splits: ${mean} (${least} to ${most})`;
}
