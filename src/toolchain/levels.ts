import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Pipeline } from "../core/pipeline.js";
import { withScratch } from "../process/scratch.js";
import { build, OUTPUT } from "./build.js";
import { identify } from "./identity.js";
import { PROFILES } from "./profiles/index.js";

export const DEFAULT_LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os"];

/** Any optimiser finds something to do here. */
const WASTEFUL = `
static int twice(int x) { int y = x; return y + x * 1 + 0; }
int main(void) {
  int total = 0, unused = 7;
  for (int i = 0; i < 4; i++) if (total >= 0) total = total + twice(i);
  return total - 12;
}
`;

/** The default levels that a compiler takes, each as its flags. One with no optimiser has a single level, with no flag. */
export async function levelsOf(pipeline: Pipeline): Promise<string[][]> {
  if (PROFILES.includes((await identify(pipeline.cc)).profile)) return DEFAULT_LEVELS.map((level) => [level]);
  const taken: string[][] = [];
  const executables = new Set<string>();
  for (const level of DEFAULT_LEVELS) {
    await withScratch(async (scratch) => {
      const built = await build({ ...pipeline, flags: [level] }, [WASTEFUL], { scratch });
      if (built.kind === "fault") return;
      taken.push([level]);
      executables.add(readFileSync(join(built.folder, OUTPUT), "latin1").replaceAll(built.folder, ""));
    });
  }
  return executables.size > 1 ? taken : [[]];
}
