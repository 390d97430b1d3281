/** Arguments that CMake takes as they stand. */
export function cmakeArguments(words: readonly string[]): string {
  return words.map((word) => (/^[\w%./+=,:-]+$/.test(word) ? word : `"${word.replace(/[\\"$;]/g, "\\$&")}"`)).join(" ");
}
