/** A model on disk. */
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { messageOf, UserError } from "../src/base/errors.js";
import { readText } from "../src/base/text.js";
import { type Fit, MEASURES } from "../src/store/predictor.js";
import type { Tree } from "./forest.js";
import { MODEL_FORMAT, type Model } from "./model.js";

const DEEPEST_TREE = 32;

function isTree(value: unknown, depth = 0): value is Tree {
  if (typeof value === "number") return true;
  if (!Array.isArray(value) || value.length !== 4 || depth > DEEPEST_TREE) return false;
  const [feature, atLeast, ...branches] = value;
  return (
    typeof feature === "string" && typeof atLeast === "number" && branches.every((tree) => isTree(tree, depth + 1))
  );
}

const classifier = z
  .object({
    forest: z.array(z.custom<Tree>((value) => isTree(value))).min(1),
    weights: z.array(z.tuple([z.string(), z.number()])).optional(),
    threshold: z.number(),
  })
  .optional();
export const filterSchema = z.object({ bug: classifier, timeout: classifier, steering: classifier });
const promise = z.object({
  value: z.number(),
  low: z.number(),
  high: z.number(),
  measure: z.enum(MEASURES),
});
const schema = z.object({
  id: z.string(),
  fit: z.object({}),
  examples: z.number(),
  quality: z.object({}),
  promise: z.record(z.string(), promise),
  filter: filterSchema,
  common: z.array(z.string()),
});

const PARTS: Readonly<Record<keyof Fit, string>> = {
  source: "feature source",
  generator: "generator",
  generatorVersion: "generator version",
  compilers: "compiler",
  flags: "flags",
  language: "parts of C",
  probe: "instrumented compiler",
  timeoutSeconds: "time-out",
};

/** Throws a `UserError` that says why, unless the file is a model that was trained for this very set-up. */
export function readModel(path: string, wanted: Fit): Model {
  const text = readText(path);
  let model: Model;
  try {
    model = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not a model: ${messageOf(error)}.`);
  }
  if (typeof model?.format === "number" && model.format !== MODEL_FORMAT) {
    throw new UserError(`${path} has format version ${model.format}, and this Sparfuzz reads version ${MODEL_FORMAT}.`);
  }
  const fault = schema.extend({ format: z.number() }).safeParse(model).error?.issues[0];
  if (fault) throw new UserError(`${path} is not a model: "${fault.path.join(".")}" is missing or damaged.`);
  const misfit = (Object.keys(PARTS) as (keyof Fit)[]).find(
    (part) => !isDeepStrictEqual(model.fit[part], wanted[part]),
  );
  if (!misfit) return model;
  const [was, is] = [model.fit, wanted].map((fit) => [fit[misfit]].flat().join(", ") || "none");
  throw new UserError(`${path} was trained with the ${PARTS[misfit]} "${was}", not "${is}".`);
}

/** A reader sees the old model or the new one, never a part. */
export function writeModel(path: string, model: Model): void {
  const partial = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(partial, `${JSON.stringify(model)}\n`);
  renameSync(partial, path);
}
