/** The published set-up, through the command line: Csmith, gcov features, a model from other seeds, five strategies. */
import type { Quality } from "../models/model.js";
import { comparisonText } from "../src/cli/views/comparison.js";
import { withScratch } from "../src/process/scratch.js";
import type { Table } from "../src/store/comparison.js";
import { ask } from "./support/campaign.js";
import { settings } from "./support/options.js";

const { dir, instrumented, examples, minutes, seeds, timeout, jobs, levels } = settings({
  dir: "",
  instrumented: "instrumented-gcc/gcc",
  examples: 1000,
  minutes: 30,
  seeds: 3,
  timeout: 30,
  jobs: 1,
  levels: "O0,O1,O2,O3,Os",
});

const words = (options: object): string[] =>
  Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);

await withScratch(async (scratch) => {
  const everywhere = words({ dir: dir || scratch, jobs });
  const subject = words({ generator: "csmith", cc: "gcc", timeout, levels });
  const source = words({ features: "gcov", "instrumented-cc": instrumented });
  console.log(await ask([...everywhere, ...subject, "--no-reduce", ...words({ seed: 1, programs: examples })]));
  const model = await ask<Record<"bug" | "timeout", Quality>>([
    "train",
    ...everywhere,
    ...source,
    ...words({ examples }),
  ]);
  console.dir(model, { depth: 2 });
  const evaluation = words({ seed: 1_000_000, minutes, seeds });
  const { tables } = await ask<{ tables: Table[] }>(["evaluate", ...everywhere, ...subject, ...source, ...evaluation]);
  console.log(comparisonText(tables));
});
