import type { Source } from "../generators/values/combinators.js";
import { strictEquality } from "../properties/equality.js";
import type { TestCase } from "../src/core/test-case.js";
import type { Fn } from "../src/dsl/fn.js";
import { testCase } from "../src/operator/define.js";
import { compilerTransformer } from "../transformers/compiler.js";
import { evalTransformer } from "../transformers/eval.js";
import { refTransformer } from "../transformers/ref.js";

export type Case = TestCase<unknown, unknown>;

/** Cases of different types go into one list, from which they are only run. */
export function listed<Input, Output>(typed: TestCase<Input, Output>): Case {
  return typed as Case;
}

/** The interpreter, the compiler and a reference that shares no code with either must agree bit for bit. */
export function threeWays<Args, Result>(
  name: string,
  f: Fn<Args, Result>,
  reference: (args: NoInfer<Args>) => unknown,
  gen?: Source<NoInfer<Args>>,
): Case {
  const trans = [evalTransformer(f), compilerTransformer(f), refTransformer(reference)];
  return listed(testCase<Args, unknown>({ name, gen, trans, prop: strictEquality }));
}

export function eachOf<Row>(table: Record<string, Row>, cases: (name: string, row: Row) => Case | Case[]): Case[] {
  return Object.entries(table).flatMap(([name, row]) => cases(name, row));
}
