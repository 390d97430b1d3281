import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, relative } from "node:path";
import { UserError } from "../../base/errors.js";
import { unique } from "../../base/lists.js";
import { asOnUnix, readBytes, statOf } from "../files.js";
import type { Test } from "../plan.js";
import { parseAddress, writeAddress } from "./address.js";

/** The line of a sub-test in a set of failures always has a folder. */
const SET_LINE = /^\s*(#|$)|^[^\0:]*\//;

export function canFail({ format, action }: Pick<Test, "format" | "action">): boolean {
  return format === "pts" && (action === "check" || action === "init");
}

/** A file that merely has the name of the set of failures must not be lost to it. */
export function assertReplaceable(path: string): void {
  const stats = statOf(path);
  if (!stats) return;
  const lines = stats.isFile() ? asOnUnix(readBytes(path)).split("\n") : undefined;
  if (!lines?.every((line) => SET_LINE.test(line)) || lines[0].startsWith("#!")) {
    throw new UserError(`${path} is not a set of failed sub-tests. Move it, or name another file with --failed`);
  }
}

/** Writes the set of failures. With none it is removed, unless it is the set that was just run. */
export function recordFailures(path: string, addresses: readonly string[], setsRun: ReadonlySet<string>): void {
  if (addresses.length > 0) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      unique(addresses)
        .map((address) => `${seenFrom(dirname(path), address)}\n`)
        .join(""),
    );
  } else if (existsSync(path) && !setsRun.has(realpathSync(path))) {
    rmSync(path);
  }
}

/** The lines of a set start from the set's own folder. */
function seenFrom(folder: string, address: string): string {
  const { path, args } = parseAddress(address.replace(/^\\/, ""));
  const moved = isAbsolute(path) ? path : relative(folder, path);
  return writeAddress({ path: moved.includes("/") ? moved : `./${moved}`, args });
}
