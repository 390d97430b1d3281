import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { splitWords } from "../../src/base/words.js";
import { folderWith, fuzz } from "../support.js";

const CASES = `import * as s from "sparfuzz";
const twice = s.fn([s.vector(s.int8, 4)], (xs) => xs.map((x) => x.add(x)));
const against = (name: string, double: (x: number) => number) =>
  s.testCase({ name, trans: [s.compilerTransformer(twice), s.refTransformer(([xs]) => xs.map(double))], prop: s.strictEquality });
console.log("loading");
export const right = against("wraps", (x) => (x << 25) >> 24);
export const wrong = [against("=saturates <&>, it's said", (x) => Math.max(Math.min(2 * x, 127), (x << 25) >> 24))];
`;

test("a failure shows the shrunk input, the results and a command that replays it, and goes into each report", async () => {
  const cwd = folderWith({
    "package.json": '{ "type": "commonjs" }',
    "my cases.ts": `\ufeff${CASES.replaceAll("\n", "\r\n")}`,
  });
  const reports = ["--junit", "out/r.xml", "--csv", "out/r.csv", "--work-dir", "work"];
  const { status, stdout } = await fuzz(["test", "my cases.ts", ...reports], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /at \[0\]: 127, not -128\n +input +\[ \[ 64 \] \]\n +compiled +\[ -128 \]\n +reference +\[ 127 \]/,
  );
  expect(stdout).toMatch(/2 cases: 1 passed, 1 failed, 0 skipped/);

  const read = (name) => readFileSync(join(cwd, name), "utf8");
  expect(read("out/r.xml")).toMatch(
    /<testsuites tests="2" failures="1".*name="=saturates &lt;&amp;>, it's said".*<failure /s,
  );
  expect(read("out/r.csv")).toMatch(
    /^name,status,.*codeBytes.*\nwraps,passed,\d+,100,0,.*\n"'=saturates <&>, it's said",failed/s,
  );
  expect(
    readdirSync(join(cwd, "work/wraps"), { recursive: true }).filter((name) => name.endsWith("test.c")),
  ).toHaveLength(2);

  const replay = await fuzz([...splitWords(/replay: fuzz (.*)/.exec(stdout)[1]), "--json"], { cwd });
  expect(replay.json).toMatchObject({ passed: 0, failed: 1, skipped: 0, results: [{ status: "failed" }] });
  expect(stdout.replace(/^ {6}/gm, "")).toContain(replay.json.results[0].message);
});

test("a case runs at each level, and the replay names the one that fails", async () => {
  const cwd = folderWith({ cc: '#!/bin/sh\ncase "$*" in *-O3*-c*) sed -i "s/ + / - /" test.c;; esac\nexec cc "$@"\n' });
  const { json } = await fuzz(["test", "--filter", "uint64 addExact", "--cc", "./cc", "--levels", "O1,O3", "--json"], {
    cwd,
  });
  expect(json.results).toMatchObject([{ status: "failed", replay: expect.stringMatching(/--levels O3$/) }]);
});

test("a compiler that only emits assembly is run through --step", async () => {
  const steps = ["--step", "{cc} {flags} -S {source} -o {output}.s", "--step", "cc {output}.s -o {output}"];
  const { json } = await fuzz(["test", "--filter", "vector of int16 ap", ...steps, "--json"]);
  expect(json).toMatchObject({ passed: 1, failed: 0 });
});

test.each([
  [["missing.ts"], /cannot find missing.ts/],
  [["empty.js"], /exports no test case/],
  [["misuse.ts"], /cannot load misuse.ts:3: 300 is no int8/],
  [["--filter", "no such name"], /no case has/],
])("%j is a wrong call", async (args, message) => {
  const cwd = folderWith({
    "empty.js": "export const one = 1;\n",
    "misuse.ts": 'import { fn, int8 } from "sparfuzz";\n\nfn([int8], (x) => x.add(300));\n',
  });
  const { status, stderr } = await fuzz(["test", ...args], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
