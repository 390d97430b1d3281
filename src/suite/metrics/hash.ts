import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { run } from "../../process/run.js";
import type { Metric, Metrics } from "./metric.js";

/** As in lit: the MD5 of the executable, less its symbols and the compiler's version, if `strip` can read it. */
export const hash: Metric = {
  async measure({ executable, output, strip = "strip" }): Promise<Metrics> {
    if (!executable || !output) return {};
    const stripped = `${output}.stripped`;
    const { ok } = await run([strip, "--remove-section=.comment", "-o", stripped, executable]);
    const bytes = readFileSync(ok ? stripped : executable);
    rmSync(stripped, { force: true });
    return { hash: createHash("md5").update(bytes).digest("hex") };
  },
};
