/** The DSL never relies on these rules of C, so their cases are written in C, and checked against a reference alone. */
import type { Source } from "../../generators/values/combinators.js";
import { strictEquality } from "../../properties/equality.js";
import type { Signature } from "../../src/core/type.js";
import type { Feature } from "../../src/ir/features.js";
import { testCase } from "../../src/operator/define.js";
import { needing } from "../../transformers/c/toolchain.js";
import { refTransformer } from "../../transformers/ref.js";
import { refCTransformer } from "../../transformers/ref-c.js";
import { type Case, listed } from "../three-ways.js";

/** The source defines `f`. The reference runs first, so the C never sees an input that it discards. */
export function inC<Args, Result>(
  name: string,
  types: Signature<Args, Result>,
  source: string,
  reference: (args: Args) => unknown,
  { gen, needs = [] }: { gen?: Source<Args>; needs?: readonly Feature[] } = {},
): Case {
  const trans = [refTransformer(reference), needing(needs, refCTransformer(types, { name: "f", source }))];
  return listed(testCase<Args, unknown>({ name: `C: ${name}`, gen, trans, prop: strictEquality }));
}
