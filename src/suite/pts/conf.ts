import { UserError } from "../../base/errors.js";
import { sum } from "../../base/lists.js";
import { at } from "../files.js";
import { type Lookup, readWords, VARIABLE_NAME } from "./words.js";

/** Lists of words, by `name` for the main group and by `group::name` for the others. */
export type Variables = ReadonlyMap<string, readonly string[]>;

export interface Conf {
  readonly variables: Variables;
  /** `file:line` of a variable's last assignment, or just the file where it has none. */
  placeOf(key: string): string;
}

const MAX_EXPANSION = 2 ** 22;
const NOTHING = /^\s*(#|$)/;
const GROUP = /^\s*\[(\w*)\]\s*(#|$)/;
const ASSIGNMENT = /^\s*((?:\w*::)?\w+)\s*(@?)=/;

/** The key in `Variables` of a name that was written within `group`. */
export function keyOf(name: string, group = ""): string {
  const [, own = group, variable] = VARIABLE_NAME.exec(name) ?? [];
  return own ? `${own}::${variable}` : variable;
}

export function groupOf(variables: Variables, group: string): [string, readonly string[]][] {
  return [...variables].filter(([key]) => key.startsWith(`${group}::`));
}

/** Evaluates a `.conf` file. It sees the `given` variables, and its own assignments override them. */
export function parseConf(source: string, file: string, given: Variables = new Map()): Conf {
  const { text, lineNumbers } = joinContinuedLines(source);
  const variables = new Map(given);
  const places = new Map<string, string>();
  let group = "";
  let expansion = 0;
  const lookup: Lookup = (name) => {
    const words = variables.get(keyOf(name, group)) ?? [];
    expansion += sum(words.map((word) => word.length + 1));
    if (expansion > MAX_EXPANSION) throw new UserError("references expand to more than 4 MiB");
    return words;
  };

  // A variable takes its value only once the value is complete, so that `a @= $a` sees the old one on every line.
  let open: { key: string; words: string[]; isList: boolean } | undefined;
  const close = (): void => {
    if (open) variables.set(open.key, open.words);
    open = undefined;
  };
  const statement = (start: number, place: string): number => {
    const line = text.slice(start, text.indexOf("\n", start));
    const header = GROUP.exec(line);
    if (header) {
      close();
      group = header[1];
    }
    if (header || NOTHING.test(line)) return start + line.length;
    const assignment = ASSIGNMENT.exec(line);
    if (assignment) {
      close();
      open = { key: keyOf(assignment[1], group), words: [], isList: assignment[2] === "@" };
      places.set(open.key, place);
    } else if (!open?.isList) {
      throw new UserError(`expected "name = value" or "[group]", not ${JSON.stringify(line.trim().slice(0, 60))}`);
    }
    const { words, end } = readWords(text, start + (assignment?.[0].length ?? 0), lookup);
    for (const word of words) open.words.push(word);
    return end;
  };

  for (let start = 0, index = 0; start < text.length; ) {
    const place = `${file}:${lineNumbers[index]}`;
    const end = at(place, () => statement(start, place));
    index += text.slice(start, end).split("\n").length;
    start = end + 1;
  }
  close();
  return { variables, placeOf: (key) => places.get(key) ?? file };
}

/** A backslash at the end joins two lines, even in a string or a comment. `lineNumbers` tells where each began. */
function joinContinuedLines(source: string): { text: string; lineNumbers: number[] } {
  const lineNumbers = [1];
  const lines = `${source}\n`.split("\n").map((line, index) => {
    const trimmed = line.trimEnd();
    let backslashes = 0;
    while (trimmed[trimmed.length - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 1) return trimmed.slice(0, -1);
    lineNumbers.push(index + 2);
    return `${line}\n`;
  });
  return { text: lines.join(""), lineNumbers };
}
