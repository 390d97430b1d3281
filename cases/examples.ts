/** The examples of docs/library.md. */
import { tuple, vectorOf } from "../generators/values/combinators.js";
import { float32, int8, int32, uint64 } from "../generators/values/types.js";
import { epsilonEquality, strictEquality } from "../properties/equality.js";
import { fn } from "../src/dsl/fn.js";
import { signature, vector } from "../src/dsl/types.js";
import { replicate } from "../src/dsl/vector.js";
import { testCase } from "../src/operator/define.js";
import { pairT, pipe } from "../transformers/combinators.js";
import { compilerTransformer } from "../transformers/compiler.js";
import { errorTransformer } from "../transformers/error.js";
import { evalTransformer } from "../transformers/eval.js";
import { fixedPointTransformer } from "../transformers/fixed-point.js";
import { constantTransformer, converterTransformer, refTransformer } from "../transformers/ref.js";
import { refCTransformer } from "../transformers/ref-c.js";

const round8 = fn([float32], (x) => x.round().to(int8));

export const roundFloat = testCase({
  name: "round float to int8",
  gen: tuple(float32({ min: -127, max: 127 })),
  trans: [
    evalTransformer(round8),
    compilerTransformer(round8),
    refTransformer(([x]) => Math.sign(x) * Math.round(Math.abs(x))),
  ],
  prop: strictEquality,
});

const add = fn([float32, float32], (a, b) => a.add(b));

export const fixedAddition = testCase({
  name: "float addition against fixed-point addition",
  gen: tuple(float32({ min: -1000, max: 1000 }), float32({ min: -1000, max: 1000 })),
  trans: [evalTransformer(add), fixedPointTransformer((a, b) => a.add(b), { args: [-8, -8], result: -10 })],
  prop: epsilonEquality({ absolute: 0.03 }),
});

const length = fn([vector(int32)], (xs) => xs.length.to(uint64));

export const vectorLength = testCase({
  name: "length of a 256-element vector",
  gen: tuple(vectorOf(256, int32)),
  trans: [
    evalTransformer(length),
    compilerTransformer(length),
    pipe(
      refTransformer(([xs]) => xs.length),
      converterTransformer((count) => BigInt(count)),
    ),
  ],
  prop: strictEquality,
});

const square = fn([int32], (x) => x.mul(x));
const copies = fn([int32, int32], (count, x) => replicate(count, x));
const sum = fn([vector(int32)], (xs) => xs.sum());

export const squares = testCase({
  name: "two squares, replicated and summed",
  gen: tuple(int32({ min: -16, max: 16 })),
  trans: [
    pipe(
      pairT(evalTransformer(square), compilerTransformer(square)),
      compilerTransformer(copies),
      evalTransformer(sum),
    ),
    refTransformer(([x]) => x ** 4),
  ],
  prop: strictEquality,
});

const undeclared = refCTransformer(signature([int32], int32), { name: "f", source: "int f(int x) { return y; }" });

export const compileError = testCase({
  name: "an undeclared variable is a compile error",
  trans: [errorTransformer(undeclared), constantTransformer("rejected")],
  prop: strictEquality,
});
