/** The search's part of the queue's messages. A kept program is compiled later, so it must bring no option and no code. */
import { z } from "zod";
import { isAllowed } from "../../../generators/mutate/allowed-options.js";
import type { Kept } from "../../core/advice.js";
import { decodeTrial, type StoredTrial } from "../../ir/trial.js";
import { validate } from "../../ir/validate.js";

const count = z.int().nonnegative();
const name = z.string().max(300);
const share = z.number().min(0).max(1);
/** A name, a type, a number or an operator. With no bracket, quote or semicolon, it can make no call. */
const INERT = /^[\w .+\-*/%&|^<>=!~:]*$/;

function isInert(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "string" || INERT.test(value);
  // The printer escapes the text of a string.
  return Object.entries(value).every(
    ([key, part]) => (key === "value" && Object(value).kind === "string") || isInert(part),
  );
}

function isSound(trial: StoredTrial): boolean {
  try {
    validate(decodeTrial(trial).program);
    return isInert(trial.program);
  } catch {
    return false;
  }
}

const kept: z.ZodType<Kept> = z.union([
  z.object({ kind: z.literal("tree"), trial: z.custom<StoredTrial>((trial) => isSound(trial as StoredTrial)) }),
  z
    .object({
      kind: z.literal("text"),
      path: name,
      file: z.object({ name: z.string().regex(/^test\.(c|cc|cpp|cxx|C|ii?)$/), text: z.string().max(2 ** 24) }),
      flags: z
        .array(name)
        .max(500)
        .transform((flags) => flags.filter(isAllowed)),
    })
    .transform((program) => ({ ...program, isForeign: true })),
]);

export const passes = z.array(z.string().regex(/^[\w<>:. -]{1,100}$/)).max(100);

const starved = z.array(z.object({ shape: z.array(name), share, isSlow: z.boolean().optional() }));

export const advice = z.object({
  weights: z.record(name, z.number().min(0).max(100)).optional(),
  starved: starved.optional(),
  starvedEdits: starved.optional(),
  neighbours: z.object({ of: z.array(kept).max(1000), share, reveals: z.boolean().optional() }).optional(),
  listens: z.boolean().optional(),
  sparesHangs: z.boolean().optional(),
  patience: z.number().positive().optional(),
});

const reach = z.object({ programs: count, reached: count });

export const feedback = z.object({
  traits: z.record(
    name,
    z.object({ programs: count, seconds: z.number().nonnegative(), ground: count, repeats: count }),
  ),
  notable: z.array(z.object({ kept, signals: z.array(z.string().max(1000)), traits: z.array(name) })).max(1000),
  census: z.object({ programs: count, parts: z.record(name, count), stalled: z.array(z.array(name)) }).optional(),
  reach: reach.optional(),
  freshReach: reach.optional(),
});
