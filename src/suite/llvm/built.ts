import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { groupBy, sum } from "../../base/lists.js";
import { splitWords } from "../../base/words.js";
import { filesUnder, readDescription } from "../files.js";
import type { Action, Test, Tools } from "../plan.js";
import { type Built, executeScript } from "./execute.js";
import { parseScript } from "./script.js";
import { siteOf, UNSUPPORTED } from "./site.js";

/** The tests of `.test` files that CMake wrote, beside programs that it built. */
export function builtTests(files: readonly string[], named: string, action: Action, tools: Tools): Test[] {
  return [...groupBy(files, dirname)].flatMap(([folder, scripts]) => {
    const site = siteOf(folder, named);
    const runUnder = tools.runUnder.length > 0 ? tools.runUnder : splitWords(site.runUnder);
    return scripts.map((file): Test => {
      const name = relative(site.root, resolve(file));
      const script = parseScript(readDescription(file), file, join(site.root, "tools"));
      return {
        kind: "test",
        format: "test-suite",
        action,
        name,
        address: file,
        async execute(context) {
          if (action !== "check" || site.unsupported) {
            context.print(site.unsupported ? UNSUPPORTED : `# "${action}" does not apply to a .test file`);
            return { status: "skipped" };
          }
          const times = buildTimes(site.singleSource ? ownFiles(folder, basename(file, ".test")) : filesUnder(folder));
          const traditional = site.traditional ?? false;
          return executeScript({ name, script, traditional, runUnder, strip: site.strip, ...times }, context);
        },
      };
    });
  });
}

/** What the build left of one of the many programs of a folder. */
function ownFiles(folder: string, program: string): string[] {
  const [link, objects] = [join(folder, `${program}.link.time`), join(folder, "CMakeFiles", `${program}.dir`)];
  return [...(existsSync(link) ? [link] : []), ...(existsSync(objects) ? filesUnder(objects) : [])];
}

/** The build ran each compiler under `timeit`, which left a line such as `user 0.0400` beside the result. */
function buildTimes(files: readonly string[]): Pick<Built, "compileSeconds" | "linkSeconds"> {
  const total = (suffix: string): number | undefined => {
    const reports = files.filter((file) => file.endsWith(suffix)).map((file) => readFileSync(file, "utf8"));
    return reports.length > 0
      ? sum(reports.map((text) => Number(/^user\s+([\d.]+)/m.exec(text)?.[1] ?? 0)))
      : undefined;
  };
  return { compileSeconds: total(".o.time"), linkSeconds: total(".link.time") };
}
