import { existsSync, readdirSync } from "node:fs";
import { delimiter } from "node:path";
import { unique } from "../base/lists.js";
import { which } from "../process/which.js";
import type { CompilerProfile } from "./profile.js";

/** The commands of one family on the PATH, such as `clang-19` and `clang-14`: the plain name, then the newest. */
export function installed({ family }: Pick<CompilerProfile, "family">): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => existsSync(`${folder}/`));
  const versioned = new RegExp(`^${family}-[\\d.]+$`);
  const names = unique(folders.flatMap((folder) => readdirSync(folder || ".")).filter((name) => versioned.test(name)));
  names.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return [family, ...names].filter((name) => which(name));
}
