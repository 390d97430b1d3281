/** The options for parallel builds and runs. */
import { type Command, InvalidArgumentError } from "commander";
import { list } from "./options.js";

/** Commands, which each machine of a queue names for itself. */
export interface ParallelTools {
  readonly dvm?: string;
  readonly transform?: string;
}

export interface ParallelOptions extends ParallelTools {
  readonly threads?: readonly number[];
  readonly cudas?: readonly number[];
  readonly grids?: readonly (readonly number[])[];
}

export const PARALLEL_OPTIONS = ["dvm", "transform", "threads", "cudas", "grids"] as const;

/** A run may have 256 processes and their helpers. */
const MOST = 128;

export function parallelTools(command: Command): Command {
  return command
    .option("--dvm <path>", "the driver of a DVM system, and any options for its converter")
    .option("--transform <command>", "a source-to-source step: rewrites {source}, or writes {output} from it");
}

export function parallelOptions(command: Command): Command {
  return parallelTools(command)
    .option("--threads <list>", "thread counts (default: 1,2,3,8 for openmp, and 1,3 for dvmh)", counts)
    .option("--cudas <list>", "GPUs for each DVM process (default: 0)", counts)
    .option("--grids <list>", "DVM's process grids, such as 1,2,2x2 (default: 1,2)", grids);
}

function counts(value: string, earlier: readonly number[] = []): number[] {
  const given = list(value);
  if (given.length === 0 || given.some((item) => !/^\d+$/.test(item) || Number(item) > MOST)) {
    throw new InvalidArgumentError(`Give whole numbers up to ${MOST}, such as 1,2,4.`);
  }
  return [...new Set([...earlier, ...given.map(Number)])];
}

function grids(value: string, earlier: readonly number[][] = []): number[][] {
  const given = list(value).map((item) => item.split(/\s*x\s*|\s+/i).map(Number));
  const isGrid = (grid: number[]): boolean =>
    grid.every((size) => Number.isInteger(size) && size > 0) && grid.reduce((a, b) => a * b) <= MOST;
  if (given.length === 0 || !given.every(isGrid)) {
    throw new InvalidArgumentError(`Give grids of up to ${MOST} processes, such as 1,2,2x2.`);
  }
  return [...earlier, ...given];
}
