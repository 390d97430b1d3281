import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { isAlive } from "./usage.js";

/** A folder is named after its owner. A process id means something only on one host, in one container. */
const PLACE = createHash("sha256").update(hostname()).update(readlinkSync("/proc/self/ns/pid")).digest("hex");
const PREFIX = `sparfuzz-${PLACE.slice(0, 6)}-`;
const OWNER = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`);

const live = new Set<string>();
process.on("exit", () => {
  for (const path of live) removeScratch(path);
});

/** A new empty folder, removed by `removeScratch` or, at the latest, when this process exits. */
export function makeScratch(parent: string = tmpdir()): string {
  mkdirSync(parent, { recursive: true });
  const path = mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
  live.add(path);
  return path;
}

export function removeScratch(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  live.delete(path);
}

/** Removes the folders of this user's processes that were killed before they could do so. */
export function sweepScratch(parent: string = tmpdir()): void {
  for (const name of existsSync(parent) ? readdirSync(parent) : []) {
    const owner = OWNER.exec(name)?.[1];
    if (!owner || isAlive(Number(owner))) continue;
    const path = join(parent, name);
    try {
      if (lstatSync(path).uid === process.getuid?.()) removeScratch(path);
    } catch {
      // Another sweep may be at it, and leftovers are no reason to stop.
    }
  }
}

export async function withScratch<T>(use: (path: string) => Promise<T>, parent?: string): Promise<T> {
  const path = makeScratch(parent);
  try {
    return await use(path);
  } finally {
    removeScratch(path);
  }
}
