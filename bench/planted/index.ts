import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { joinWords } from "../../src/base/words.js";
import { digest } from "../../src/store/finding.js";
import { BUILT_FOLDER, CLANG, faultNamed } from "./faults.js";

export { FAULTS } from "./faults.js";

/** Writes a compiler into a folder, and gives its path. It is Clang 19, with these faults at -O2 and -O3. */
export function plantedCompiler(faultNames: readonly string[], folder: string): string {
  const names = faultNames.map((name) => faultNamed(name).name).join(",");
  const faulty = joinWords([process.execPath, fileURLToPath(new URL("cc.js", BUILT_FOLDER)), names]);
  const path = join(folder, `planted-cc-${digest(6, names)}`);
  const script = [
    "#!/bin/sh",
    `case " $* " in *" -O2 "* | *" -O3 "*) exec ${faulty} "$@" ;; esac`,
    `exec ${CLANG} "$@"`,
  ];
  writeFileSync(path, `${script.join("\n")}\n`, { mode: 0o755 });
  return path;
}
