import { sum } from "../../base/lists.js";
import { plural } from "../../base/text.js";
import type { WorkerCard } from "./messages.js";

export const HEARTBEAT_SECONDS = 5;
const SILENT_SECONDS = 6 * HEARTBEAT_SECONDS;

/** The workers that a coordinator has heard from lately. Only its own clock counts. */
export class Roster {
  private readonly workers = new Map<string, WorkerCard & { readonly heard: number }>();
  jobs = 0;

  constructor(private readonly say: (line: string) => void) {}

  hear(worker: WorkerCard): void {
    const isNew = !this.workers.has(worker.id);
    this.workers.set(worker.id, { ...worker, heard: performance.now() });
    if (isNew) this.changed(`Worker ${worker.name} joined, with ${plural(worker.jobs, "job")}.`);
  }

  remove({ id, name }: WorkerCard, reason?: string): void {
    this.workers.delete(id);
    this.changed(reason ? `Worker ${name} left: ${reason}` : `Worker ${name} left.`);
  }

  removeSilent(): void {
    for (const worker of this.workers.values()) {
      if (performance.now() - worker.heard > 1000 * SILENT_SECONDS) this.remove(worker, "it no longer answers.");
    }
  }

  private changed(line: string): void {
    this.jobs = sum([...this.workers.values()].map(({ jobs }) => jobs));
    this.say(line);
  }
}
