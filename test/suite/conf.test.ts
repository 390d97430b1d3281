// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is the syntax of .conf files.
import { describe, expect, test } from "vitest";
import { parseAddress } from "../../src/suite/pts/address.js";
import { parseConf } from "../../src/suite/pts/conf.js";

const variables = (source, given = {}) =>
  Object.fromEntries(parseConf(source, "t.conf", new Map(Object.entries(given))).variables);

describe("a value", () => {
  test.each([
    ["a b  c", ["a", "b", "c"]],
    ["", []],
    ['""', [""]],
    ["$list", ["1", "2"]],
    ['"$list"', ["1 2"]],
    ["x$list.c", ["x1 2.c"]],
    ["'$list'", ["$list"]],
    ["\\$list", ["$list"]],
    ["${list}x ${::list} ${g::v}", ["1 2x", "1", "2", "grouped"]],
    ["${li${rest}}", ["1", "2"]],
    ["$unset", []],
    ['"[$unset]"', ["[]"]],
    ["a'b c'\"d\"", ["ab cd"]],
    ["a\\ b", ["a b"]],
    ["a # comment", ["a"]],
    ['"a # b"', ["a # b"]],
    ["a \\\n b", ["a", "b"]],
    ['"a\nb"', ["a\nb"]],
    ['"\\t\\n\\""', ['\t\n"']],
    ['"$? $(ls) ${x:-y}"', ["$? $(ls) ${x:-y}"]],
  ])("%j is %j", (value, words) => {
    expect(variables(`list = 1 2\nrest = st\ng::v = grouped\nv = ${value}\n`).v).toEqual(words);
  });
});

test("a list runs to the next assignment or group, and sees its own old value", () => {
  expect(variables("a = 0\na @= $a\n  1 # one\n\n  $a\nb @=\n 2\n[g]\nb = $b ${::b} 3")).toEqual({
    a: ["0", "1", "0"],
    b: ["2"],
    "g::b": ["2", "3"],
  });
});

test("an assignment overrides an argument, and may build on it", () => {
  expect(variables("a = 1\nb = $b 2", { a: ["x"], b: ["y"] })).toEqual({ a: ["1"], b: ["y", "2"] });
});

test.each([
  ['a = 1 \\\n 2\nb = "open\nc = 3', 't.conf:3: the quote " is never closed'],
  ["a = 'x\ny'\nb = it's", "t.conf:3: the quote ' is never closed"],
  ["a = 1\nstray words", 't.conf:2: expected "name = value" or "[group]"'],
  ["[open\n", "t.conf:1: expected"],
  [`a = x\n${"a = $a $a $a $a\n".repeat(40)}`, "expand to more than 4 MiB"],
  [`a = ${"${".repeat(100)}`, "t.conf:1: references nest more than 32 deep"],
])("a wrong file is refused with its line (%#)", (source, message) => {
  expect(() => variables(source)).toThrow(message);
});

test("an address has arguments, with groups, lists and flags", () => {
  const { path, args } = parseAddress('t/run.conf: env::THREADS=4, grid="2, 1" 3, quick');
  expect(path).toBe("t/run");
  expect(Object.fromEntries(args)).toEqual({ "env::THREADS": ["4"], grid: ["2, 1", "3"], quick: ["1"] });
  expect(() => parseAddress('t/run: grid="2 1')).toThrow("never closed");
});
