import { join } from "node:path";
import type { Pipeline } from "../core/pipeline.js";
import { usesFloats } from "../ir/features.js";
import type { Program } from "../ir/nodes.js";
import { printDriver } from "../ir/print/driver.js";
import { Names } from "../ir/print/names.js";
import { type Listing, printPrograms } from "../ir/print/program.js";
import { type BuildOptions, type Built, build, DEFAULT_COMPILE_SECONDS, OUTPUT } from "./build.js";
import { identify } from "./identity.js";

/** The text of a batch, and its drivers: printed and compiled once for all the pipelines that test it. */
interface Batch {
  readonly programs: readonly Program[];
  readonly split: boolean;
  readonly scratch: string;
  readonly listing: Listing;
  readonly names: readonly Names[];
  readonly driver: string;
  readonly driverObjects: Map<string, Promise<Built>>;
  /** Pipelines that differ only in how they run share a build. */
  readonly builds: Map<string, Promise<Built>>;
}

const OBJECT_STEPS = [["{cc}", "{flags}", "-c", "{source}", "-o", "{output}.o"]];

/**
 * A compiler that hangs costs the whole limit for each split of its batch, so the limit must be tight. The driver's
 * compile shows how fast this compiler is on this machine, and optimising the programs takes about five times as long.
 */
const DRIVER_COMPILES_A_BATCH = 20;
/** Where there is no such measure. */
const SECONDS_A_PROGRAM = 0.15;

const batches = new WeakMap<Program, Batch[]>();

/** The name of the program at position 17 of a batch ends in `_17`. */
export const POSITION_IN_NAME = /\b[a-z]\w*?_(\d+)\b/i;

function batchOf(programs: readonly Program[], split: boolean, scratch: string): Batch {
  const earlier = (batches.get(programs[0]) ?? []).filter((batch) => batch.scratch === scratch);
  const same = (batch: Batch): boolean =>
    batch.split === split &&
    batch.programs.length === programs.length &&
    batch.programs.every((p, at) => p === programs[at]);
  const found = earlier.find(same);
  if (found) return found;
  const names = programs.map((program, at) => new Names(program, `_${at}`));
  const batch = {
    programs,
    split,
    scratch,
    listing: printPrograms(names, split),
    names,
    driver: printDriver(names),
    driverObjects: new Map(),
    builds: new Map(),
  };
  batches.set(programs[0], [...earlier, batch]);
  return batch;
}

/**
 * Builds programs with their driver. That is a file of its own, unoptimised, unless the pipeline has its own steps.
 * The time limit is for one program, and grows with the batch.
 */
export async function buildBatch(
  pipeline: Pipeline,
  programs: readonly Program[],
  options: BuildOptions,
): Promise<Built> {
  const { builds } = batchOf(programs, isSplit(pipeline), options.scratch);
  const { cc, flags, cflags, steps, callee } = pipeline;
  const key = JSON.stringify([cc, flags, cflags, steps, callee]);
  const building = builds.get(key) ?? buildAfresh(pipeline, programs, options);
  builds.set(key, building);
  const built = await building;
  return built.kind === "built" ? { ...built, pipeline } : built;
}

async function buildAfresh(pipeline: Pipeline, programs: readonly Program[], options: BuildOptions): Promise<Built> {
  const { profile } = await identify(pipeline.cc);
  // A callee's compiler gets the same flags, and may not know these.
  const quiet = pipeline.callee ? [] : profile.quietFlags;
  const floats = pipeline.callee && !programs.some(usesFloats) ? [] : profile.exactFloatFlags;
  const exact = { ...pipeline, flags: [...pipeline.flags, ...floats, ...quiet] };
  const { listing, names, driver, driverObjects } = batchOf(programs, isSplit(pipeline), options.scratch);
  const allowing = (seconds: number): BuildOptions => ({
    ...options,
    compileSeconds: (options.compileSeconds ?? DEFAULT_COMPILE_SECONDS) + seconds,
  });
  const generous = allowing(2 + SECONDS_A_PROGRAM * programs.length);
  if (pipeline.steps) {
    return build(exact, [`${listing.files[0]}\n${profile.hasOwnStdio ? printDriver(names, true) : driver}`], generous);
  }

  // The driver has no directives, so the sequential build and the parallel ones share it.
  const cflags = pipeline.cflags?.filter((flag) => flag !== "-fopenmp") ?? [];
  const key = JSON.stringify([pipeline.cc, cflags]);
  const compiling =
    driverObjects.get(key) ??
    build(
      { cc: pipeline.cc, cflags, flags: quiet, steps: OBJECT_STEPS },
      [`${listing.declarations}\n${driver}`],
      generous,
    );
  driverObjects.set(key, compiling);
  const object = await compiling;
  if (object.kind === "fault") return object;
  const objects = [join(object.folder, `${OUTPUT}.o`)];
  return build(exact, listing.files, { ...allowing(DRIVER_COMPILES_A_BATCH * object.cpuSeconds), objects });
}

export function isSplit({ callee, steps }: Pipeline): boolean {
  return callee !== undefined && !steps;
}
