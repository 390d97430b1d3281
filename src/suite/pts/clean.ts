import { lstatSync, readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import picomatch from "picomatch";
import { inside, statOf } from "../files.js";

const AS_A_SHELL = { noextglob: true, noglobstar: true, nonegate: true };

/** Removes what the patterns match in `workDir`, and then its empty folders. One bad pattern, and nothing is removed. */
export function removeListed(folder: string, workDir: string, patterns: readonly string[]): void {
  const root = realpathSync(folder);
  const work = inside(root, workDir);
  if (!statOf(work)?.isDirectory()) return;
  const doomed = patterns.filter(Boolean).flatMap((pattern) => {
    if (isAbsolute(pattern)) throw new Error(`"clean" takes relative paths, not '${pattern}'`);
    // A link is itself removed, so only the folder that holds it has to be inside.
    return matches(work, pattern).map((path) => join(inside(root, dirname(path)), basename(path)));
  });
  for (const path of doomed) rmSync(path, { recursive: true, force: true });
  if (work !== root) removeIfEmpty(work);
}

function matches(folder: string, pattern: string): string[] {
  const step = (parent: string, part: string): string[] => {
    if (!statOf(parent)?.isDirectory()) return [];
    if (part === "." || part === "..") return [join(parent, part)];
    // To picomatch, unlike a shell, `(a|b)` is a choice.
    const isMatch = picomatch(part.replace(/[()|+"]/g, "\\$&"), AS_A_SHELL);
    return readdirSync(parent).flatMap((name) => (name === part || isMatch(name) ? [join(parent, name)] : []));
  };
  const parts = pattern.split("/").filter(Boolean);
  return parts.reduce((parents, part) => parents.flatMap((parent) => step(parent, part)), [folder]);
}

function removeIfEmpty(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const name of readdirSync(path)) removeIfEmpty(join(path, name));
  if (readdirSync(path).length === 0) rmdirSync(path);
}
