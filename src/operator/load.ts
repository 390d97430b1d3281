/** Loads test cases from `.ts` and `.js` files, with no build step. */
import { realpathSync, statSync } from "node:fs";
import { register } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { register as registerTypeScript } from "tsx/esm/api";
import { messageOf, UserError } from "../base/errors.js";
import type { TestCase } from "../core/test-case.js";
import type { HookData } from "./load-hooks.js";

export interface Loaded {
  readonly testCase: TestCase<unknown, unknown>;
  /** As the user named it. A case of the catalogue has none. */
  readonly file?: string;
}

/** Every export that is a case, or an array of cases. `api` is the module that "sparfuzz" is to name. */
export async function loadCases(files: readonly string[], api: URL): Promise<Loaded[]> {
  const urls = files.map(urlOf);
  registerTypeScript();
  register<HookData>("./load-hooks.js", import.meta.url, { data: { api: api.href, entries: urls } });
  const loaded = new Map<unknown, Loaded>();
  for (const [at, file] of files.entries()) {
    const exported = await import(urls[at]).catch((error: unknown) => {
      throw new UserError(`cannot load ${file}${lineIn(urls[at], error)}: ${messageOf(error)}`);
    });
    const cases = Object.values(exported).flat(4).filter(isCase);
    if (cases.length === 0)
      throw new UserError(`${file} exports no test case. Write: export const name = testCase({ … });`);
    for (const testCase of cases) if (!loaded.has(testCase)) loaded.set(testCase, { testCase, file });
  }
  return [...loaded.values()];
}

function urlOf(file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new UserError(`cannot find ${file}`);
  if (!found.isFile() || !/\.m?[jt]s$/.test(file)) throw new UserError(`${file} is no .ts or .js file of test cases`);
  return pathToFileURL(realpathSync(file)).href;
}

function isCase(value: unknown): value is TestCase<unknown, unknown> {
  const { name, gen, trans, prop } = (value ?? {}) as Partial<TestCase<unknown, unknown>>;
  if (typeof name !== "string" || !trans || !prop) return false;
  if (typeof gen?.samples !== "function") throw new UserError(`the case "${name}" must be made with testCase({ … })`);
  return true;
}

function lineIn(url: string, error: unknown): string {
  const frames = error instanceof Error ? (error.stack ?? "").split("\n") : [];
  const frame = frames.find((line) => line.includes(url) || line.includes(fileURLToPath(url)));
  return /^\s+at .*?(:\d+):\d+\)?$/.exec(frame ?? "")?.[1] ?? "";
}
