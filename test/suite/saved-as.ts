/** The ways in which editors save a file. */
export const SAVED_AS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\uFEFF${text}`,
  tabs: (text) => text.replace(/^ +| (?==)|(?<=[=:]) /gm, "\t"),
  "trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "no last newline": (text) => text.trimEnd(),
};

/** The files in the folder `my tests`, with those that match `edited` saved in another way. */
export function savedAs(way, files, edited) {
  const saved = ([name, text]) => [`my tests/${name}`, edited.test(name) ? SAVED_AS[way](text) : text];
  return Object.fromEntries(Object.entries(files).map(saved));
}
