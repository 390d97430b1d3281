import { UserError } from "../../base/errors.js";

/** The words of `name` or `group::name`; none if it is not set. */
export type Lookup = (name: string) => readonly string[];

export const VARIABLE_NAME = /^(?:(\w*)::)?(\w+)$/;
const MAX_NESTING = 32;

/** Blanks, a comment, a string of either kind, or a bare run of characters. Only an unclosed quote matches none. */
const PIECE = /([^\S\n]+|#.*)|"((?:[^\\"]|\\[\s\S])*)"|'((?:[^\\']|\\[\s\S])*)'|((?:[^\s\\'"#]|\\.?)+)/y;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t" };

/**
 * Reads a value from `start` to the end of its line; a string may run on over several lines. Pieces that touch are
 * one word, and a word that is just a reference stands for all that variable's words. With no `lookup`, `$` is plain.
 */
export function readWords(text: string, start: number, lookup?: Lookup): { words: string[]; end: number } {
  const words: string[] = [];
  let touches = false;
  let end = start;
  while (end < text.length && text[end] !== "\n") {
    PIECE.lastIndex = end;
    const piece = PIECE.exec(text);
    if (!piece) throw new UserError(`the quote ${text[end]} is never closed`);
    const [whole, blank, double, single, bare] = piece;
    end += whole.length;
    const alone = bare && lookup && !touches && !/["']/.test(text.charAt(end)) && referenceAt(bare, 0, lookup);
    if (alone && alone.end === bare.length) {
      for (const word of alone.words) words.push(word);
    } else if (!blank) {
      const word = single?.replace(/\\([\\$'" \t])/g, "$1") ?? interpolate(double ?? bare, lookup);
      words.push(touches ? words.pop() + word : word);
    }
    touches = !blank;
  }
  return { words, end };
}

/** The inverse of `readWords`, in the form that PTS gives to arguments. */
export function writeWords(words: readonly string[]): string {
  const escaped = (word: string): string =>
    word
      .replace(/[\\$'",#]|[^\S\n\t]/g, "\\$&")
      .replaceAll("\n", "\\n")
      .replaceAll("\t", "\\t")
      .replace(/\s$/, "$&''");
  return words.map((word) => escaped(word) || "''").join(" ");
}

function interpolate(text: string, lookup?: Lookup): string {
  let result = "";
  for (let at = 0; at < text.length; ) {
    const reference = lookup && referenceAt(text, at, lookup);
    if (reference) {
      result += reference.words.join(" ");
      at = reference.end;
    } else if (text[at] === "\\" && at + 1 < text.length) {
      result += ESCAPES[text[at + 1]] ?? text[at + 1];
      at += 2;
    } else {
      result += text[at++];
    }
  }
  return result;
}

/** `$v`, `${v}`, `${group::v}` or `${v${suffix}}`. Any other `$` is left for the shell. */
function referenceAt(
  text: string,
  start: number,
  lookup: Lookup,
  depth = 0,
): { words: readonly string[]; end: number } | undefined {
  if (text[start] !== "$") return undefined;
  if (depth > MAX_NESTING) throw new UserError(`references nest more than ${MAX_NESTING} deep`);
  let end = start + 1;
  if (text[end] !== "{") {
    while (/\w/.test(text.charAt(end))) end++;
    return end > start + 1 ? { words: lookup(text.slice(start + 1, end)), end } : undefined;
  }
  let name = "";
  for (end++; text[end] !== "}"; ) {
    const part = /[\w:]/.test(text.charAt(end))
      ? { words: [text[end]], end: end + 1 }
      : referenceAt(text, end, lookup, depth + 1);
    if (!part) return undefined;
    name += part.words.join(" ");
    end = part.end;
  }
  return { words: VARIABLE_NAME.test(name) ? lookup(name) : [`\${${name}}`], end: end + 1 };
}
