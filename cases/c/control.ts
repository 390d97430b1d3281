import { int32 } from "../../generators/values/types.js";
import { signature } from "../../src/dsl/types.js";
import { type Case, eachOf } from "../three-ways.js";
import { inC } from "./in-c.js";
import { C_FLOATS, C_INTEGERS, edgesOf, literal } from "./rules.js";

/** C11 6.8.4.2: each label is converted to the promoted type of the value, however wide that is. */
const switches = eachOf(C_INTEGERS, (name, row) => {
  const labels = edgesOf(row);
  const cases = labels.map((label, at) => `case ${literal(label)}: return ${at};`);
  return inC(
    `switch on ${name}`,
    signature([row.type], int32),
    `int f(${name} x) { switch (x) { ${cases.join(" ")} } return -1; }`,
    ([x]) => labels.indexOf(BigInt(x)),
  );
});

/** A GNU extension. The middle range lies across the point where the top bit changes. */
const ranges = eachOf(C_INTEGERS, (name, { type, bits, signed }) => {
  const eighth = 1n << BigInt(bits - 3);
  const middle = signed ? 0n : 4n * eighth;
  const bands = [-3n, -1n, 2n].map((start) => [middle + start * eighth, middle + (start + 2n) * eighth - 2n]);
  const cases = bands.map(([low, high], at) => `case ${literal(low)} ... ${literal(high)}: return ${at};`);
  return inC(
    `switch on ranges of ${name}`,
    signature([type], int32),
    `int f(${name} x) { switch (x) { ${cases.join(" ")} } return -1; }`,
    ([x]) => bands.findIndex(([low, high]) => x >= low && x <= high),
    { needs: ["case-ranges"] },
  );
});

/** Anything but zero is true: a NaN, a fraction, and a value whose low half is zero. */
const conditions = eachOf({ ...C_FLOATS, "long long": C_INTEGERS["long long"] }, (name, { type }) =>
  inC(
    `${name} as a condition`,
    signature([type], int32),
    `int f(${name} x) { int bits = x ? 1 : 0; if (x) bits |= 2; return bits | !x << 2 | (x && 1) << 3; }`,
    ([x]) => (Number(x) === 0 ? 4 : 11),
  ),
);

export const controlCases: Case[] = [...switches, ...ranges, ...conditions];
