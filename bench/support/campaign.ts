import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { run } from "../../src/process/run.js";
import { treeUsage } from "../../src/process/usage.js";

export const MAIN = fileURLToPath(new URL("../../src/cli/main.js", import.meta.url));

export interface Summary {
  readonly programs: number;
  readonly findings: number;
  readonly timeouts: number;
  readonly cpuSeconds: { readonly total: number; readonly tools: number };
  readonly wallSeconds: number;
  /** Of the fuzzer's own processes together, once a second. */
  readonly residentMegabytes: readonly number[];
}

/**
 * Runs `fuzz`, and interrupts it after this much CPU time, which means the same on a busy machine as on a quiet one.
 * Processes that were killed at a limit are not seen from here, so time-outs are free unless `metered` tells of them.
 */
export async function campaign(
  args: readonly string[],
  cpuSeconds = Number.POSITIVE_INFINITY,
  metered = (): number => 0,
): Promise<Summary> {
  const started = performance.now();
  const child = spawn(process.execPath, [MAIN, "--json", ...args], { stdio: ["ignore", "pipe", "pipe"] });
  const residentMegabytes: number[] = [];
  const watch = setInterval(() => {
    const usage = treeUsage([child.pid as number]);
    residentMegabytes.push(usage.pids.reduce((total, pid) => total + ownMegabytes(pid), 0));
    if (Math.max(usage.cpuSeconds, metered()) > cpuSeconds && !child.killed) child.kill("SIGINT");
  }, 1000);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  clearInterval(watch);
  if (!stdout) throw new Error(stderr);
  return { ...JSON.parse(stdout), wallSeconds: (performance.now() - started) / 1000, residentMegabytes };
}

/** The proportional set size, which counts the pages that Node's processes share once. */
function ownMegabytes(pid: number): number {
  try {
    if (!readFileSync(`/proc/${pid}/cmdline`, "utf8").startsWith(process.execPath)) return 0;
    return Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    // The process ended while we looked.
    return 0;
  }
}

/** With its defaults, `predictor-csmith` is one command of ten hours. */
const LONGEST_COMMAND = { cpuSeconds: 48 * 3600 };

/** The JSON that another command of `fuzz` prints. */
export async function ask<Answer>(args: readonly string[]): Promise<Answer> {
  const { stdout, stderr } = await run([process.execPath, MAIN, ...args, "--json"], { limits: LONGEST_COMMAND });
  if (stdout.length === 0) throw new Error(stderr.toString());
  return JSON.parse(stdout.toString());
}
