import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Logger, pino, stdTimeFunctions } from "pino";

/** A log that grows past this replaces the campaign's `.log.old`, and begins again. */
export const LOG_BYTES = 4 * 2 ** 20;
/** So many of the latest campaigns keep their logs. */
export const KEPT_LOGS = 30;

/** One JSON line for each event, written at once, so that a campaign which is killed leaves a whole log. */
export function openLog(dir: string, campaign: number): Logger {
  const folder = join(dir, "logs");
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const owner = Number(/^campaign-(\d+)\.log(\.old)?$/.exec(name)?.[1]);
    if (owner <= campaign - KEPT_LOGS) rmSync(join(folder, name), { force: true });
  }
  const file = join(folder, `campaign-${campaign}.log`);
  const write = (line: string): void => {
    try {
      appendFileSync(file, line);
      if (statSync(file).size > LOG_BYTES) renameSync(file, `${file}.old`);
    } catch {
      // A log is never worth a campaign. If the disk is full, the store will say so.
    }
  };
  return pino({ base: undefined, timestamp: stdTimeFunctions.isoTime }, { write });
}
