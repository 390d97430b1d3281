/**
 * The published set-up: Csmith, gcov features, a model from other seeds, and the five strategies. Time-outs of 30 s make
 * it slow, so it also estimates TP's gain at that limit from a run with a shorter `--timeout`.
 */
import { train } from "../models/train.js";
import { comparisonText } from "../src/campaign/predictor/comparison-text.js";
import { gainText } from "../src/campaign/predictor/wording.js";
import { withScratch } from "../src/process/scratch.js";
import { tablesOf } from "../src/store/comparison.js";
import type { Example } from "../src/store/examples.js";
import type { Comparison } from "../src/store/predictor.js";
import { using, Workspace } from "../src/store/workspace.js";
import { ask } from "./support/campaign.js";
import { settings } from "./support/options.js";
import { flags } from "./support/predictor.js";

const PUBLISHED_TIMEOUT = 30;

const given = settings({
  dir: "",
  "instrumented-cc": "instrumented-gcc/gcc",
  examples: 1000,
  minutes: 30,
  seeds: 3,
  timeout: PUBLISHED_TIMEOUT,
  jobs: 1,
});

await withScratch(async (scratch) => {
  const options = { ...given, dir: given.dir || scratch, generator: "csmith", cc: "gcc", features: "gcov", seed: 1 };
  const comparison = await ask<Comparison>(["evaluate", "--no-reduce", ...flags(options)]);
  const set = await using(Workspace.open(options.dir), (workspace) =>
    workspace.examples(comparison.fit).read(() => undefined),
  );
  console.dir(train(set).quality, { depth: 1 });
  console.log(`${comparisonText(tablesOf(comparison))}\n`);

  // This takes a program that passed the shorter limit to pass the longer one too, as an endless loop would.
  const charged = (example: Example): Example => {
    const testing = example.cost.testing + (example.timedOut ? PUBLISHED_TIMEOUT - given.timeout : 0);
    return { ...example, cost: { ...example.cost, testing } };
  };
  const { TP } = train({ ...set, examples: set.examples.map(charged) }).promise;
  console.log(
    `TP on held-out programs, with time-outs charged ${PUBLISHED_TIMEOUT} s: ${TP ? gainText(TP) : "no forest"}`,
  );
});
