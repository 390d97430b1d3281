/** Many programs in one file: printed once, and given one driver, for all the pipelines that test them. */
import { join } from "node:path";
import { type Bytes, generatedFiles, oneFile } from "../core/job.js";
import { links, type Pipeline } from "../core/pipeline.js";
import { usesFloats } from "../ir/features.js";
import type { Program } from "../ir/nodes.js";
import { printDriver } from "../ir/print/driver.js";
import { Names } from "../ir/print/names.js";
import { type Listing, printPrograms } from "../ir/print/program.js";
import { OUTPUT } from "./commands.js";
import { type Built, DEFAULT_COMPILE_SECONDS, type Executor } from "./executor.js";
import { identify } from "./identity.js";
import { getsInput } from "./surroundings.js";

const OBJECT_STEPS = [["{cc}", "{flags}", "-c", "{source}", "-o", "{output}.o"]];

/**
 * A compiler that hangs costs the whole limit for each split of its batch, so the limit must be tight. The driver's
 * compile shows how fast this compiler is on this machine. Optimising the programs takes about five times as long.
 */
const DRIVER_COMPILES_A_BATCH = 20;
/** Of that limit, for a batch that is not optimised. One that is given up too soon is only split. */
const SHARE_UNOPTIMISED = 1 / 4;
/** Where there is no such measure. */
const SECONDS_A_PROGRAM = 0.15;

/** The name of the program at position 17 of a batch ends in `_17`. */
export const POSITION_IN_NAME = /\b[a-z]\w*?_(\d+)\b/i;

interface Inputs {
  readonly builtIn?: Uint8Array;
  readonly stdin?: Bytes;
}

export class Batch {
  private readonly names: readonly Names[];
  private readonly listings = new Map<string, Listing>();
  private readonly drivers = new Map<string, Promise<Built>>();
  /** Pipelines that differ only in how they run share a build. */
  private readonly builds = new Map<string, Promise<Built>>();

  constructor(
    readonly programs: readonly Program[],
    private readonly executor: Executor,
    private readonly scratch: string,
  ) {
    this.names = programs.map((program, at) => new Names(program, `_${at}`));
  }

  /**
   * Builds the programs with their driver. That is a file of its own, unoptimised, unless the pipeline has its own
   * steps. The time limit is for one program, and grows with the batch. `stdin` is for a training run.
   */
  async build(pipeline: Pipeline, compileSeconds = DEFAULT_COMPILE_SECONDS, stdin?: Bytes): Promise<Built> {
    const { cc, flags, cflags, steps, callee, stopAt } = pipeline;
    const built = await once(this.builds, [cc, flags, cflags, steps, callee, stopAt, stdin], () =>
      this.buildAfresh(pipeline, compileSeconds, { stdin }),
    );
    return built.kind === "built" ? { ...built, job: { ...built.job, pipeline } } : built;
  }

  /** Where the target has no stdin, each input needs a build of its own. */
  buildWith(input: Uint8Array, pipeline: Pipeline, compileSeconds = DEFAULT_COMPILE_SECONDS): Promise<Built> {
    return this.buildAfresh(pipeline, compileSeconds, { builtIn: input });
  }

  private async buildAfresh(given: Pipeline, compileSeconds: number, { builtIn, stdin }: Inputs): Promise<Built> {
    const { executor, scratch, programs, names } = this;
    const { profile } = await identify(given.cc, executor);
    // A callee's compiler gets the same flags, and may not know these.
    const quiet = given.callee ? [] : profile.quietFlags;
    const floats = given.callee && !programs.some(usesFloats) ? [] : profile.exactFloatFlags;
    const pipeline = { ...given, flags: [...given.flags, ...floats, ...quiet] };
    const listing = once(this.listings, isSplit(given), () => printPrograms(names, isSplit(given)));
    const files = generatedFiles(listing.files);
    const generous = { scratch, compileSeconds: compileSeconds + 2 + SECONDS_A_PROGRAM * programs.length };
    if (given.isFreestanding || !links(given)) return executor.build({ pipeline, files }, generous);

    const input = (await getsInput(given, executor)) ? undefined : (builtIn ?? new Uint8Array());
    if (given.steps) {
      const driver = printDriver(names, { inBlocks: profile.hasOwnStdio, input });
      return executor.build({ pipeline, files: oneFile(`${listing.files[0]}\n${driver}`) }, generous);
    }
    // The driver has no directives, so the sequential build and the parallel ones share it.
    const cflags = given.cflags?.filter((flag) => flag !== "-fopenmp") ?? [];
    const buildDriver = (): Promise<Built> => {
      const files = oneFile(`${listing.declarations}\n${printDriver(names, { input })}`);
      return executor.build({ pipeline: { cc: given.cc, cflags, flags: quiet, steps: OBJECT_STEPS }, files }, generous);
    };
    const object = await (builtIn ? buildDriver() : once(this.drivers, [given.cc, cflags, !input], buildDriver));
    if (object.kind === "fault") return object;
    const share = programs.length > 1 && given.flags.join(" ") === "-O0" ? SHARE_UNOPTIMISED : 1;
    return executor.build(
      { pipeline, files, stdin },
      {
        scratch,
        compileSeconds: share * (compileSeconds + DRIVER_COMPILES_A_BATCH * object.cpuSeconds),
        objects: [join(object.folder, `${OUTPUT}.o`)],
      },
    );
  }
}

export function isSplit({ callee, steps }: Pipeline): boolean {
  return callee !== undefined && !steps;
}

function once<Value>(known: Map<string, Value>, parts: unknown, make: () => Value): Value {
  const key = JSON.stringify(parts);
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
