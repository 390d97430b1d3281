import { readdirSync, readFileSync } from "node:fs";

export interface Usage {
  readonly pids: readonly number[];
  readonly cpuSeconds: number;
  readonly residentBytes: number;
  /** Whether any thread runs, or waits for a core or a disk. */
  readonly isBusy: boolean;
}

/** Linux reports times in units of USER_HZ, which is 100 on every architecture that Node runs on. */
const TICKS_PER_SECOND = 100;
const BUSY_STATES = ["R", "D"];

/** What some processes and all their descendants use now. CPU time includes the children that have been waited for. */
export function treeUsage(roots: readonly number[]): Usage {
  const pids = new Set(roots);
  let [cpuSeconds, residentBytes, isBusy] = [0, 0, false];
  for (const pid of pids) {
    try {
      const { own, children } = cpuTimes(String(pid));
      cpuSeconds += own + children;
      residentBytes += 1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
      for (const thread of readdirSync(`/proc/${pid}/task`)) {
        isBusy ||= BUSY_STATES.includes(statOf(`${pid}/task/${thread}`)[0]);
        const started = readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8");
        for (const child of started.split(" ").filter(Boolean)) pids.add(Number(child));
      }
    } catch {
      // The process ended while we looked.
    }
  }
  return { pids: [...pids], cpuSeconds, residentBytes, isBusy };
}

/** The processes of a session, those whose parents have gone included. */
export function sessionOf(leader: number): number[] {
  const isMember = (pid: string): boolean => {
    try {
      return Number(statOf(pid)[3]) === leader;
    } catch {
      return false;
    }
  };
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && isMember(name))
    .map(Number);
}

/** A process that has ended is not alive, even while it waits for its parent to notice. */
export function isAlive(pid: number): boolean {
  try {
    return statOf(String(pid))[0] !== "Z";
  } catch {
    return false;
  }
}

let orphanedSeconds = 0;

/** The kernel credits nobody with the time of processes that die with their parent. This charges it to this process. */
export function chargeFor(doomed: readonly number[]): void {
  orphanedSeconds += treeUsage(doomed).cpuSeconds;
}

let hungSeconds = 0;

export function chargeForHang(cpuSeconds: number): void {
  hungSeconds += cpuSeconds;
}

/** The part of this process's CPU time that went to children which had to be stopped. */
export function cpuSecondsInHangs(): number {
  return hungSeconds;
}

/** CPU seconds of a process itself, and of the children that it has waited for or been charged with. */
export function cpuTimes(pid = "self"): { own: number; children: number } {
  const ticks = statOf(pid).slice(11, 15);
  const [user, system, childUser, childSystem] = ticks.map((count) => Number(count) / TICKS_PER_SECOND);
  return { own: user + system, children: childUser + childSystem + (pid === "self" ? orphanedSeconds : 0) };
}

/** CPU seconds used so far by this process and all that it ran. */
export function cpuSecondsSoFar(): number {
  const { own, children } = cpuTimes();
  return own + children;
}

/** Tells whether so many more CPU seconds have been used. It is cheap to ask often: it looks at most once a tick. */
export function cpuDeadline(seconds: number): () => boolean {
  const deadline = cpuSecondsSoFar() + seconds;
  let [looked, isOver] = [-Infinity, false];
  return () => {
    const now = performance.now();
    if (now - looked >= 1000 / TICKS_PER_SECOND) [looked, isOver] = [now, cpuSecondsSoFar() > deadline];
    return isOver;
  };
}

/** The fields of proc_pid_stat(5) that follow the name, from the state on. */
function statOf(task: string): string[] {
  const stat = readFileSync(`/proc/${task}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}
