import { range } from "./lists.js";

const SHF_ALLOC = 2;
/** SHT_NULL, SHT_SYMTAB, SHT_STRTAB, SHT_RELA and SHT_REL: `llvm-size` lists these only where they are loaded. */
const LINKER_TABLES = [0, 2, 3, 4, 9];

/** The sections of an ELF file for any target, and their sizes. A file of another format has none. */
export function sectionSizes(file: Buffer): [name: string, bytes: number][] {
  if (file.toString("latin1", 0, 4) !== "\x7fELF") return [];
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const word = file[4] === 2 ? 8 : 4;
  const little = file[5] === 1;
  const readWord = (at: number): number =>
    word === 8 ? Number(view.getBigUint64(at, little)) : view.getUint32(at, little);

  const table = readWord(24 + 2 * word);
  const [entrySize, count, namesIndex] = [34, 36, 38].map((at) => view.getUint16(at + 3 * word, little));
  const sections = range(count).map((index) => {
    const at = table + index * entrySize;
    const [flags, , offset, bytes] = range(4).map((field) => readWord(at + 8 + field * word));
    return { name: view.getUint32(at, little), type: view.getUint32(at + 4, little), flags, offset, bytes };
  });
  return sections
    .filter(({ type, flags }) => flags & SHF_ALLOC || !LINKER_TABLES.includes(type))
    .map(({ name, bytes }) => {
      const start = sections[namesIndex].offset + name;
      return [file.toString("utf8", start, file.indexOf(0, start)), bytes];
    });
}
