import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  bool,
  commandTransformer,
  compilerTransformer,
  constantTransformer,
  converterTransformer,
  discard,
  elements,
  errorTransformer,
  evalTransformer,
  exhaustive,
  fixedPointTransformer,
  float32,
  float64,
  fn,
  ifElse,
  int8,
  int32,
  listT,
  pairT,
  pipe,
  plusT,
  refCTransformer,
  refTransformer,
  signature,
  tuple,
  uint64,
  vector,
} from "../../src/index.js";
import { folderWith, testWith } from "../support.js";
import { outcomesOf, tried, valuesOf } from "./support.js";

const unary = signature([int32], int32);
const inC = (source, types = unary) => refCTransformer(types, { name: "f", source });
const twice = fn([int32], (x) => x.add(x));
const inverse = fn([int32], (x) => x.div(x));

describe("compilerTransformer", () => {
  test("moves floats bit for bit", async () => {
    const inputs = [
      [-0, 5e-324],
      [2 ** -149, NaN],
      [-Infinity, 0.1],
    ];
    expect(await valuesOf(compilerTransformer(fn([float32, float64], (a, b) => [a, b])), inputs)).toEqual(inputs);
  });

  test("builds once for all the iterations and the shrinking", async () => {
    const folder = folderWith({ cc: '#!/bin/sh\necho "$@" >> "$(dirname "$0")/log"\nexec cc "$@"\n' });
    const trans = [compilerTransformer(twice), refTransformer(([x]) => (x > 1000 ? 0 : (2 * x) | 0))];
    const { message } = await tried({ trans }, { cc: join(folder, "cc"), iterations: 1000 });
    expect(message).toMatch(/input +\[ 1001 \]/);
    expect(readFileSync(join(folder, "log"), "utf8").match(/-O2/g)).toHaveLength(1);
  });

  test("never runs an input that has undefined behaviour", async () => {
    expect(await valuesOf(compilerTransformer(inverse), [[0], [3]])).toEqual(["discard", 1]);
  });

  test("measures the function alone", async () => {
    const [[{ metrics: plain }], [{ metrics: small }]] = await Promise.all(
      ["-O0", "-Os"].map((flags) => outcomesOf(compilerTransformer(twice, { flags }), [[1]])),
    );
    expect(small.codeBytes).toBeGreaterThan(0);
    expect(small.codeBytes).toBeLessThan(Math.min(plain.codeBytes, 32));
    expect(Object.keys(small).sort()).toEqual(["codeBytes", "codeLines", "compileSeconds", "runSeconds"]);
  });

  for (const [cc, reader] of [
    ["gcc", "gcov"],
    ["clang-14", "llvm-cov-14"],
  ]) {
    testWith(cc, reader)(`coverage with ${cc} tells whether the inputs reach every branch`, async () => {
      const f = fn([int32], (x) =>
        ifElse(
          x.lt(0),
          () => x.neg(),
          () => x.mul(3),
        ),
      );
      const trans = [compilerTransformer(f, { cc, flags: "-O0", coverage: true })];
      const prop = ([{ metrics }]) =>
        metrics.coveredBranches === metrics.branches && metrics.coveredLines === metrics.lines;
      expect((await tried({ trans, prop })).status).toBe("passed");
      const partial = await tried({ gen: tuple(int32({ min: 0 })), trans, prop });
      expect(partial.message).toMatch(/branches: 2, coveredBranches: 1/);
    });
  }

  test("says what is wrong with a compiler or its options", async () => {
    await expect(outcomesOf(compilerTransformer(twice, { cc: "no-such-cc" }), [[1]])).rejects.toThrow(
      /cannot find the compiler/,
    );
    expect(() => compilerTransformer(twice, { flags: ["-O2"] })).toThrow(/flags cannot be/);
    expect(() => compilerTransformer((x) => x)).toThrow(/made by fn/);
  });
});

describe("refCTransformer", () => {
  test("passes vectors and tuples as their parts", async () => {
    const source = `void f(const signed char *xs, int n, double *mean, signed char *tail, int *length) {
      *mean = (xs[0] + xs[n - 1]) / 2.0;
      for (*length = 0; *length < n - 1; ++*length) tail[*length] = xs[*length + 1];
    }`;
    const types = signature([vector(int8, 4)], [float64, vector(int8, 4)]);
    expect(await valuesOf(inC(source, types), [[[1, -2, 4]]])).toEqual([[2.5, [-2, 4]]]);
  });

  test("takes a file as it is saved, with its own headers and main", async () => {
    const text =
      '\ufeff#include <math.h>\r\n#include <stdio.h>\r\n#include "k.h"\r\n\r\n/* a\r\n b */\r\nint f(int x) {\r\n  return K * cbrt(x) + 0.5;\r\n}\r\nint main(void) { return puts("hi"); }';
    const file = join(folderWith({ "my code/f.c": text, "my code/k.h": "#define K 2\n" }), "my code/f.c");
    const [outcome] = await outcomesOf(refCTransformer(unary, { name: "f", file }), [[27]]);
    expect(outcome).toMatchObject({ value: 6, metrics: { codeLines: 6 } });
  });

  test("pins a signal on the input that caused it", async () => {
    const aborting = inC("void abort(void); int f(int x) { if (x == 2) abort(); return x; }");
    expect(await valuesOf(aborting, [[1], [3], [2]])).toEqual([1, 3, "signal"]);
  });

  test("does not mistake what the function prints, or an impossible length, for a result", async () => {
    expect(await valuesOf(inC("int putchar(int); int f(int x) { return putchar(x); }"), [[65]])).toEqual(["error"]);
    const long = inC("void f(int x, int *out, int *length) { *length = x; }", signature([int32], vector(int32, 2)));
    expect(await valuesOf(long, [[1], [3]])).toEqual([[0], "error"]);
  });
});

describe("commandTransformer", () => {
  const script = (types, answer) => {
    const code = `require("readline").createInterface(process.stdin).on("line", (line) => console.log((${answer})(line)))`;
    return commandTransformer(types, [process.execPath, "-e", code]);
  };

  test("carries every value exactly", async () => {
    const types = [uint64, vector(float64, 4), bool];
    const inputs = [[2n ** 64n - 1n, [-0, NaN, -Infinity, 5e-324], true]];
    expect(await valuesOf(commandTransformer(signature(types, types), "cat"), inputs)).toEqual(inputs);
  });

  test("reads a bare wide integer, a discard, and CRLF, and refuses a value of another type", async () => {
    const answers = script(
      signature([int32], uint64),
      '(line) => ["18446744073709551615\\r", "null", "-1"][JSON.parse(line)[0]]',
    );
    expect(await valuesOf(answers, [[0], [1], [2]])).toEqual([2n ** 64n - 1n, "discard", "error"]);
  });

  test("finds the input that kills a program which buffers its output", async () => {
    const buffering = commandTransformer(unary, [
      "sh",
      "-c",
      'all=$(tr -d "[]"); case $all in *3*) exit 1;; esac; echo "$all"',
    ]);
    expect(await valuesOf(buffering, [[1], [2], [4], [3]])).toEqual([1, 2, 4, "signal"]);
  });

  test("refuses a program that is missing or skips lines", async () => {
    await expect(valuesOf(commandTransformer(unary, "no-such-program"), [[1]])).rejects.toThrow(/cannot find/);
    await expect(valuesOf(commandTransformer(unary, "echo 1"), [[1], [2]])).rejects.toThrow(/wrote 1 for 2/);
  });
});

describe("a program that dies", () => {
  test("on every input fails its case after a few runs", async () => {
    const log = join(folderWith(), "log");
    const dying = commandTransformer(unary, ["sh", "-c", 'echo >> "$0"; exit 1', log]);
    expect((await tried({ trans: [dying] }, { iterations: 1000 })).message).toMatch(/input +\[ 0 \]/);
    expect(readFileSync(log, "utf8").length).toBeLessThan(15);
  });

  test("as the case expects is given every input", async () => {
    const odd = inC("void abort(void); int f(int x) { if (x & 1) abort(); return x; }");
    const prop = ([{ kind }], { input }) => (kind === "fault") === (input[0] % 2 !== 0);
    expect(await tried({ gen: exhaustive(8, tuple(int32)), trans: [odd], prop })).toMatchObject({
      status: "passed",
      tested: 17,
      discarded: 0,
    });
  });
});

test("a reference may be async, discard, throw, or change its argument", async () => {
  const inputs = [[[2, 1]], [[]], [[0]]];
  const sorting = refTransformer(async ([xs]) =>
    xs.length === 0 ? discard() : xs[0] === 0 ? xs.nothing() : xs.sort(),
  );
  expect(await valuesOf(sorting, inputs)).toEqual([[1, 2], "discard", "error"]);
  expect(inputs[0]).toEqual([[2, 1]]);
});

test("fixedPointTransformer rounds its arguments, and discards those that do not fit", async () => {
  const adding = fixedPointTransformer((a, b) => a.add(b), { args: [-2, -1], result: -3, via: evalTransformer });
  expect(
    await valuesOf(adding, [
      [0.3, 0.3],
      [1e10, 0],
      [NaN, 0],
    ]),
  ).toEqual([0.75, "discard", "discard"]);
});

test("errorTransformer fails where the error is missing, or is another", async () => {
  const undeclared = inC("int f(int x) { return nowhere; }");
  expect(await valuesOf(errorTransformer(undeclared, /nowhere/), [[1]])).toEqual(["rejected"]);
  expect(await valuesOf(errorTransformer(undeclared, /overflow/), [[1]])).toEqual(["error"]);
  const { message } = await tried({
    trans: [errorTransformer(evalTransformer(twice)), constantTransformer("rejected")],
  });
  expect(message).toMatch(/was to fail, but gave 0/);
});

describe.each([
  [
    "pipe",
    (a, b) =>
      pipe(
        a,
        converterTransformer((x) => [x]),
        b,
      ),
    [3],
    12,
    [0],
    2,
  ],
  ["pairT", pairT, [3], [6, 6], [0], 2],
  ["plusT", plusT, [[3], [4]], [6, 8], [[1], [0]], 2],
  ["listT", (_, b) => listT(b), [[1], [2], [3]], [2, 4, 6], [[1], [0]], 3],
])("%s", (_, combine, input, output, withZero, parts) => {
  const right = evalTransformer(twice);
  const costing = {
    name: "costing",
    prepare: () => async (inputs) => inputs.map(([x]) => ({ kind: "ok", value: 2 * x, metrics: { cost: 5 } })),
  };

  test("computes, and adds up the metrics", async () => {
    expect(await outcomesOf(combine(costing, costing), [input])).toMatchObject([
      { value: output, metrics: { cost: 5 * parts } },
    ]);
  });

  test("fails a case where one part is wrong", async () => {
    const wrong = evalTransformer(fn([int32], (x) => x.mul(3)));
    const against = (part) =>
      tried({ gen: elements(input), trans: [constantTransformer(output), combine(right, part)] });
    expect([(await against(right)).status, (await against(wrong)).status]).toEqual(["passed", "failed"]);
  });

  test("passes on a discard or a fault, for that input alone", async () => {
    const throwing = refTransformer(([x]) => (x === 0 ? x.nothing() : 2 * x));
    expect(await valuesOf(combine(right, throwing), [withZero, input])).toEqual(["error", output]);
    expect(await valuesOf(combine(right, evalTransformer(inverse)), [withZero])).toEqual(["discard"]);
  });
});

test("a pipe gives a value to a function of one parameter, and refuses one of another type", async () => {
  expect(await valuesOf(pipe(evalTransformer(twice), evalTransformer(twice)), [[3]])).toEqual([12]);
  expect(
    await valuesOf(
      pipe(
        refTransformer(([x]) => x + 1),
        evalTransformer(twice),
      ),
      [[3]],
    ),
  ).toEqual([8]);
  expect(() => pipe(evalTransformer(twice), evalTransformer(fn([int8], (x) => x)))).toThrow(
    /gives int32, but eval takes \[int8\]/,
  );
});
