import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The absolute path of a program, given as a path or as a name on `PATH`. */
export function which(program: string): string | undefined {
  const folders = program.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(folder, program)).find(isExecutable);
}

/** Commands run in scratch folders, so a program given by a relative path needs its absolute one. */
export function anchored([program, ...args]: readonly string[]): string[] {
  return [program.includes("/") ? resolve(program) : program, ...args];
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
