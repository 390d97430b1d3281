/** A compiler has its own arithmetic for constants, and often a second one for the initialisers of static objects. */
import { elements, exhaustive } from "../../generators/values/combinators.js";
import { float64, int32, uint64 } from "../../generators/values/types.js";
import { strictEquality } from "../../properties/equality.js";
import type { Type } from "../../src/core/type.js";
import { signature } from "../../src/dsl/types.js";
import { testCase } from "../../src/operator/define.js";
import { pipe } from "../../transformers/combinators.js";
import { converterTransformer, refTransformer } from "../../transformers/ref.js";
import { refCTransformer } from "../../transformers/ref-c.js";
import { FLOAT_ARITHMETIC, INTEGERS, nearestFloat, type Whole } from "../numbers.js";
import { type Case, eachOf, listed } from "../three-ways.js";
import { C_FLOATS, C_INTEGERS, commonType, computed, edgesOf, literal, OPERATORS } from "./rules.js";

type Row = readonly [expression: string, value: Whole];

const HOLDERS = { "unsigned long long": uint64, double: float64 };

/** The input is the text of an expression, and the result is its value in a static and in an automatic object. */
function folded(name: string, holder: keyof typeof HOLDERS, rows: readonly Row[]): Case {
  const expressions = rows.map(([expression]) => expression);
  const source = `void f(int at, ${holder} *inStatic, ${holder} *inAutomatic) {
      static const ${holder} a[] = {${expressions.join(",\n")}};
      ${holder} b[] = {${expressions.join(",\n")}};
      *inStatic = a[at];
      *inAutomatic = b[at];
    }`;
  const type: Type<Whole> = HOLDERS[holder];
  const values = new Map(rows);
  return listed(
    testCase<string, unknown>({
      name: `C: ${name}`,
      gen: exhaustive(0, elements(expressions[0], ...expressions.slice(1))),
      trans: [
        refTransformer((expression) => [values.get(expression), values.get(expression)]),
        pipe(
          converterTransformer((expression: string) => expressions.indexOf(expression)),
          refCTransformer(signature([int32], [type, type]), { name: "f", source }),
        ),
      ],
      prop: strictEquality,
    }),
  );
}

const pairsOf = <Item>(items: readonly Item[]): [Item, Item][] =>
  items.flatMap((a) => items.map((b): [Item, Item] => [a, b]));

const integerConstants = eachOf(C_INTEGERS, (name, row) =>
  folded(
    `arithmetic on constants of type ${name}`,
    "unsigned long long",
    Object.keys(OPERATORS).flatMap((operator) =>
      pairsOf(edgesOf(row)).flatMap(([a, b]): Row[] => {
        const value = computed(operator, a, b, commonType(row));
        const expression = `(${name})${literal(a)} ${operator} (${name})${literal(b)}`;
        return value === undefined ? [] : [[expression, INTEGERS.uint64.wrap(value)]];
      }),
    ),
  ),
);

const FRACTIONS = ["0.1", "1.0", "3.0", "-2.5", "16777216.0", "1e-10"];

const floatConstants = eachOf(C_FLOATS, (name, row) => [
  folded(
    `arithmetic on constants of type ${name}`,
    "double",
    Object.values(FLOAT_ARITHMETIC).flatMap(({ operator, compute }) =>
      pairsOf(FRACTIONS).map(([a, b]): Row => {
        const value = row.round(compute(row.round(Number(a)), row.round(Number(b))));
        return [`(${name})${a} ${operator} (${name})${b}`, value];
      }),
    ),
  ),
  folded(
    `integer constants cast to ${name}`,
    "double",
    Object.entries(C_INTEGERS).flatMap(([integer, source]) =>
      edgesOf(source).map((value): Row => [`(${name})(${integer})${literal(value)}`, nearestFloat(value, row)]),
    ),
  ),
]);

export const constantCases: Case[] = [...integerConstants, ...floatConstants];
