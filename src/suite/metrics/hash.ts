import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../process/run.js";
import { withScratch } from "../../process/scratch.js";
import type { Metric, Metrics } from "./metric.js";

/** As in lit: the MD5 of the executable, less its symbols and the compiler's version, if `strip` can read it. */
export const hash: Metric = {
  async measure({ executable, strip = "strip" }): Promise<Metrics> {
    if (!executable) return {};
    return withScratch(async (scratch) => {
      const stripped = join(scratch, "stripped");
      const { ok } = await run([strip, "--remove-section=.comment", "-o", stripped, executable]);
      const bytes = readFileSync(ok ? stripped : executable);
      return { hash: createHash("md5").update(bytes).digest("hex") };
    });
  },
};
