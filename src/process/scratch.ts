import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const live = new Set<string>();
process.on("exit", () => {
  for (const path of live) removeScratch(path);
});

/** A new empty folder, removed by `removeScratch` or, at the latest, when this process exits. */
export function makeScratch(parent: string = tmpdir()): string {
  mkdirSync(parent, { recursive: true });
  const path = mkdtempSync(join(parent, "sparfuzz-"));
  live.add(path);
  return path;
}

export function removeScratch(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  live.delete(path);
}

export async function withScratch<T>(use: (path: string) => Promise<T>, parent?: string): Promise<T> {
  const path = makeScratch(parent);
  try {
    return await use(path);
  } finally {
    removeScratch(path);
  }
}
