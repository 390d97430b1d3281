import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ancestors, readDescription } from "../files.js";

/** What lit's configuration files say of a folder. They are Python, of which only plain assignments are read. */
export interface Site {
  /** Tests are named from here. */
  readonly root: string;
  readonly traditional?: boolean;
  readonly singleSource: boolean;
  readonly unsupported: boolean;
  readonly runUnder: string;
  readonly strip?: string;
}

export const UNSUPPORTED = "# lit.local.cfg marks this folder as unsupported";
const ROOT_MARKS = ["lit.site.cfg", "lit.cfg"];

/** `named` is the folder that the user named. Outside a test-suite, the names of tests start with its own. */
export function siteOf(folder: string, named: string): Site {
  const above = ancestors(folder);
  const root = above.find((path) => ROOT_MARKS.some((mark) => existsSync(join(path, mark))));
  const files = [
    ...(root ? [join(root, "lit.site.cfg")] : []),
    ...above
      .filter((path) => !root || path.length >= root.length)
      .reverse()
      .map((path) => join(path, "lit.local.cfg")),
  ];
  const text = files
    .filter((file) => existsSync(file))
    .map(readDescription)
    .join("\n");
  const assignments = text.matchAll(/^config\.(\w+)[ \t]*=[ \t]*(?:(["'])(.*)\2|(\w+))/gm);
  const config = new Map([...assignments].map(([, name, , quoted, bare]) => [name, quoted ?? bare]));
  return {
    root: root ?? dirname(resolve(named)),
    traditional: config.has("traditional_output") ? config.get("traditional_output") === "True" : undefined,
    singleSource: config.get("single_source") === "True",
    unsupported: config.get("unsupported") === "True",
    runUnder: config.get("run_under") ?? "",
    strip: config.get("strip_tool") || undefined,
  };
}
