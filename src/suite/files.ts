import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { UserError } from "../base/errors.js";
import { readText } from "../base/text.js";

const MAX_BYTES = 2 ** 20;

/** Reads a file that describes tests. */
export function readDescription(path: string): string {
  if ((statOf(path)?.size ?? 0) > MAX_BYTES) throw new UserError(`${path} is over the limit of 1 MiB`);
  return readText(path);
}

/** Reads a file with one character for each byte, so that output which is not UTF-8 still compares exactly. */
export function readBytes(path: string): string {
  return readFileSync(path, "latin1");
}

/** Undoes what an editor or a checkout on Windows does to bytes: the byte-order mark, and CRLF. */
export function asOnUnix(bytes: string): string {
  return bytes.replace(/^\xEF\xBB\xBF/, "").replaceAll("\r\n", "\n");
}

export function statOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined;
}

/** Copies by way of a new file: the old one may be read-only, a hard link to one elsewhere, or in use by a test. */
export function replaceFile(source: string, target: string): void {
  const fresh = join(dirname(target), `.sparfuzz-${process.pid}`);
  mkdirSync(dirname(target), { recursive: true });
  try {
    copyFileSync(source, fresh);
    renameSync(fresh, target);
  } finally {
    rmSync(fresh, { force: true });
  }
}

/** What a folder holds that is not hidden, in order. A link counts as a file, so that no walk goes in circles. */
export function contentsOf(folder: string): { files: string[]; folders: string[] } {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  const paths = (isFolder: boolean): string[] =>
    entries.flatMap((entry) => (entry.isDirectory() === isFolder ? join(folder, entry.name) : [])).sort();
  return { files: paths(false), folders: paths(true) };
}

export function filesUnder(folder: string): string[] {
  const { files, folders } = contentsOf(folder);
  return [...files, ...folders.flatMap(filesUnder)];
}

/** As `resolve`, but a relative path stays relative, as the user knows it. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}

/** A folder and those above it, nearest first. */
export function ancestors(folder: string): string[] {
  const path = resolve(folder);
  return path === dirname(path) ? [path] : [path, ...ancestors(dirname(path))];
}

/** Where `path` leads from `folder` once links are followed. It need not exist, but must not leave the folder. */
export function inside(folder: string, path: string): string {
  const real = leadsTo(resolve(folder, path));
  if (relative(realpathSync(folder), real).split("/")[0] === "..") {
    throw new Error(`'${path}' is outside the test's folder`);
  }
  return real;
}

function leadsTo(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  if (lstatSync(path, { throwIfNoEntry: false })) throw new Error(`'${path}' is a broken link`);
  return join(leadsTo(dirname(path)), basename(path));
}

/** Puts a place, such as `file:line`, before the message of any UserError that `action` throws. */
export function at<T>(place: string | undefined, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof UserError && place ? new UserError(`${place}: ${error.message}`) : error;
  }
}
