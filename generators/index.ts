import { UserError } from "../src/base/errors.js";
import { covers, variants } from "./covers/index.js";
import type { ProgramGenerator } from "./generator.js";
import { dvmh } from "./parallel/dvmh/index.js";
import { openmp } from "./parallel/openmp/index.js";
import { csmith } from "./peers/csmith.js";
import { yarpgen } from "./peers/yarpgen.js";
import { native } from "./programs/index.js";

const GENERATORS: readonly ProgramGenerator[] = [native, covers, variants, openmp, dvmh, csmith, yarpgen];

export function generatorNamed(name: string): ProgramGenerator {
  const found = GENERATORS.find((generator) => generator.name === name);
  if (!found)
    throw new UserError(
      `no generator is named "${name}". Choose from ${GENERATORS.map((known) => known.name).join(", ")}.`,
    );
  return found;
}
