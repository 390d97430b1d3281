import type { FileGenerator } from "../generator.js";
import { locate, peerSeed, written } from "./peer.js";

export const yarpgen: FileGenerator = {
  kind: "files",
  name: "yarpgen",
  version: 1,
  unitSize: 2,
  flags: () => {
    locate("yarpgen", "Install YARPGen 2.");
    // Its arrays can pass 2 GB.
    return process.arch === "x64" ? ["-mcmodel=large"] : [];
  },
  generate: async ({ seed }, signal) => {
    // Its pragmas promise the compiler an independence of iterations that the loops do not always have.
    const command = ["yarpgen", "--std=c", "--emit-pragmas=none", `--seed=${peerSeed(seed)}`];
    const files = await written(command, ["init.h", "func.c", "driver.c"], signal);
    if (!files) return undefined;
    const [header, func, driver] = files;
    return [func.replace('#include "init.h"', () => header), driver];
  },
};
