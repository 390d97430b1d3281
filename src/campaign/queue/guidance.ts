/** The predictor's part of the queue's messages. An instrumented compiler is a command, so `gcov` has no place here. */
import { z } from "zod";

const seconds = z.number().nonnegative().max(1e7);
const counted = z.array(z.tuple([z.string().max(1000), z.number().nonnegative()]));
const seed = z.string().regex(/^\d{1,20}$/);

export const guidance = z.object({
  source: z.enum(["shape", "counters"]),
  /** The name on the shelf of each forest. */
  filter: z.record(z.string().max(20), z.string().regex(/^\w{16}$/)).optional(),
  study: z.enum(["all", "failures"]).optional(),
  watch: z.boolean().optional(),
});

export const lesson = z.object({
  observations: z.array(
    z.object({
      seed,
      timedOut: z.boolean(),
      cost: z.object({ making: seconds, probing: seconds, testing: seconds }),
      features: counted.optional(),
      behaviours: counted.optional(),
    }),
  ),
  cpuSeconds: z.object({ total: seconds, screening: seconds, probing: seconds }),
});
