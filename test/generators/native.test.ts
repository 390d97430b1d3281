import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { trialsFrom } from "../../bench/support/programs.js";
import { NATIVE_VERSION } from "../../generators/programs/index.js";
import { FEATURES } from "../../src/ir/features.js";
import { expectedOf } from "../../src/ir/interpret/interpreter.js";
import { printSelfChecking } from "../../src/ir/print/self-checking.js";
import { decodeTrial, encodeTrial } from "../../src/ir/trial.js";
import { X86_64 } from "../../src/ir/types.js";
import { probeDialect } from "../../src/toolchain/probe.js";
import { TrialRunner } from "../../src/toolchain/trial-runner.js";
import { folderWith, testWith } from "../support.js";

const sourceOf = (trial, without = []) => printSelfChecking([trial], { without })[0];
const sample = trialsFrom(1, 600);
const sampleText = sample.map((trial) => sourceOf(trial)).join("");

async function expectAgreement(pipeline, trials) {
  const outcomes = await new TrialRunner(pipeline, { scratch: folderWith() }).run(trials);
  expect(outcomes.map((outcome) => outcome.value ?? outcome)).toEqual(trials.map(expectedOf));
}

test("seeds give the programs that this version has always given", () => {
  // If this fails on purpose, raise NATIVE_VERSION with the snapshot: stored recipes name it.
  expect([NATIVE_VERSION, createHash("sha256").update(sampleText).digest("hex").slice(0, 16)]).toMatchInlineSnapshot();
});

test("a seed gives the same program whatever comes before it", () => {
  expect(trialsFrom(77, 1).map(encodeTrial)).toEqual([encodeTrial(sample[76])]);
});

test("a trial means the same after it was stored as JSON", () => {
  for (const trial of sample.slice(0, 200)) {
    expect(sourceOf(decodeTrial(JSON.parse(JSON.stringify(encodeTrial(trial)))))).toBe(sourceOf(trial));
  }
});

const SIGNS = {
  int64: /\blong\b|\dU?LL?\b/,
  bool: /_Bool/,
  loops: /\b(for|while|do)\b/,
  switch: /\bswitch\b/,
  goto: /\bgoto\b/,
  calls: /\bh\d+\(/,
  arrays: /\ba\d+\[/,
  pointers: /[\w)] \*+[\w(]|[(=,] ?&\w/,
  structs: /\bstruct\b/,
  unions: /\bunion\b/,
  "bit-fields": /\bm\d+ : \d+;/,
  enums: /\benum\b/,
  floats: /\b(float|double)\b/,
  qualifiers: /\b(volatile|const|restrict)\b/,
  "compound-literals": /\((struct|union) \w+\)\{/,
  "function-pointers": /\(\*\w+\)\(/,
  varargs: /va_arg/,
  strings: /"/,
  library: /\b(mem\w+|strlen)\(/,
  malloc: /malloc/,
  int128: /__int128/,
  "wide-bit-fields": /(long|char|short) m\d+ : \d+;/,
  packed: /packed/,
  noinline: /noinline/,
  "case-ranges": /case \S+ \.\.\./,
  builtins: /__builtin_(popcount|parity|cl[zr]|ctz|ffs|bswap|l*abs|fabs|copysign)/,
  "overflow-builtins": /_overflow/,
  hints: /__builtin_(expect|unreachable)/,
  vectors: /vector_size/,
};

/** Without the prototypes of the C library, and without the checks. */
const programText = (trial, without?) =>
  sourceOf(trial, without)
    .replace(/^(int|void|unsigned long) \*?\w+\([^{\n]*\);$/gm, "")
    .split(/^(static int same|int main)/m)[0];

test.each(FEATURES)("the feature %s occurs, and never once it is turned off", (feature) => {
  expect(sample.some((trial) => SIGNS[feature].test(programText(trial)))).toBe(true);
  const dialect = { target: X86_64, features: FEATURES.filter((other) => other !== feature) };
  for (const trial of trialsFrom(1, 150, dialect)) expect(programText(trial, [feature])).not.toMatch(SIGNS[feature]);
});

test("plain programs are valid C99", async () => {
  const extensions = ["varargs", "int128", "wide-bit-fields", "case-ranges", "vectors"];
  const trials = trialsFrom(1, 200, await probeDialect({ cc: ["cc"], flags: [] }, extensions));
  await expectAgreement({ cc: ["cc", "-std=c99", "-pedantic-errors"], flags: [] }, trials);
});

for (const checks of ["undefined,address", "memory"]) {
  testWith("clang-19")(`programs are clean under Clang's ${checks} sanitizer`, () =>
    expectAgreement(
      { cc: ["clang-19"], flags: [], cflags: [`-fsanitize=${checks}`, "-fno-sanitize-recover=all"] },
      sample,
    ),
  );
}

testWith("clang-19", "/usr/lib32/crt1.o")("programs for a 32-bit target agree with the interpreter", async () => {
  const pipeline = { cc: ["clang-19", "-m32", "-msse2", "-mfpmath=sse"], flags: [] };
  const dialect = await probeDialect(pipeline);
  expect(dialect.target.longBits).toBe(32);
  await expectAgreement(pipeline, trialsFrom(1, 300, dialect));
});
