import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../src/base/errors.js";
import { parseCalls } from "../../src/suite/llvm/cmake-syntax.js";
import { parseScript } from "../../src/suite/llvm/script.js";
import { parseAddress, writeAddress } from "../../src/suite/pts/address.js";
import { parseConf } from "../../src/suite/pts/conf.js";
import { parseSet } from "../../src/suite/pts/set.js";
import { writeWords } from "../../src/suite/pts/words.js";

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 1, numRuns: 2000 });
const soup = (...tokens) =>
  fc
    .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...tokens, ..."\n\n  \t\\\"'#") }, fc.string()), {
      size: "medium",
    })
    .map((pieces) => pieces.join(""));
const words = fc.array(fc.string({ unit: fc.constantFrom(..."ab1 \t\n\\\"'$#,:={}é") }), { maxLength: 4 });

test.each([
  [".conf", (text) => parseConf(text, "file"), soup("\na = ", "\nb @=", "[g]", "$a", "${", "}", "::", "a", "$")],
  ["set", (text) => parseSet(text, "file"), soup("\nseq\n", "\nend_seq\n", "\nparallel\n", "\nend_parallel\n", "t/a")],
  [
    ".test",
    (text) => parseScript(text, "file", "/tools"),
    soup("\nRUN: ", "\nVERIFY: %b/fpcmp ", "\nMETRIC:", "\nPREPARE:", "cd ", " ; ", " < ", "-a", "%o", "%", ":", "x"),
  ],
  ["CMake", (text) => parseCalls(text, "file"), soup("set(", "(", ")", "#[[", "]]", "a")],
])("any text is a %s file, or is refused with its place", (_, parse, text) => {
  const outcomes = new Set();
  holds(text, (source) => {
    try {
      parse(source);
      outcomes.add("read");
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
      expect(error.message).toMatch(/^file(:\d+)?: /);
      outcomes.add("refused");
    }
  });
  expect(outcomes.size).toBe(2);
});

test("any words come back from a .conf file as they were written", () => {
  holds(words, (written) => {
    expect(parseConf(`v = ${writeWords(written)}`, "file").variables.get("v")).toEqual(written);
  });
});

test("any arguments come back from the line of a set", () => {
  holds(fc.dictionary(fc.constantFrom("a", "grid", "env::X"), words), (args) => {
    const address = { path: "t/run", args: new Map(Object.entries(args)) };
    const [line] = parseSet(writeAddress(address), "file");
    expect(parseAddress(line.text)).toEqual(address);
  });
});

test("any nest of regions comes back from a set", () => {
  const { entries } = fc.letrec((tie) => ({
    entries: fc.array(fc.oneof({ maxDepth: 3 }, fc.constantFrom("t/a", "./seq"), tie("region")), { maxLength: 3 }),
    region: fc.tuple(fc.constantFrom("seq", "parallel"), tie("entries")),
  }));
  const write = (items) =>
    items.flatMap((item) => (typeof item === "string" ? item : [item[0], ...write(item[1]), `\tend_${item[0]} `]));
  const shape = (read) =>
    read.map((entry) => (entry.kind === "line" ? entry.text : [entry.kind, shape(entry.entries)]));
  holds(entries, (items) => {
    expect(shape(parseSet(write(items).join("\n# comment\n"), "file"))).toEqual(items);
  });
});
