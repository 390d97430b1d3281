import { setMaxListeners } from "node:events";
import { constants } from "node:os";
import { messageOf, UserError } from "../base/errors.js";
import { type Ending, type Finished, hung, type Limit } from "./ending.js";
import { chargeFor, chargeForHang, sessionOf, treeUsage } from "./usage.js";

interface Limits {
  readonly cpuSeconds: number;
  /** A backstop for a process that sleeps. On a loaded machine it says nothing about the process. */
  readonly wallSeconds: number;
  /** Time in which the process and all its children sleep. Unlike wall time, it does not grow with the load. */
  readonly idleSeconds: number;
  /** Resident memory. Address space is not limited, because sanitizers reserve terabytes of it. */
  readonly memoryBytes: number;
  readonly outputBytes: number;
  readonly processes: number;
}

export interface RunOptions {
  readonly cwd?: string;
  /** Added to this process's environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: Uint8Array | string;
  readonly limits?: Partial<Limits>;
  /** The command may be a script, which tells of its child's death by signal N with the status 128 + N. */
  readonly mayRelaySignal?: boolean;
  /** Aborting kills the process and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** The machine could not start a command at all, which says nothing about the command. */
export class CannotStart extends UserError {
  constructor(command: readonly string[], reason: string) {
    super(`cannot start ${command[0]}: ${reason}`);
  }
}

const MEGABYTE = 2 ** 20;
const POLL_MILLISECONDS = 250;
/** Finding a process whose parent has gone takes a look at every process, so it is done once in this many polls. */
const POLLS_BETWEEN_SEARCHES = 4;
/**
 * The kernel's CPU limit is a backstop for missed polls. It goes by samples, so it can strike early, and a compiler's
 * driver may hide that its child was struck. With this margin, the time used shows it all the same.
 */
const KERNEL_MARGIN = 2;
const FILE_BLOCKS = (2048 * MEGABYTE) / 512;
const LINGER_MILLISECONDS = 2000;

/**
 * Runs "$@" under the kernel's limits. Descriptor 3 gets its CPU time, after the shell's own remark if a signal killed
 * it. The background `read` returns when that descriptor closes, so the group dies even when this process is killed
 * outright. When memory runs out between two polls, the kernel is to pick its victim here.
 */
const SUPERVISOR = `
exec 4>&2 2>/dev/null
ulimit -c 0; ulimit -S -t "$1"; ulimit -f ${FILE_BLOCKS}; shift
echo 1000 >/proc/self/oom_score_adj
{ read -r _ <&3; kill -9 0; } >/dev/null 4>&- &
exec 2>&3
(exec "$@" 2>&4 3>&- 4>&-)
status=$?
times >&3
exit $status`;
const TIMES = /^(\d+)m([\d.,]+)s (\d+)m([\d.,]+)s$/gm;

/** Runs a command in a process group of its own, under limits. Nothing of the group outlives the call. */
export async function run(command: readonly string[], options: RunOptions = {}): Promise<Finished> {
  // It takes a fifth of a second to load, which a command that starts no process is spared.
  const { execa } = await import("execa").catch((error) => {
    throw new CannotStart(command, messageOf(error));
  });
  const { signal, cwd, env, input = "" } = options;
  signal?.throwIfAborted();
  const limits = withDefaults(options.limits);
  const wholeSeconds = Math.ceil(limits.cpuSeconds);
  const child = execa("/bin/sh", ["-c", SUPERVISOR, "sh", String(KERNEL_MARGIN * wholeSeconds), ...command], {
    cwd,
    env,
    input,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: { stdout: limits.outputBytes, stderr: limits.outputBytes },
    detached: true,
    cleanup: false,
    reject: false,
  });
  const leader = child.pid;
  if (!leader) throw new CannotStart(command, messageOf((await child).cause));

  const killAll = (): void => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    // Once stopped, the group forks no more, and those of its children that left it can still be found.
    signalGroup(leader, "SIGSTOP");
    const { pids } = treeUsage([leader]);
    chargeFor(pids.filter((pid) => pid !== leader));
    for (const pid of pids) signalGroup(pid, "SIGKILL");
  };
  let exceeded: Ending | undefined;
  const stop = (limit: Limit): void => {
    if (!exceeded) killAll();
    exceeded ??= { kind: "limit", limit };
  };
  for (const stream of [child.stdout, child.stderr]) {
    let bytes = 0;
    stream.on("data", ({ length }: Uint8Array) => {
      bytes += length;
      if (bytes > limits.outputBytes) stop("output");
    });
  }
  let release: NodeJS.Timeout | undefined;
  child.on("exit", () => {
    signalGroup(leader, "SIGKILL");
    // A daemon that left the group may hold the pipes open for ever.
    const letGo = () => child.stdio.map((pipe) => (pipe as { destroy(): void } | null)?.destroy());
    release = setTimeout(() => setImmediate(letGo), LINGER_MILLISECONDS);
  });
  const watch = watchOver(leader, limits, stop);
  // One signal serves every job, and Node warns of a leak from the eleventh.
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", killAll);

  try {
    const result = await child;
    signal?.throwIfAborted();
    const [, stdout, stderr, report] = result.stdio.map((bytes) => bufferOf(bytes as Uint8Array | undefined));
    const times = [...report.toString().matchAll(TIMES)];
    // A shell that cannot fork gives up before its report, with a status that could pass for the command's.
    if (!exceeded && !child.signalCode && times.length === 0) {
      throw new CannotStart(command, "the machine allows no more processes. Try fewer --jobs.");
    }
    const cpuSeconds = Math.max(watch.cpuSeconds(), secondsIn(times));
    if (cpuSeconds >= wholeSeconds) exceeded ??= { kind: "limit", limit: "cpu" };
    const wasKilled = options.mayRelaySignal || report.toString().replace(TIMES, "").trim() !== "";
    const ending: Ending =
      exceeded ??
      (child.signalCode ? { kind: "signal", signal: child.signalCode } : endingOf(child.exitCode ?? 0, wasKilled));
    if (hung(ending)) chargeForHang(cpuSeconds);
    const ok = ending.kind === "exit" && ending.code === 0;
    return { ending, ok, stdout, stderr, cpuSeconds, wallSeconds: result.durationMs / 1000 };
  } finally {
    watch.end();
    clearTimeout(release);
    signal?.removeEventListener("abort", killAll);
  }
}

/** Polls a group's use of the machine, and tells of each limit that it is over. */
function watchOver(leader: number, limits: Limits, stop: (limit: Limit) => void) {
  const started = performance.now();
  let [polls, cpuSeconds, idleSeconds] = [0, 0, 0];
  let roots = [leader];
  const timer = setInterval(() => {
    if (++polls % POLLS_BETWEEN_SEARCHES === 0) roots = sessionOf(leader);
    const usage = treeUsage(roots);
    if (!usage.isBusy && usage.cpuSeconds < cpuSeconds + 0.03) idleSeconds += POLL_MILLISECONDS / 1000;
    cpuSeconds = Math.max(cpuSeconds, usage.cpuSeconds);
    if (usage.cpuSeconds > limits.cpuSeconds) stop("cpu");
    else if (idleSeconds > limits.idleSeconds) stop("idle");
    else if (usage.residentBytes > limits.memoryBytes) stop("memory");
    else if (usage.pids.length > limits.processes) stop("processes");
    else if (performance.now() - started > limits.wallSeconds * 1000) stop("wall");
  }, POLL_MILLISECONDS);
  return { cpuSeconds: (): number => cpuSeconds, end: (): void => clearInterval(timer) };
}

function withDefaults(limits: Partial<Limits> = {}): Limits {
  const cpuSeconds = limits.cpuSeconds ?? 60;
  return {
    cpuSeconds,
    wallSeconds: limits.wallSeconds ?? 60 + 20 * cpuSeconds,
    idleSeconds: limits.idleSeconds ?? Infinity,
    memoryBytes: limits.memoryBytes ?? 4096 * MEGABYTE,
    outputBytes: limits.outputBytes ?? 64 * MEGABYTE,
    processes: limits.processes ?? 256,
  };
}

/** The shell reports death by signal N as status 128 + N. Within the CPU limit, that of SIGXCPU is the program's own. */
function endingOf(status: number, wasKilled: boolean): Ending {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  return wasKilled && signal && signal !== "SIGXCPU" ? { kind: "signal", signal } : { kind: "exit", code: status };
}

function bufferOf(bytes: Uint8Array = new Uint8Array()): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function secondsIn(times: readonly RegExpMatchArray[]): number {
  const seconds = (minutes: string, rest: string): number => 60 * Number(minutes) + Number(rest.replace(",", "."));
  return times.reduce((total, [, a, b, c, d]) => total + seconds(a, b) + seconds(c, d), 0);
}

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch {
    // The group has already gone.
  }
}
