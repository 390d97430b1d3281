import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { setTimeout } from "node:timers/promises";

const POLL_MILLISECONDS = 50;

/**
 * Runs an action while no other on this machine runs one for the same resource. The lock is a name in Linux's abstract
 * namespace of sockets, so it ends with its process, however that ends.
 */
export async function inTurnAt<Result>(
  resource: string,
  action: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (;;) {
    const lock = await tryLock(resource);
    if (lock) return action().finally(() => lock.close());
    await setTimeout(POLL_MILLISECONDS, undefined, { signal });
  }
}

async function tryLock(resource: string): Promise<Server | undefined> {
  const server = createServer((connection) => connection.destroy()).listen(`\0sparfuzz-${resource}`);
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}
