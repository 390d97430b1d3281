import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { testWith } from "../support.js";
import { project, rewriting } from "../triage/support.js";

const SUM = `int table[8];
int total(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += table[i] * 3;
  if (sum > 40) return sum - 1;
  return sum;
}
`;
const CHECKS_ITSELF = `void abort(void);
int twice(int a, int b) { int c = a + b; return c * 2; }
int main(void) {
  if (twice(3, 4) != 14) abort();
  return 0;
}
`;
const MUTANTS = ["--generator", "mutate", "--seed", "1", "--jobs", "1", "--json"];

/** GCC, after a shell command that sees each source as $word. */
const gccAfter = (command) => `#!/bin/sh\nfor word; do case $word in *.c) ${command} ;; esac; done\nexec gcc "$@"\n`;

testWith("gcc")(
  "a crash that only an edit brings out is found, and reduced to little more than that edit",
  async () => {
    const crash = 'grep -q table "$word" && grep -q "__asm\\|asm *(" "$word" && ';
    const cc = gccAfter(`${crash} echo "test.c:1:1: internal compiler error: in planted, at x.cc:1" >&2 && exit 4`);
    const place = project({ cc, "my tests/sum.c": SUM });
    const { status } = await place.run([
      "--cc",
      "./cc",
      "--corpus",
      "my tests",
      "--programs",
      "36",
      "--no-reduce",
      ...MUTANTS,
    ]);
    expect(status).toBe(1);
    const planted = (await place.run(["bugs", "--json"])).json.find(({ signature }) => signature.includes("planted"));
    const { source } = (await place.run(["reduce", planted.id, "--no-cvise", "--json"])).json;
    expect(source).toMatch(/asm/);
    expect(source).not.toContain("return sum - 1");
    expect((await place.run(["repro", planted.id])).status).toBe(1);
  },
);

testWith("gcc")("a corpus is only read, and its options are data", async () => {
  const asks = `/* { dg-options "-DWANTED=1 -fplugin=./evil.so -o stolen -wrapper touch,ran" } */\n// RUN: touch ran\n`;
  const files = { "corpus/sum.c": `\uFEFF${asks}${SUM}`.replaceAll("\n", "\r\n"), "corpus/broken.c": "int (" };
  const place = project({ ...files, cc: gccAfter('echo "$*" >>"$CALLS"') });
  const args = ["--cc", "./cc", "--corpus", "corpus", "--programs", "24", "--no-reduce", ...MUTANTS];
  const { json } = await place.run(args, { CALLS: place.path("calls") });
  expect(json.programs).toBe(24);
  expect(json.refused).toBeLessThan(12);
  const calls = readFileSync(place.path("calls"), "utf8");
  expect(calls).toContain("-DWANTED=1");
  expect(calls).not.toMatch(/evil|stolen|wrapper/);
  expect(readdirSync(place.path("corpus")).sort()).toEqual(["broken.c", "sum.c"]);
  expect(readFileSync(place.path("corpus/sum.c"), "utf8")).toBe(files["corpus/sum.c"]);
  expect(existsSync(place.path("ran"))).toBe(false);
});

testWith("gcc")("with no corpus, a seed gives the same mutant each time", async () => {
  const place = project({});
  const mutant = async () =>
    (await place.run(["generate", "--cc", "gcc", "--generator", "mutate", "--seed", "7"])).stdout;
  const first = await mutant();
  expect(first).toMatch(/\breturn\b|\bvoid\b/);
  expect(await mutant()).toBe(first);
});

testWith("gcc", "clang-19")("wrong code shows in a file that checks itself", async () => {
  const cc = rewriting("gcc", "s/!= 14/!= 15/", "*-fsanitize=undefined*) ;; *-O3*");
  const place = project({ cc, "corpus/execute/twice.c": `/* { dg-do run } */\n${CHECKS_ITSELF}` });
  await place.run([
    "--cc",
    "./cc",
    "--corpus",
    "corpus",
    "--levels",
    "O0,O3",
    "--programs",
    "2",
    "--no-reduce",
    ...MUTANTS,
    // This litter is one of those that run.
    ...["--seed", "384"],
  ]);
  const { json: bugs } = await place.run(["bugs", "--json"]);
  expect(
    bugs.filter(({ kind, status }) => kind !== "crash" && status === "new").map(({ flags }) => flags[0]),
  ).toContain("-O3");
});

testWith("gcc")("a mutant that does not end even at -O0 is only a time-out", async () => {
  const endless = `grep -q sparfuzz_see "$word" || sed -i 's/abort();/for (;;);/; s/!= 14/== 14/' "$word"`;
  const place = project({ cc: gccAfter(endless), "corpus/twice.c": `/* { dg-do run } */\n${CHECKS_ITSELF}` });
  const args = ["--cc", "./cc", "--corpus", "corpus", "--programs", "1", "--no-reduce", ...MUTANTS, "--seed", "384"];
  expect((await place.run(args)).json).toMatchObject({ timeouts: 1, findings: 0 });
});

testWith("gcc")("a corpus with no C in it is refused", async () => {
  const { status, stderr } = await project({ "docs/notes.txt": "" }).run(["--corpus", "docs", "--programs", "1"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/no C/)]);
});

testWith("gcc")("a test that needs what this machine lacks does not end the campaign", async (context) => {
  if (process.arch !== "x64") context.skip("needs an x86 compiler");
  const source = '/* { dg-do run } */\n/* { dg-options "-mxop" } */\nint main(void) { __builtin_trap(); }\n';
  const place = project({ "corpus/xop.c": source, cc: gccAfter('echo "$*" >>"$CALLS"') });
  const args = ["--cc", "./cc", "--corpus", "corpus", "--programs", "12", "--no-reduce", ...MUTANTS, "--seed", "384"];
  expect((await place.run(args, { CALLS: place.path("calls") })).json).toMatchObject({ programs: 12 });
  expect(readFileSync(place.path("calls"), "utf8")).toMatch(/-mxop .*-o test$/m);
});
