/** Brings the files of a suite up to date, and loses nothing of the user's. */
import { lstatSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../base/errors.js";
import { unique } from "../base/lists.js";
import { digest } from "../store/finding.js";
import { ancestors, statOf } from "../suite/files.js";
import type { Files } from "./format.js";
import type { Digests } from "./manifest.js";

/** What it takes to turn the files that were once written into those that are now wanted. */
export interface Update {
  readonly write: Files;
  readonly remove: readonly string[];
  /** Those of either kind that are not as they were written. */
  readonly edited: readonly string[];
  readonly digests: Digests;
}

/** A checkout on Windows is no edit. */
const digestOf = (text: string): string => digest(16, text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));

export function planUpdate(folder: string, written: Digests, wanted: Files): Update {
  const digests = Object.fromEntries(Object.entries(wanted).map(([path, text]) => [path, digestOf(text)]));
  const paths = unique([...Object.keys(wanted), ...Object.keys(written)]);
  const found = new Map(paths.map((path) => [path, digestOnDisk(folder, path)]));
  const stale = paths.filter((path) => found.get(path) !== digests[path]);
  return {
    write: Object.fromEntries(stale.filter((path) => path in wanted).map((path) => [path, wanted[path]])),
    remove: stale.filter((path) => !(path in wanted)),
    edited: stale.filter((path) => found.get(path) !== undefined && found.get(path) !== written[path]),
    digests,
  };
}

export function applyUpdate(folder: string, { write, remove }: Update): void {
  for (const [path, text] of Object.entries(write)) {
    const target = join(folder, path);
    const fresh = join(dirname(target), `.sparfuzz-${process.pid}`);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(fresh, text);
    renameSync(fresh, target);
  }
  for (const path of remove) rmSync(join(folder, path));
}

function digestOnDisk(folder: string, path: string): string | undefined {
  const target = resolve(folder, path);
  const parent = ancestors(dirname(target)).find(statOf) as string;
  if (!statOf(parent)?.isDirectory()) throw new UserError(`${parent} is a file, where the suite needs a folder.`);
  if (statOf(folder) && !ancestors(realpathSync(parent)).includes(realpathSync(folder))) {
    throw new UserError(`${join(folder, path)} leads out of ${folder}, so nothing was written.`);
  }
  const stats = lstatSync(target, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new UserError(`${join(folder, path)} is a folder, where the suite needs a file.`);
  return stats && (statOf(target)?.isFile() ? digestOf(readFileSync(target, "utf8")) : "not a file");
}
