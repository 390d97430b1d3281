import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, fuzz } from "../support.js";

const MANUAL = readFileSync("docs/covers.md", "utf8");
const [A, B] = [...MANUAL.matchAll(/^```c\n(.*?)^```/gms)].map(([, code]) => code);

function equiv(files, ...args) {
  const cwd = folderWith(files);
  const names = Object.keys(files).slice(0, 2);
  return fuzz(["equiv", ...names, "--function", "f", ...args], { cwd }).then((result) =>
    Object.assign(result, { cwd }),
  );
}

test("the manual's example is equivalent under its assumption, prints what the manual shows, and is drawn", async () => {
  const { status, stdout, cwd } = await equiv({ "a.c": A, "b.c": B }, "--assume", "k1 < k2", "--graph", "both.svg");
  expect([status, stdout]).toEqual([0, /^```text\n(.*?)^```/ms.exec(MANUAL)[1]]);
  const drawing = readFileSync(join(cwd, "both.svg"), "utf8");
  expect(drawing.match(/a: x &lt;= k1/g)).toHaveLength(2);
});

test("without the assumption it differs where both predicates hold, however the files are saved and named", async () => {
  const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const { status, json } = await equiv({ "old é.c": saved(A), 'new "b".txt': saved(B) }, "--json");
  const { x, k1, k2 } = Object.fromEntries(
    Object.entries(json.counterexample).map(([name, value]) => [name, Number(value)]),
  );
  expect([status, json.verdict, x <= k1 && x >= k2]).toEqual([1, "different", true]);
  expect(json.results).toEqual({ A: String(x - k1), B: String(x - k2) });
  expect(json.subtractions).toEqual({ A: [{ cube: "11", formula: "F1" }], B: [{ cube: "11", formula: "F2" }] });
});

test("functions may have different names, be static or inline, and share a file with main and with outside calls", async () => {
  const files = {
    "a.c":
      '#include "top.h"\nint elsewhere(void);\nstatic int f(int x) { return x > TOP; }\nint main(void) { return elsewhere(); }',
    "b.c": "inline _Bool g(int y) { return y > OTHER; }",
    "include/top.h": "#define TOP 9",
  };
  const options = ["--function", "f,g", "--cflags", "-Iinclude -DOTHER=8", "--assume", "x != TOP", "--json"];
  expect((await equiv(files, ...options)).json.verdict).toBe("equivalent");
});

test("past the limit on paths the verdict is unknown, with exit status 2", async () => {
  const loop = "int f(unsigned char n) { int r = 0; while (n--) r += 2; return r; }";
  const { status, json } = await equiv({ "a.c": loop, "b.c": loop }, "--max-paths", "10", "--json");
  expect([status, json.verdict, json.reason]).toEqual([2, "unknown", "A has more than 10 paths"]);
});

test("there is no verdict where the compiled function does not do what its source says", async () => {
  const same = "int f(int x) { return x > 41; }";
  const cc = '#!/bin/sh\n[ -f test.c ] && sed -i "s/x > 41/x > 42/" test.c\nexec cc "$@"\n';
  const { json } = await equiv({ "a.c": same, "b.c": same, "bad-cc": cc }, "--cc", "./bad-cc", "--json");
  expect([json.verdict, json.reason]).toEqual([
    "unknown",
    expect.stringContaining("gives 0 for x = 42, but its source says 1"),
  ]);
});

const PLAIN = "int f(int x) { return x; }";

test.each([
  ["b.c:2: cannot read a pointer", "\nint f(int *x) { return *x; }", []],
  ["b.c defines no function named f. Did you mean ff?", "int ff(int x) { return x; }", []],
  ["cannot compile b.c", "int f(int x) { return y; }", []],
  ["A takes (int), and B takes (unsigned)", "int f(unsigned x) { return x; }", []],
  ["the undeclared name z", PLAIN, ["--assume", "z > 0"]],
  ["Give a C expression over x", PLAIN, ["--assume", "x >"]],
  ["For equality, write ==", PLAIN, ["--assume", "x = 1"]],
  ["no input meets the assumption", PLAIN, ["--assume", "x > 1", "--assume", "x < 1"]],
])("a wrong call gets one message: %s", async (message, b, args) => {
  const { status, stdout, stderr } = await equiv({ "a.c": PLAIN, "b.c": b }, ...args);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});
