import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { UserError } from "../base/errors.js";
import { at, readDescription, statOf } from "./files.js";
import { type Action, isAction } from "./plan.js";
import { type Address, parseAddress } from "./pts/address.js";
import { sysFolder } from "./pts/repository.js";
import { type Entry, type Line, MAX_DEPTH, nest, parseSet } from "./pts/set.js";

/** What a line turned out to name. A set is replaced by its lines, so within `parallel` they too run at once. */
export type Target =
  | { readonly kind: "seq" | "parallel"; readonly targets: readonly Target[] }
  | { readonly kind: "action"; readonly action: Action }
  | { readonly kind: "conf"; readonly address: Address }
  | { readonly kind: "llvm"; readonly path: string };

const MAX_LINES = 100_000;

export function actionNamed(word: string): Action | undefined {
  if (word === "do") return "check";
  return isAction(word) ? word : undefined;
}

/** Finds what the words of a command line name. `sets` has the real path of every set that was read. */
export function findTargets(words: readonly string[]): { targets: Target[]; sets: ReadonlySet<string> } {
  const parsed = new Map<string, Entry[]>();
  let lines = 0;

  /** `chain` holds the sets that are being read, outermost first. */
  const expand = (entries: readonly Entry[], chain: readonly string[]): Target[] =>
    entries.flatMap((entry) => {
      if (++lines > MAX_LINES) throw new UserError(`the sets expand to more than ${MAX_LINES} lines`);
      if (entry.kind !== "line") return { kind: entry.kind, targets: expand(entry.entries, chain) };
      const found = at(entry.place, () => identify(entry.text, chain.at(-1)));
      return found.kind === "set" ? include(found.path, entry, chain) : found;
    });

  const include = (path: string, { place }: Line, chain: readonly string[]): Target[] => {
    const real = realpathSync.native(path);
    const loop = chain.findIndex((outer) => realpathSync.native(outer) === real);
    if (loop >= 0) throw new UserError(`${place}: a set includes itself: ${[...chain.slice(loop), path].join(" -> ")}`);
    if (chain.length === MAX_DEPTH) throw new UserError(`${place}: sets nest more than ${MAX_DEPTH} deep`);
    const entries = parsed.get(real) ?? parseSet(readDescription(path), path);
    parsed.set(real, entries);
    return expand(entries, [...chain, path]);
  };

  const targets = expand(nest(words.map((text) => ({ text }))), []);
  return { targets, sets: new Set(parsed.keys()) };
}

function identify(text: string, set: string | undefined): Target | { kind: "set"; path: string } {
  const action = actionNamed(text);
  if (action) return { kind: "action", action };
  const folder = set ? dirname(set) : ".";
  const locate = (path: string): string => {
    const located = set && !isAbsolute(path) ? join(folder, path) : path;
    return located.includes("/") ? located : `./${located}`;
  };

  const path = locate(text);
  const stats = statOf(path);
  const task = existsSync(`${path}.conf`) || path.endsWith(".conf");
  if (stats?.isFile() && /\.(test|c|cc|cpp)$/.test(path)) return { kind: "llvm", path };
  // With `work_dir = .`, the sub-test `run` may well build a program called `run`.
  if (stats?.isFile() && !task) return { kind: "set", path };
  if (stats?.isDirectory() && !task) return identifyFolder(path);

  const { path: name, args } = parseAddress(text);
  const sys = name.includes("/") ? undefined : sysFolder(folder);
  const candidates = [...(sys ? [join(sys, "tasks", name)] : []), locate(name)];
  const conf = candidates.find((candidate) => existsSync(`${candidate}.conf`));
  if (conf) return { kind: "conf", address: { path: conf, args } };
  if (existsSync(locate(name))) throw new UserError(`only a sub-test takes arguments, and ${name} is none. Use --set`);
  throw new UserError(`cannot find ${locate(name)}: there is no such set or folder, and no ${locate(name)}.conf`);
}

function identifyFolder(path: string): Target | { kind: "set"; path: string } {
  if (statOf(join(path, "pass"))?.isFile() && !existsSync(join(path, "pass.test"))) {
    return { kind: "set", path: join(path, "pass") };
  }
  const subtests = readdirSync(path).filter((name) => name.endsWith(".conf"));
  if (subtests.length === 0) return { kind: "llvm", path };
  const names = subtests.map((name) => join(path, name)).join(" ");
  throw new UserError(`${path} is a PTS test. Name its sub-tests in the order they must run, out of: ${names}`);
}
