import { readdirSync, readFileSync } from "node:fs";

export interface Usage {
  readonly cpuSeconds: number;
  readonly residentBytes: number;
  readonly processes: number;
}

/** Linux reports times in units of USER_HZ, which is 100 on every architecture that Node runs on. */
const TICKS_PER_SECOND = 100;

/** What a process and all its descendants use now. CPU time includes the children that have been waited for. */
export function treeUsage(root: number): Usage {
  const pids = [root];
  let cpuSeconds = 0;
  let residentBytes = 0;
  for (const pid of pids) {
    try {
      const { own, children } = cpuTimes(String(pid));
      cpuSeconds += own + children;
      residentBytes += 1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
      for (const thread of readdirSync(`/proc/${pid}/task`)) {
        const started = readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8");
        pids.push(...started.split(" ").filter(Boolean).map(Number));
      }
    } catch {
      // The process ended while we looked.
    }
  }
  return { cpuSeconds, residentBytes, processes: pids.length };
}

/** CPU seconds of a process itself, and of the children that it has waited for. */
export function cpuTimes(pid = "self"): { own: number; children: number } {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [user, system, childUser, childSystem] = fields.slice(11, 15).map((ticks) => Number(ticks) / TICKS_PER_SECOND);
  return { own: user + system, children: childUser + childSystem };
}

/** CPU seconds used so far by this process and all that it ran. */
export function cpuSecondsSoFar(): number {
  const { own, children } = cpuTimes();
  return own + children;
}
