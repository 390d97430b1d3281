import { median } from "../../src/base/lists.js";
import { table } from "../../src/base/text.js";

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
  const shares = reached
    .map((seconds, at) => seconds / pairs[at][0].cpuSeconds)
    .filter((share) => !Number.isNaN(share));
  return [
    table([["QO: CPU s", "bugs", "the last at", "BP: CPU s", "bugs", "as many as QO at"], ...rows]),
    `Median share of QO's CPU time that BP needed: ${median(shares).toFixed(2)}`,
  ].join("\n");
}
