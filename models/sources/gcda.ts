/** Reads a gcov counter file. The layout is that of GCC's gcov-io.h, in the byte order of this machine. */

const MAGIC = 0x67636461;
const FUNCTION_TAG = 0x01000000;
const ARCS_TAG = 0x01a10000;

/** Calls `visit` for each branch that was taken: the number of its function, its place there, and its count. */
export function readBranches(file: Uint8Array, visit: (owner: number, branch: number, count: number) => void): void {
  const words = new Uint32Array(new Uint8Array(file).buffer, 0, file.length >> 2);
  if (words[0] !== MAGIC) throw new Error("not a gcov counter file");
  // From GCC 12, the header has a checksum, and lengths are in bytes rather than words.
  const isRecent = majorVersion(words[1]) >= 12;
  let owner = 0;
  for (let at = isRecent ? 4 : 3; at + 1 < words.length; ) {
    const [tag, stated] = [words[at], words[at + 1] | 0];
    // A negative length stands for that many zeros, which are left out.
    const length = Math.max(0, isRecent ? stated >> 2 : stated);
    at += 2;
    if (tag === FUNCTION_TAG) owner = words[at];
    else if (tag === ARCS_TAG) {
      for (let word = 0; word < length; word += 2) {
        const count = words[at + word] + 2 ** 32 * words[at + word + 1];
        if (count > 0) visit(owner, word / 2, count);
      }
    }
    at += length;
  }
}

/** The version is four characters: "B22*" is 12.2, and "409*" is 4.9. */
function majorVersion(word: number): number {
  const [first, second] = [word >>> 24, (word >>> 16) & 255];
  return first >= 65 ? 10 * (first - 65) + second - 48 : first - 48;
}
