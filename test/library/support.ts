import { runCase, strictEquality, testCase } from "../../src/index.js";
import { withScratch } from "../../src/process/scratch.js";

const OPTIONS = { seed: 1n, iterations: 100, epsilon: 1e-6, pipeline: { cc: ["cc"], flags: ["-O2"] } };

/** What a transformer makes of these inputs. */
export function outcomesOf(transformer, inputs, pipeline = OPTIONS.pipeline) {
  return withScratch(async (scratch) =>
    (await transformer.prepare({ options: { ...OPTIONS, pipeline }, scratch }))(inputs),
  );
}

/** The same, with a discard as "discard" and a fault as its kind. */
export async function valuesOf(transformer, inputs) {
  const outcomes = await outcomesOf(transformer, inputs);
  return outcomes.map(({ kind, value, fault }) => (kind === "ok" ? value : (fault?.kind ?? kind)));
}

export function tried(definition, options = {}) {
  return runCase(testCase({ name: "a case", prop: strictEquality, ...definition }), { seed: 1, ...options });
}
