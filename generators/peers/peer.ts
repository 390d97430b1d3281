import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../src/base/errors.js";
import { run } from "../../src/process/run.js";
import { withScratch } from "../../src/process/scratch.js";
import { which } from "../../src/process/which.js";

export function locate(program: string, cure: string): string {
  const path = which(program);
  if (!path) throw new UserError(`cannot find ${program} on the PATH. ${cure}`);
  return path;
}

/** The peers take seeds from 1 to 2^31 - 1. To YARPGen, 0 means "choose one". */
export function peerSeed(seed: string): string {
  const most = 2n ** 31n - 1n;
  return String(BigInt(seed) % most || most);
}

/** Runs a generator in an empty folder, and reads the files that it writes there. */
export function written(
  command: readonly string[],
  names: readonly string[],
  signal?: AbortSignal,
): Promise<string[] | undefined> {
  return withScratch(async (cwd) => {
    const { ok } = await run(command, { cwd, signal, limits: { cpuSeconds: 30 } });
    return ok ? names.map((name) => readFileSync(join(cwd, name), "utf8")) : undefined;
  });
}
