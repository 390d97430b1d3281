/** What passes through the queue. No message holds a command or a path, and each side validates all that it reads. */
import { z } from "zod";
import { MOST_STATEMENTS } from "../../../generators/programs/large.js";
import { UserError } from "../../base/errors.js";
import type { Descent, Edit } from "../../core/candidate.js";
import { KINDS } from "../../core/symptom.js";
import { FEATURES } from "../../ir/features.js";
import type { Recipe } from "../../ir/recipe.js";
import { LIMITS } from "../../process/ending.js";
import type { Finding, Reproducer } from "../../store/finding.js";
import type { Request } from "../plan.js";
import type { Unit, UnitResult } from "../unit.js";
import { advice, feedback, passes } from "./advice.js";
import { guidance, lesson } from "./guidance.js";

/** It rises whenever a message changes its form. */
export const QUEUE_FORMAT = 2;

/** A schema for every field, so that a new field which has none is a type error. */
type Shape<T> = { readonly [Key in keyof Required<T>]: z.ZodType<T[Key]> };

const count = z.int().nonnegative();
const seconds = z.number().nonnegative().max(1e7);
const seed = z.string().regex(/^\d{1,20}$/);
const word = z.string().max(200);
/** It reaches a terminal and a log. */
const line = z.string().transform((text) => text.replace(/[^\P{Cc}\n]/gu, "").slice(0, 2000));
const level = z.string().regex(/^-O(\d?|[szg]|fast)$/);
const amounts = z.array(count.max(4096)).max(100).optional();
const features = z.array(z.enum(FEATURES));

const size = count.max(MOST_STATEMENTS);

const stage = z.enum(["compile", "assemble", "link"]);

const runId = z.uuid();

/** What a campaign's user asked for, less the commands and paths. */
const request = z.object({
  seed: seed.transform(BigInt),
  strategy: word,
  generators: z.array(word).optional(),
  size: size.optional(),
  mixes: z.boolean().optional(),
  compileOnly: z.boolean().optional(),
  targets: z.array(word.regex(/^\w[\w.-]*$/)).optional(),
  levels: z.array(level).optional(),
  without: features,
  randomFlags: z.boolean().optional(),
  mixCompilers: z.boolean().optional(),
  timeoutSeconds: seconds,
  /** Its samples come with each order. */
  aim: z.object({ passes: passes.optional() }).optional(),
  matrix: z.object({ threads: amounts, cudas: amounts, grids: z.array(amounts.unwrap()).optional() }).optional(),
} satisfies Shape<Omit<Request, "pipelines" | "corpus" | "baseline" | "onlyCompiled">>);

const subjectOutline = z.looseObject({
  compiler: z.looseObject({ banner: line, triple: line }),
  features,
  stopAt: stage.optional(),
  levelsAUnit: z.number().optional(),
  mayRefuse: z.boolean().optional(),
  randomFlags: z.object({ machines: z.array(word), groups: z.array(z.array(word)), lto: z.boolean() }).optional(),
});
const outline = z.looseObject({
  generator: line,
  generatorVersion: count,
  /** Its digest. */
  corpus: word.optional(),
  subjects: z.array(subjectOutline).min(1).max(100),
});
export type Outline = z.output<typeof outline>;
const compiler = z.object({ banner: line, options: z.array(line) });

/** From the coordinator to every worker. A worker only compares the compilers and the tracks with its own. */
export const brief = z.object({
  format: z.literal(QUEUE_FORMAT),
  run: runId,
  request,
  compilers: z.array(compiler).min(1).max(100),
  baseline: compiler.optional(),
  tracks: z.array(outline).min(1).max(10_000),
});
export type Brief = z.output<typeof brief>;

/** From the coordinator to one worker. */
export const order = z.object({
  position: count,
  track: count,
  size: count.positive(),
  guidance: guidance.optional(),
  advice: advice.optional(),
} satisfies Record<keyof Unit, z.ZodType>);
export type Order = z.output<typeof order>;

const recipe = z.object({
  generator: word,
  version: count,
  seed,
  target: z.object({
    longBits: z.literal([32, 64]),
    hasShortInt: z.boolean().optional(),
    isUnaligned: z.boolean().optional(),
    longDoubleBits: z.literal([64, 80, 128]).optional(),
    charSigned: z.boolean(),
    enumSigned: z.boolean(),
    littleEndian: z.boolean(),
  }),
  features,
  weights: z.record(word, z.number()).optional(),
  size: size.optional(),
} satisfies Shape<Recipe>);

const source = z.string().max(2 ** 24);
const flags = z.array(word).max(500);
const change = z.object({ start: count, end: count, text: source, closes: z.literal(true).optional() } satisfies Shape<
  Edit["changes"][number]
>);
const edit = z.object({ mutator: line, changes: z.array(change), flags: flags.optional() } satisfies Shape<Edit>);
/** Its path and its flags are only shown. */
const descent = z.object({ path: line, text: source, edits: z.array(edit) } satisfies Shape<Descent>);
const ending = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("exit"), code: count }),
  z.object({ kind: z.literal("signal"), signal: z.string().regex(/^[\w+ -]{1,40}$/) }),
  z.object({ kind: z.literal("limit"), limit: z.enum(LIMITS) }),
]);

/** The coordinator decides these. No program of a campaign has arguments or input. */
type Unsent = "compiler" | "original" | "isForeign" | "args" | "stdin";

/** A finding names its pipeline by its place in the track, and the coordinator fills in its own commands. */
const finding = z.object({
  kind: z.enum(KINDS),
  signature: z.string().max(1000),
  levels: z.array(level),
  recipe,
  suspect: z.string().max(1000).optional(),
  subject: count,
  pipeline: count,
  flags,
  /** Those that follow the pipeline's own `cflags`. */
  needs: flags,
  hasCallee: z.boolean(),
  stopAt: stage.optional(),
  isFreestanding: z.boolean().optional(),
  files: z
    .array(z.object({ name: z.string().regex(/^(callee\.c|test\.(c|cpp|ii?))$/), text: source }))
    .min(1)
    .max(2),
  descent: descent.optional(),
  trial: z.object({ program: z.looseObject({}), inputs: z.array(z.record(z.string(), z.string())) }).optional(),
  expected: z.object({ stdout: z.string(), ending }).optional(),
  limits: z.object({ compileSeconds: seconds, runSeconds: seconds }).optional(),
  observed: z.string(),
  rate: z.object({ failed: count, runs: count }).optional(),
  warning: z.string().max(1000).optional(),
  regression: z.boolean().optional(),
  traits: z.array(z.string().max(300)).optional(),
} satisfies Record<Exclude<keyof Finding | keyof Reproducer, Unsent>, z.ZodType> & z.ZodRawShape);
export type SentFinding = z.output<typeof finding>;

const counts = z.object({
  programs: count,
  skipped: count,
  timeouts: count,
  checks: count,
  refused: count,
  timedOut: z.array(seed).optional(),
  lesson: lesson.optional(),
  feedback: feedback.optional(),
  costs: z.object({ hangs: z.number().nonnegative(), failures: z.record(seed, z.number().nonnegative()) }).optional(),
} satisfies Shape<Omit<UnitResult, "model">>);
const worker = z.object({ id: z.uuid(), name: line, jobs: count.positive().max(4096) });
export type WorkerCard = z.output<typeof worker>;

/** From a worker to the coordinator. A unit's findings and counts come in one, so neither arrives alone. */
export const report = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("present"), worker }),
  z.object({ kind: z.literal("left"), worker, reason: line.optional() }),
  z.object({ kind: z.literal("failed"), position: count, reason: line }),
  z.object({
    kind: z.literal("finished"),
    position: count,
    counts,
    findings: z.array(finding),
    unconfirmed: z.array(z.object({ seed, what: line })),
    cpuSeconds: z.object({ total: seconds, tools: seconds }),
  }),
]);
type Report = z.output<typeof report>;
export type Finished = Extract<Report, { kind: "finished" }>;

/** What is no JSON is left for a schema to refuse. */
export function parsed(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

export function validated<T>(schema: z.ZodType<T>, message: unknown): T {
  const { data, error } = schema.safeParse(message);
  if (!error) return data;
  const [{ path, message: problem }] = error.issues;
  throw new UserError(`a message on the queue is malformed (${path.join(".") || "as a whole"}: ${problem}).`);
}
