import { bool, int32, int64, uint64 } from "../../generators/values/types.js";
import { signature, vector } from "../../src/dsl/types.js";
import { INTEGERS } from "../numbers.js";
import { type Case, eachOf } from "../three-ways.js";
import { inC } from "./in-c.js";
import { C_INTEGERS, commonType } from "./rules.js";

const TYPES = Object.entries(C_INTEGERS);

const arithmeticConversions = TYPES.flatMap(([left, a], at) =>
  TYPES.slice(at + 1).map(([right, b]) => {
    const { wrap } = commonType(a, b);
    const widened = (value: bigint) => INTEGERS.uint64.wrap(wrap(value));
    return inC(
      `${left} meets ${right}`,
      signature([a.type, b.type], [bool, uint64, uint64]),
      `void f(${left} a, ${right} b, _Bool *less, unsigned long long *mixed, unsigned long long *chosen) {
         *less = a < b;
         *mixed = a ^ b;
         *chosen = b & 1 ? a : b;
       }`,
      ([x, y]) => [wrap(x) < wrap(y), widened(BigInt(x) ^ BigInt(y)), widened(BigInt(y) & 1n ? x : y)],
    );
  }),
);

/** A compiler that keeps narrow values in wide registers must extend them again at each step. */
const castChains = eachOf(C_INTEGERS, (first, { wrap }) =>
  inC(
    `casts that follow a cast to ${first}`,
    signature([int64], vector(uint64, TYPES.length)),
    `void f(long long x, unsigned long long *out, int *length) {
       ${TYPES.map(([second], at) => `out[${at}] = (${second})(${first})x;`).join("\n")}
       *length = ${TYPES.length};
     }`,
    ([x]) => TYPES.map(([, second]) => INTEGERS.uint64.wrap(second.wrap(wrap(x)))),
  ),
);

/** C11 6.5.2.2 and 6.8.6.4: an argument and a returned value are converted as if by assignment. */
const calls = eachOf(C_INTEGERS, (name, { wrap }) =>
  inC(
    `${name} as a parameter and as a result`,
    signature([int64], [uint64, uint64, int32]),
    `unsigned long long taking(${name} x) { return x; }
     ${name} giving(long long x) { return x; }
     void f(long long x, unsigned long long *taken, unsigned long long *given, int *isZero) {
       *taken = taking(x);
       *given = giving(x);
       *isZero = !giving(x);
     }`,
    ([x]) => [INTEGERS.uint64.wrap(wrap(x)), INTEGERS.uint64.wrap(wrap(x)), Number(BigInt(wrap(x)) === 0n)],
  ),
);

export const conversionCases: Case[] = [...arithmeticConversions, ...castChains, ...calls];
