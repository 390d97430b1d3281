import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { joinWords } from "../../base/words.js";
import { makeScratch } from "../../process/scratch.js";
import { which } from "../../process/which.js";
import { ancestors, readDescription } from "../files.js";
import type { Tools } from "../plan.js";
import { parseConf, type Variables } from "./conf.js";

const ROOT_MARKS = [".sapfortest", ".ptsconfig", "sys/config", "sys/tasks"];
const aliases = new Map<string, string>();

/** The `sys` folder of the repository that holds `folder`. */
export function sysFolder(folder: string): string | undefined {
  const root = ancestors(folder).find((path) => ROOT_MARKS.some((mark) => existsSync(join(path, mark))));
  return root && join(root, "sys");
}

/** What a sub-test in `folder` sees before its arguments. Later sources win: the platform, `sys/config`, flags. */
export function outsideVariables(folder: string, tools: Tools): Variables {
  const sys = sysFolder(folder);
  const config = sys && join(sys, "config");
  const variables = new Map<string, readonly string[]>([
    ["platform", ["uni"]],
    ["exe_extension", [""]],
    ["run_prefix", [tools.runUnder.length > 0 ? `${joinWords(tools.runUnder)} ./` : "./"]],
    ["perl", [which("perl") ?? "perl"]],
    ["sys_dir", sys ? [plainPath(sys)] : []],
    ...(config && existsSync(config) ? parseConf(readDescription(config), config).variables : []),
  ]);
  if (tools.cc) variables.set("clang", [joinWords(tools.cc)]);
  for (const [key, words] of tools.settings) variables.set(key, words);
  const clang = variables.get("clang") ?? [];
  if (clang.length > 0 && tools.cflags.length > 0) variables.set("clang", [...clang, joinWords(tools.cflags)]);
  return variables;
}

/** Suites put `$sys_dir` in commands both with quotes and without, so only a path that needs none suits them all. */
function plainPath(path: string): string {
  if (/^[\w./+-]+$/.test(path)) return path;
  let alias = aliases.get(path);
  if (!alias) {
    alias = join(makeScratch(), "sys");
    symlinkSync(path, alias);
    aliases.set(path, alias);
  }
  return alias;
}
