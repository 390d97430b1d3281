/** Faults to plant in Clang 19: each is a rewrite of its optimised IR that changes the meaning of a rare instruction. */
import { fileURLToPath } from "node:url";
import { readText } from "../../src/base/text.js";

export interface PlantedFault {
  readonly name: string;
  readonly pattern: RegExp;
  readonly replacement: string;
}

export const CLANG = "clang-19";
export const EMIT_IR = ["-O3", "-march=x86-64-v3", "-S", "-emit-llvm"];
/** The optimiser must not run again, or it could undo a fault. */
export const COMPILE_IR = ["-O1", "-march=x86-64-v3", "-w", "-Xclang", "-disable-llvm-passes"];

/** This folder in the source tree, and in the build. */
const SOURCE_FOLDER = new URL(".", import.meta.url.replace("/dist/bench/", "/bench/"));
export const BUILT_FOLDER = new URL("../../dist/bench/planted/", SOURCE_FOLDER);

export const FAULTS: readonly PlantedFault[] = readText(fileURLToPath(new URL("faults.tsv", SOURCE_FOLDER)))
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split("\t"))
  .map(([name, pattern, replacement]) => ({ name, pattern: new RegExp(pattern, "g"), replacement }));

export function faultNamed(wanted: string): PlantedFault {
  const fault = FAULTS.find(({ name }) => name === wanted);
  if (!fault) throw new Error(`no planted fault is named ${wanted}`);
  return fault;
}

export function plant(faults: readonly PlantedFault[], ir: string): string {
  return faults.reduce((text, { pattern, replacement }) => text.replace(pattern, replacement), ir);
}
