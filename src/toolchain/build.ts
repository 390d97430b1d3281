import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flagsOf, type Pipeline } from "../core/pipeline.js";
import type { Fault } from "../core/transformer.js";
import type { Finished } from "../process/run.js";
import { withScratch } from "../process/scratch.js";
import { inTurnAt } from "../process/turns.js";
import { buildFault, runUndisturbed } from "./faults.js";
import { demandFitHost } from "./host.js";
import { identify } from "./identity.js";

export interface BuildOptions {
  /** The build gets a new folder in this one. */
  readonly scratch: string;
  readonly compileSeconds?: number;
  /** Objects to link in. */
  readonly objects?: readonly string[];
  readonly signal?: AbortSignal;
}

export interface Executable {
  readonly kind: "built";
  readonly pipeline: Pipeline;
  /** Holds the sources, and the result under the name `OUTPUT`. */
  readonly folder: string;
  readonly cpuSeconds: number;
  /** What the compiler printed. */
  readonly log: string;
}

export type Built = Executable | { readonly kind: "fault"; readonly fault: Fault; readonly log: string };

export interface LaunchOptions {
  readonly runSeconds?: number;
  readonly input?: Uint8Array;
  readonly outputBytes?: number;
  readonly signal?: AbortSignal;
}

export const OUTPUT = "test";
export const DEFAULT_COMPILE_SECONDS = 30;
const DEFAULT_RUN_SECONDS = 10;

export function fileNames(count: number): string[] {
  return count === 1 ? ["test.c"] : ["callee.c", "test.c"];
}

/** The commands that build the files of `fileNames`. */
export function buildCommands(pipeline: Pipeline, fileCount = 1, objects: readonly string[] = []): string[][] {
  const { cc, steps, callee } = pipeline;
  const flags = flagsOf(pipeline);
  if (steps) {
    const expand = (word: string): readonly string[] =>
      word === "{cc}"
        ? cc
        : word === "{flags}"
          ? flags
          : [word.replaceAll("{source}", "test.c").replaceAll("{output}", OUTPUT)];
    return steps.map((step) => step.flatMap(expand));
  }
  // A linker takes from a library only what the files before it need.
  const isLibrary = (flag: string, at: number): boolean =>
    /^-l./.test(flag) && !/^-(mllvm|X)/.test(flags[at - 1] ?? "");
  const [libraries, options] = [flags.filter(isLibrary), flags.filter((flag, at) => !isLibrary(flag, at))];
  if (!callee || fileCount === 1)
    return [[...cc, ...options, ...fileNames(fileCount), ...objects, ...libraries, "-o", OUTPUT]];
  return [
    [...callee, ...options, "-c", "callee.c", "-o", "callee.o"],
    [...cc, ...options, "test.c", "callee.o", ...objects, ...libraries, "-o", OUTPUT],
  ];
}

export function runCommand({ runUnder = [] }: Pipeline): string[] {
  return [...runUnder, `./${OUTPUT}`];
}

export async function build(pipeline: Pipeline, files: readonly string[], options: BuildOptions): Promise<Built> {
  const { profile } = await identify(pipeline.cc);
  const folder = mkdtempSync(join(options.scratch, "build-"));
  for (const [at, name] of fileNames(files.length).entries()) writeFileSync(join(folder, name), files[at]);
  for (const [name, text] of Object.entries(pipeline.files ?? {})) writeFileSync(join(folder, name), text);
  let cpuSeconds = 0;
  let log = "";
  for (const command of buildCommands(pipeline, files.length, options.objects)) {
    const finished = await runUndisturbed(command, {
      cwd: folder,
      // The compiler's own temporary files then go with the folder, even if it is killed.
      env: { TMPDIR: folder, LC_ALL: "C" },
      limits: { cpuSeconds: options.compileSeconds ?? DEFAULT_COMPILE_SECONDS },
      signal: options.signal,
    });
    log += `${finished.stderr}${finished.stdout}`;
    if (!finished.ok) return { kind: "fault", fault: buildFault(finished, profile), log };
    cpuSeconds += finished.cpuSeconds;
  }
  return { kind: "built", pipeline, folder, cpuSeconds, log };
}

export async function launch({ pipeline, folder }: Executable, options: LaunchOptions = {}): Promise<Finished> {
  const { runSeconds = DEFAULT_RUN_SECONDS, input, outputBytes = 2 ** 20, signal } = options;
  const { withoutNoise } = (await identify(pipeline.cc)).profile;
  const start = (): Promise<Finished> =>
    runUndisturbed(runCommand(pipeline), {
      cwd: folder,
      env: { TMPDIR: folder, ...pipeline.env },
      input,
      limits: { cpuSeconds: runSeconds, outputBytes },
      signal,
    });
  const finished = await (pipeline.exclusive ? inTurnAt(pipeline.exclusive, start, signal) : start());
  await demandFitHost(pipeline, finished);
  return withoutNoise ? { ...finished, stdout: withoutNoise(finished.stdout) } : finished;
}

export type Execution =
  Exclude<Built, Executable> | { readonly kind: "ran"; readonly finished: Finished; readonly log: string };

/** Builds whole files and runs them, in a fresh folder and a fresh process. */
export function buildAndRun(
  pipeline: Pipeline,
  files: readonly string[],
  options: Partial<BuildOptions> & LaunchOptions = {},
): Promise<Execution> {
  return withScratch(async (scratch) => {
    const built = await build(pipeline, files, { ...options, scratch });
    return built.kind === "fault" ? built : { kind: "ran", finished: await launch(built, options), log: built.log };
  }, options.scratch);
}
