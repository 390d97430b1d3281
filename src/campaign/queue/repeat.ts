import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Runs a step, rests, and so on until the signal. A step that waits for a server which is down is not waited for. */
export async function every(seconds: number, signal: AbortSignal, step: () => Promise<unknown>): Promise<void> {
  const steps = async (): Promise<void> => {
    while (!signal.aborted) {
      await step();
      await sleep(1000 * seconds, undefined, { signal });
    }
  };
  try {
    if (!signal.aborted) await Promise.race([once(signal, "abort"), steps()]);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
