/** The shape of a reduced mutant: the edits that it needs, and the rare words that are left in it. */
import { unique } from "../base/lists.js";
import { languageOfAll, type SourceFile } from "../base/source-file.js";
import { editPart, isEditPart } from "../core/advice.js";
import type { Descent } from "../core/candidate.js";
import { lex } from "../reduce/text/tokens.js";
import type { Reproducer } from "../store/finding.js";

const FROM = "from ";
/** Any program may have these, whatever its bug is. */
const PLAIN = /^(void|char|short|int|long|signed|unsigned|const|static|extern|typedef|if|else|return|pragma)$/;
const RESERVED = /^_[_A-Z]/;
const ATTRIBUTE = /(?:__attribute__\s*\(\(|\[\[(?:\w+::)?)\s*(\w+)/g;
/** Fewer words than this say too little without the parent. */
const TELLING_WORDS = 2;

/** One parent can lead to several crashes, and one crash comes from many parents. Wrong code is the parent's own. */
export function shapeOfMutant({ files, pipeline }: Reproducer, { path, edits }: Descent): string[] {
  const parent = FROM + path;
  if (!pipeline.stopAt) return [parent];
  const words = rareWordsIn(files);
  const isTelling = edits.length > 0 && words.length >= TELLING_WORDS;
  return [...unique(edits.map(editPart)).sort(), ...words, ...(isTelling ? [] : [parent])];
}

/** Whether both have come down to telling words, and have none of them in common. */
export function areUnlike(ours: readonly string[], theirs: readonly string[]): boolean {
  const isTelling = ![...ours, ...theirs].some((part) => part.startsWith(FROM));
  return isTelling && !ours.some((part) => !isEditPart(part) && theirs.includes(part));
}

function rareWordsIn(files: readonly SourceFile[]): string[] {
  const text = files.map((file) => file.text).join("\n");
  const tokens = lex(text, languageOfAll(files));
  const names = tokens.flatMap((token) => (token.kind === "name" ? token.text : []));
  const words = [
    ...tokens.flatMap((token) => (token.kind === "keyword" ? token.text : [])),
    ...names.filter((name) => RESERVED.test(name)),
    ...[...text.matchAll(ATTRIBUTE)].map(([, attribute]) => attribute),
    ...tokens
      .flatMap((token) => (/^#\s*pragma\b/.test(token.text) && token.text.match(/\b[a-z_]+\b/g)) || [])
      .filter((word) => !names.includes(word)),
  ];
  return unique(words.filter((word) => !PLAIN.test(word))).sort();
}
