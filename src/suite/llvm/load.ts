import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { groupBy } from "../../base/lists.js";
import { readBytes, statOf } from "../files.js";
import type { Action, Plan, Test, Tools } from "../plan.js";
import { builtTests, filesUnder } from "./built.js";
import { readCMakeLists, type Unread } from "./cmake.js";
import { targetVariables } from "./compilers.js";
import { type Program, type Scope, sourcesIn, traditionalProgram } from "./program.js";
import { type Site, siteOf } from "./site.js";
import { sourceTest } from "./sources.js";

const NOT_DATA = /\.(c|cc|cpp|h|hpp|reference_input|reference_output(\..*)?)$/;

/** Loads a `.test` file, a source file, or a folder: one that CMake built, or one of sources. */
export async function loadLlvm(path: string, action: Action, tools: Tools): Promise<Plan[]> {
  const isFolder = statOf(path)?.isDirectory();
  const folder = isFolder ? path : dirname(path);
  const declaresSources = isFolder && existsSync(join(folder, "CMakeLists.txt"));
  const scripts = declaresSources
    ? []
    : (isFolder ? filesUnder(path) : [path]).filter((file) => file.endsWith(".test"));
  if (scripts.length > 0) return [{ kind: "parallel", parts: builtTests(scripts, folder, action, tools) }];

  const found = programsIn(folder, new Map([...(await targetVariables(tools)), ...tools.settings]));
  const wanted = found.filter((item) =>
    "sources" in item ? isFolder || item.sources.includes(resolve(path)) : isFolder || item.folder === folder,
  );
  if (wanted.length === 0) throw new UserError(`found no test in ${path}: no set, .test file or program with a main`);
  const parts = [...groupBy(wanted, (item) => item.folder)].flatMap(([home, items]) => {
    const site = siteOf(home, folder);
    return items.map((item) =>
      "sources" in item ? sourceTest(item, site, action, tools) : skipped(item, site, action),
    );
  });
  return [{ kind: "parallel", parts }];
}

function programsIn(folder: string, scope: Scope): (Program | Unread)[] {
  if (existsSync(join(folder, "CMakeLists.txt"))) {
    // The test-suite builds everything with NDEBUG, and its reference outputs count on that.
    return readCMakeLists(folder, new Map([["COMPILE_OPTIONS", ["-DNDEBUG"]], ...scope]));
  }
  const subfolders = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(({ name }) => join(folder, name));
  return [...plainPrograms(folder, scope), ...subfolders.sort().flatMap((inner) => programsIn(inner, scope))];
}

/** With nothing to declare them, the sources of a folder are one program if just one has a `main`, else one each. */
function plainPrograms(folder: string, settings: Scope): Program[] {
  const scope = new Map([["LDFLAGS", ["-lm"]], ...settings]);
  const names = readdirSync(folder);
  const references = new Set(names.flatMap((name) => /^(.+)\.reference_output/.exec(name)?.[1] ?? []));
  const sources = sourcesIn(folder);
  const mains = sources.filter((source) => references.has(parse(source).name) || definesMain(source));
  const data = names.filter((name) => !NOT_DATA.test(name) && name !== "Output");
  const make = (name: string, files: readonly string[]): Program => {
    const made = traditionalProgram(name, name, folder, files, scope);
    return { ...made, data: [...made.data, ...data] };
  };
  if (mains.length !== 1) return mains.map((source) => make(parse(source).name, [source]));
  const fallback = sources.length > 1 ? basename(resolve(folder)) : parse(mains[0]).name;
  return [make(references.size === 1 ? [...references][0] : fallback, sources)];
}

function definesMain(source: string): boolean {
  return /\bmain\s*\(/.test(readBytes(source).replace(/\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"/g, " "));
}

function skipped({ folder, reason }: Unread, site: Site, action: Action): Test {
  return {
    kind: "test",
    format: "test-suite",
    action,
    name: relative(site.root, resolve(folder, "CMakeLists.txt")),
    address: folder,
    async execute({ print }) {
      print(`# ${reason}`);
      return { status: "skipped" };
    },
  };
}
