import type { Feature } from "../../../src/ir/features.js";
import { nodesOf, type Pattern, parsePattern } from "./pattern.js";

export interface Idiom {
  readonly text: string;
  readonly pattern: Pattern;
  readonly needs: readonly Feature[];
  /** Whether it is well typed with floats for its operands. */
  readonly takesFloats: boolean;
}

const NEEDS: readonly (readonly [RegExp, Feature])[] = [
  [/\b(popcount|parity|clz|ctz|clrsb|ffs|bswap|fabs|copysign)\(/, "builtins"],
  [/\bwhile\b/, "loops"],
  [/\(F\)|\d\.\d/, "floats"],
];
const INTEGERS_ONLY =
  /^([&|^%]=?|~_|<<=?|>>=?|(bit|andor|join|shift|div|op)\d?=?|popcount|parity|cl[zr]\w*|ctz|ffs|bswap)$/;

export function idioms(...texts: readonly string[]): Idiom[] {
  return texts.map((text) => {
    const pattern = parsePattern(text);
    const needs = NEEDS.filter(([sign]) => sign.test(text)).map(([, feature]) => feature);
    return { text, pattern, needs, takesFloats: !nodesOf(pattern).some(({ head }) => INTEGERS_ONLY.test(head)) };
  });
}
