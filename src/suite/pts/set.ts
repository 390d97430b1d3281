import { UserError } from "../../base/errors.js";

export const MAX_DEPTH = 64;

/** A line of a set, or a word of the command line. */
export interface Line {
  readonly text: string;
  /** `file:line`; none on the command line. */
  readonly place?: string;
}

export type Entry =
  ({ readonly kind: "line" } & Line) | { readonly kind: "seq" | "parallel"; readonly entries: Entry[] };

export function parseSet(source: string, file: string): Entry[] {
  const lines = source.split("\n").map((text, index) => ({ text: text.trim(), place: `${file}:${index + 1}` }));
  const meant = lines.filter(({ text }) => text !== "" && !text.startsWith("#"));
  return nest(meant.map(({ text, place }) => ({ text: text.replace(/^\\([#\\])/, "$1"), place })));
}

/** Gathers lines into their regions. */
export function nest(lines: readonly Line[]): Entry[] {
  const top: Entry[] = [];
  const open: { kind: "seq" | "parallel"; entries: Entry[]; start: Line }[] = [];
  const add = (entry: Entry): number => (open.at(-1)?.entries ?? top).push(entry);
  const refuse = ({ place }: Line, problem: string): never => {
    throw new UserError(place ? `${place}: ${problem}` : problem);
  };
  const begin = (kind: "seq" | "parallel", start: Line): void => {
    if (open.length === MAX_DEPTH) refuse(start, `regions nest more than ${MAX_DEPTH} deep`);
    const entries: Entry[] = [];
    add({ kind, entries });
    open.push({ kind, entries, start });
  };
  const end = (kind: "seq" | "parallel", line: Line): void => {
    const region = open.pop();
    if (!region) refuse(line, `"${line.text}" has no "${kind}" to close`);
    else if (region.kind !== kind) unclosed(region);
  };
  const unclosed = ({ kind, start }: (typeof open)[number]): never =>
    refuse(start, `this "${kind}" region is never closed. Add "end_${kind}", or write ./${kind} for a sub-test`);

  for (const line of lines) {
    const { text } = line;
    if (text === "seq" || text === "parallel") begin(text, line);
    else if (text === "end_parallel") end("parallel", line);
    else if (text === "end_seq" || text === "end_seq_seq") end("seq", line);
    else add({ kind: "line", ...line });
    if (text === "end_seq_seq") begin("seq", line);
  }
  if (open.length > 0) unclosed(open[open.length - 1]);
  return top;
}
