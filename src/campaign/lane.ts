import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { UserError } from "../base/errors.js";
import type { Counts, CpuSeconds } from "../store/campaigns.js";
import type { Plan } from "../store/plan.js";
import type { Order, Reply } from "./protocol.js";
import type { Unit, UnitContext } from "./unit.js";

export interface LaneContext extends Required<UnitContext> {
  /** Hears of CPU time as it is used, that of a unit which is never finished too. */
  readonly used: (cpuSeconds: CpuSeconds) => void;
}

/** Where units run, one at a time. */
export interface Lane {
  /** Gives nothing if the signal stopped the unit. */
  run(plan: Plan, unit: Unit, context: LaneContext): Promise<Counts | undefined>;
  close(): Promise<void>;
}

const WORKER = new URL("./worker.js", import.meta.url);
const HEAP_FLAGS = ["--max-semi-space-size=16", "--max-old-space-size=512"];
const ATTEMPTS = 3;

/** A lane on this machine: a worker process, which is replaced if it is killed. */
export class LocalLane implements Lane {
  private worker?: ChildProcess;

  async run(plan: Plan, unit: Unit, context: LaneContext): Promise<Counts | undefined> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (context.signal.aborted) return undefined;
      const last = await this.converse({ kind: "run", plan, unit }, context);
      if (last?.kind === "finished") return last.counts;
      if (last?.kind === "failed") {
        throw last.stack ? Object.assign(new Error(last.message), { stack: last.stack }) : new UserError(last.message);
      }
    }
    throw new UserError(
      `a worker died ${ATTEMPTS} times on one unit. Is the machine short of memory? Try fewer --jobs.`,
    );
  }

  async close(): Promise<void> {
    if (!this.worker?.connected) return;
    const exited = once(this.worker, "exit");
    this.worker.disconnect();
    await exited;
  }

  /** Sends an order, and gives the reply that ends it, or nothing if the worker dies. */
  private async converse(order: Order, { signal, found, unconfirmed, used }: LaneContext): Promise<Reply | undefined> {
    if (!this.worker?.connected)
      this.worker = fork(WORKER, { execArgv: HEAP_FLAGS, stdio: ["ignore", "ignore", "inherit", "ipc"] });
    const { worker } = this;
    const send = (message: Order): boolean => worker.send(message, () => {});
    const stop = (): boolean => send({ kind: "stop" });
    signal.addEventListener("abort", stop);
    try {
      return await new Promise((resolve, reject) => {
        worker.on("error", reject).on("disconnect", () => resolve(undefined));
        worker.on("message", (reply: Reply & { cpuSeconds: CpuSeconds }) => {
          try {
            used(reply.cpuSeconds);
            if (reply.kind === "found") found(reply.finding);
            else if (reply.kind === "unconfirmed") unconfirmed(reply.seed, reply.what);
            else resolve(reply);
          } catch (error) {
            reject(error);
          }
        });
        send(order);
      });
    } finally {
      signal.removeEventListener("abort", stop);
      for (const event of ["error", "disconnect", "message"]) worker.removeAllListeners(event);
    }
  }
}
