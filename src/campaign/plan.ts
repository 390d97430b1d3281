/** From what the user asked for to a plan. A compiler that cannot do its part is refused here, before any work. */

import { isDeepStrictEqual } from "node:util";
import { generatorNamed } from "../../generators/index.js";
import { UserError } from "../base/errors.js";
import { joinWords } from "../base/words.js";
import { flagsOf, type Pipeline } from "../core/pipeline.js";
import type { Feature } from "../ir/features.js";
import type { Recipe } from "../ir/recipe.js";
import type { Plan, Subject } from "../store/plan.js";
import { probeExtraFlags } from "../toolchain/extra-flags.js";
import { identify } from "../toolchain/identity.js";
import { levelsOf } from "../toolchain/levels.js";
import { checkPipeline, probeDialect, runsTrivially } from "../toolchain/probe.js";
import { compilerOf } from "../triage/compiler.js";
import { checkMatrix, dvmSubject, inParallel, type Matrix, type Requested } from "./parallel-plan.js";

export interface Request {
  readonly seed: bigint;
  readonly strategy: string;
  readonly generator: string;
  /** One for each compiler, with no level yet. */
  readonly pipelines: readonly Requested[];
  /** Threads, GPUs and process grids for parallel runs. */
  readonly matrix?: Matrix;
  /** Such as "-O2". By default, those that the compiler has. */
  readonly levels?: readonly string[];
  readonly without: readonly Feature[];
  readonly randomFlags?: boolean;
  /** Each compiler builds callers, and the next one builds what they call. */
  readonly mixCompilers?: boolean;
  readonly timeoutSeconds: number;
}

/** With these, a float no longer has one right value. */
const INEXACT =
  /^-(Ofast|ffast-math|funsafe-math|ffinite-math|fassociative-math|freciprocal-math|fno-signed-zeros|ffp-contract=(?!off)|ffp-model=(?!strict)|fno-honor-|fapprox-func|fdenormal-fp-math=(?!ieee)|fsingle-precision-constant|mdaz-ftz|mno-ieee-fp)/;

/** Only calls pass between mixed compilers, and conventions differ most on what is not an integer. */
const CALLING = { calls: 4, structs: 3.5, floats: 3, varargs: 2, int128: 2, vectors: 2 };

export async function makePlan(request: Request): Promise<Plan> {
  if (request.mixCompilers && request.randomFlags)
    throw new UserError(
      "--mix-compilers does not go with --random-flags: one compiler's flags mean nothing to another.",
    );
  const generator = generatorNamed(request.generator);
  const needed = generator.kind === "files" ? generator.flags() : [];
  const subjects: Subject[] = [];
  const { matrix = {} } = request;
  const drivers = request.pipelines.filter(({ isDvm }) => isDvm);
  checkMatrix(generator, matrix, drivers.length > 0);
  for (const { transform, ...pipeline } of request.pipelines.filter(({ isDvm }) => !isDvm)) {
    // A paralleliser may reorder a floating sum.
    const without = transform ? [...request.without, "floats" as const] : request.without;
    const subject = await probe(
      { ...pipeline, cflags: [...(pipeline.cflags ?? []), ...needed] },
      { ...request, without },
    );
    subjects.push(await inParallel(subject, generator, matrix, transform));
  }
  for (const driver of drivers) subjects.push(await dvmSubject(driver, subjects[0], matrix));
  if (generator.kind === "files" && subjects.flatMap(({ pipelines }) => pipelines).length < 2) {
    throw new UserError(`${generator.name}'s programs are judged by agreement, so give two --levels or two --cc.`);
  }
  return {
    seed: String(request.seed),
    strategy: request.strategy,
    generator: generator.name,
    generatorVersion: generator.version,
    unitSize: generator.unitSize,
    subjects: request.mixCompilers ? await mixed(subjects) : subjects,
    timeoutSeconds: request.timeoutSeconds,
  };
}

export function recipeOf(plan: Plan, { target, features, weights }: Subject, seed: bigint): Recipe {
  return {
    generator: plan.generator,
    version: plan.generatorVersion,
    seed: String(seed),
    target,
    features,
    ...(weights && { weights }),
  };
}

async function probe(base: Pipeline, { levels, without, randomFlags }: Request): Promise<Subject> {
  const strict = [...base.cc, ...flagsOf(base)].find((flag) => /^-Werror($|=)/.test(flag));
  if (strict)
    throw new UserError(`valid programs draw warnings, which ${strict} would turn into findings. Leave it out.`);
  const compiler = await compilerOf(base);
  const flags = levels?.map((level) => [level]) ?? (await levelsOf(base));
  const pipelines = flags.map((level) => ({ ...base, flags: level }));
  const inexact = pipelines.some((pipeline) =>
    [...pipeline.cc, ...flagsOf(pipeline)].some((flag) => INEXACT.test(flag)),
  );
  const dialect = await probeDialect(pipelines[0], inexact ? [...without, "floats"] : without);
  for (const pipeline of levels ? pipelines.slice(1) : []) await checkPipeline(pipeline);
  return { compiler, pipelines, ...dialect, randomFlags: randomFlags ? await probeExtraFlags(base) : undefined };
}

async function mixed(subjects: readonly Subject[]): Promise<Subject[]> {
  if (subjects.length < 2) throw new UserError("--mix-compilers needs two --cc.");
  const pairs: Subject[] = [];
  for (const [at, caller] of subjects.entries())
    pairs.push(await calling(caller, subjects[(at + 1) % subjects.length]));
  return pairs;
}

/** The callee's compiler is given the caller's flags, so only those that it takes are used. */
async function calling(caller: Subject, callee: Subject): Promise<Subject> {
  const [[one], [other]] = [caller.pipelines, callee.pipelines];
  if (!isDeepStrictEqual(caller.target, callee.target)) {
    throw new UserError(
      `--mix-compilers: "${joinWords(one.cc)}" and "${joinWords(other.cc)}" build for different targets.`,
    );
  }
  const takes = async (flags: readonly string[]): Promise<boolean> =>
    flags.length === 0 || (await runsTrivially({ ...other, flags }));
  const [given, needed] = await Promise.all(
    [one, other].map(async ({ cc }) => (await identify(cc)).profile.exactFloatFlags),
  );
  const command = [...other.cc, ...needed.filter((flag) => !given.includes(flag))];
  const taken: Pipeline[] = [];
  for (const pipeline of caller.pipelines) if (await takes(pipeline.flags)) taken.push(pipeline);
  const pipelines = taken.length > 0 ? taken : [{ ...one, flags: [] }];
  const isExact = await takes(given);
  return {
    ...caller,
    pipelines: pipelines.map((pipeline) => ({ ...pipeline, callee: command })),
    features: caller.features.filter(
      (feature) => callee.features.includes(feature) && (isExact || feature !== "floats"),
    ),
    weights: { ...CALLING, ...caller.weights },
  };
}
