import { join } from "node:path";
import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** One JSON line for each event, written at once, so that a campaign which is killed leaves a whole log. */
export function openLog(dir: string, campaign: number): Logger {
  const file = destination({ dest: join(dir, "logs", `campaign-${campaign}.log`), mkdir: true, sync: true });
  return pino({ base: undefined, timestamp: stdTimeFunctions.isoTime }, file);
}
