import { UserError } from "../../base/errors.js";
import { keyOf, type Variables } from "./conf.js";
import { readWords, writeWords } from "./words.js";

/** A sub-test and its arguments: `t/run: env::THREADS=4, grid="2 1"`. */
export interface Address {
  /** Without `.conf`. */
  readonly path: string;
  readonly args: Variables;
}

const ARGUMENT = /\s*((?:\w*::)?\w+)\s*(?:=((?:[^\\,'"]|\\.|'(?:[^\\']|\\.)*'|"(?:[^\\"]|\\.)*")*))?(?:,|$)/y;

export function parseAddress(text: string): Address {
  const colon = text.includes(":") ? text.indexOf(":") : text.length;
  const path = text.slice(0, colon).trim();
  if (path === "") throw new UserError(`${JSON.stringify(text)} names no sub-test`);
  return { path: path.replace(/(?<=.)\.conf$/, ""), args: parseArguments(text.slice(colon + 1).trim()) };
}

/** The form in which PTS writes an address: arguments sorted, and each with its group. */
export function writeAddress({ path, args }: Address): string {
  const written = [...args].map(([key, words]) => `${key.includes("::") ? "" : "::"}${key}=${writeWords(words)}`);
  const line = written.length > 0 ? `${path}:${written.sort().join(",")}` : path;
  return line.replace(/^[#\\]/, "\\$&");
}

/** One `NAME=VALUE` from the command line, where a comma is plain. */
export function parseSetting(text: string): [string, string[]] {
  const [, name, value] = /^\s*((?:\w*::)?\w+)\s*=(.*)$/.exec(text) ?? [];
  if (!name) throw new UserError("give NAME=VALUE");
  return [keyOf(name), readWords(value, 0).words];
}

function parseArguments(text: string): Variables {
  const args = new Map<string, readonly string[]>();
  for (let start = 0; start < text.length; ) {
    ARGUMENT.lastIndex = start;
    const argument = ARGUMENT.exec(text);
    if (!argument) {
      const rest = text.slice(start).trim();
      readWords(rest, 0);
      throw new UserError(`expected an argument such as "name=value", not ${JSON.stringify(rest.slice(0, 60))}`);
    }
    const [whole, name, value = "1"] = argument;
    args.set(keyOf(name), readWords(value, 0).words);
    start += whole.length;
  }
  return args;
}
