/** The machine's compiler, with a fault at -O2. */
import { join } from "node:path";
import { folderWith } from "../support.js";

function wrapper(atO2) {
  const script = `#!/bin/sh\ncase " $* " in *" -O2 "*) ${atO2} ;; esac\nexec cc "$@"\n`;
  return join(folderWith({ "faulty cc": script }), "faulty cc");
}

/** Makes plain `char` the other kind, as a pass that forgot the target would. */
export const miscompiling = () => wrapper(`set -- -f${process.arch === "x64" ? "un" : ""}signed-char "$@"`);

export const crashingOn = (word) =>
  wrapper(
    `if grep -q '${word}' test.c; then echo "test.c:1:1: internal compiler error: in fold, at fold.cc:7" >&2; exit 4; fi`,
  );

export const hangingOn = (word) => wrapper(`if grep -q '${word}' test.c; then while :; do :; done; fi`);

/** As `--cc` takes a path with a space in it. */
export const quoted = (path) => `'${path}'`;
