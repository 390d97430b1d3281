import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, fuzz, testWith } from "../support.js";

const PROGRAM = "int main(void) { return 0; }\n";
const latin1 = (text) => Buffer.from(text, "latin1");

test.each([
  ["a mistyped command", ["bgus"], {}, 'no command is named "bgus". Did you mean "bugs"?'],
  ["a word after a command", ["bugs", "all"], {}, "too many arguments"],
  ["a level that is none", ["test", "--levels", "02x"], {}, "Give levels such as"],
  ["equiv with no function", ["equiv", "a.c", "b.c"], {}, "--function"],
  ["a folder for a file", ["train", "--csv", "."], {}, "--csv takes a file"],
  ["settings in a table", ["bugs"], { "fuzz.toml": "[campaign]\nhours = 1" }, "Move those of [campaign]"],
  ["two budgets", [], { "fuzz.toml": "programs = 1\nminutes = 1" }, 'give "programs" or "minutes", not both'],
  ["a setting without its negation", ["bugs"], { "fuzz.toml": "reduce = false" }, 'Did you mean "no-reduce"?'],
  ["settings in UTF-16", ["bugs"], { "fuzz.toml": Buffer.from("jobs = 1", "utf16le") }, "Save it as UTF-8"],
  ["a program in UTF-16", ["check", "a.c"], { "a.c": Buffer.from(PROGRAM, "utf16le") }, "Save it as UTF-8"],
  ["an empty program", ["check", "a.c"], { "a.c": "\n" }, "a.c is empty"],
  ["a string in Latin-1", ["check", "a.c"], { "a.c": latin1(`${PROGRAM}char s[] = "\\"é";`) }, "a.c:2: a literal"],
])("%s is exit 2, with the cause", async (_, args, files, cause) => {
  const { status, stderr } = await fuzz(args, { cwd: folderWith(files) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("the command tells its version, and gives help on another", async () => {
  expect((await fuzz(["--version"])).stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  expect(await fuzz(["help", "check"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--reference") });
});

test("a program from Windows, with comments in Latin-1, is checked as any other", async () => {
  const cwd = folderWith({ "my files/a b.c": latin1(`\xEF\xBB\xBF/* "é" */\r\n\r\n${PROGRAM}`) });
  expect((await fuzz(["check", "my files/a b.c", "--levels", "O0", "--json"], { cwd })).json.verdict).toBe("agrees");
});

test("a level has one meaning, however it is spelt", async () => {
  const { json } = await fuzz(["test", "--filter", "round float to int8", "--levels", "o1,2", "--json"]);
  expect(json.results[0].metrics.map(({ transformer }) => transformer).join()).toMatch(/-O1\b.*-O2\b/);
});

testWith("gcc")("paths in a compiler's flags start at the current folder", async () => {
  const cwd = folderWith({ "first.h": "#include <second.h>\n#include <third.h>", "a/second.h": "", "b/third.h": "" });
  const flags = ["--cc", "gcc -Ia", "--cflags", "-include first.h -isystem ./b", "--levels", "O0", "--only", "none"];
  expect(await fuzz(["generate", ...flags], { cwd })).toMatchObject({ status: 0, stderr: "" });
});
