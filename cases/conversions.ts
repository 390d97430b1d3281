import { bool } from "../generators/values/types.js";
import type { Type } from "../src/core/type.js";
import { fn } from "../src/dsl/fn.js";
import { FLOATS, INTEGERS, nearestFloat, type Whole } from "./numbers.js";
import { type Case, eachOf, threeWays } from "./three-ways.js";

interface Row {
  readonly type: Type<Whole | boolean>;
  readonly convert: (value: Whole) => unknown;
}

const rowsOf = <From>(table: Record<string, From>, row: (from: From) => Row): Record<string, Row> =>
  Object.fromEntries(Object.entries(table).map(([name, from]) => [name, row(from)]));

const TYPES: Record<string, Row> = {
  bool: { type: bool, convert: (value) => Number(value) !== 0 },
  ...rowsOf(INTEGERS, ({ type, wrap }) => ({
    type,
    convert: (value) => wrap(typeof value === "bigint" ? value : Math.trunc(value)),
  })),
  ...rowsOf(FLOATS, (row) => ({
    type: row.type,
    convert: (value) => (typeof value === "bigint" ? nearestFloat(value, row) : row.round(value)),
  })),
};

export const conversionCases: Case[] = eachOf(TYPES, (source, from) =>
  eachOf(TYPES, (target, { type, convert }) =>
    source === target
      ? []
      : threeWays(
          `${source} to ${target}`,
          fn([from.type as Type<boolean>], (value) => value.to(type as Type<boolean>)),
          ([value]) => convert(typeof value === "boolean" ? Number(value) : value),
        ),
  ),
);
