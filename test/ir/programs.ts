/** Short ways to write small programs. */
import * as build from "../../src/ir/build.js";
import { perform } from "../../src/ir/build-statement.js";
import { entryOf } from "../../src/ir/nodes.js";
import { INT, X86_64 } from "../../src/ir/types.js";

export const named = (name, type, more = {}) => ({
  ...build.variable({ name, type }),
  declared: { name, type, ...more },
});

/** The parameter of every program here. */
export const x = named("x", INT);

export const functionOf = (name, parameters, returns, body, more = {}) => ({
  name,
  parameters: parameters.map(({ declared }) => declared),
  returns,
  body: body.map((part) => ("type" in part ? perform(part) : part)),
  ...more,
});

export const returning = (value, type = INT) => ({ kind: "return", value: build.convert(type, value) });

/** `int f(int x) { …steps; return last; }`. A step is a statement or an expression. */
export function programOf(steps, { globals = [], records = [], helpers = [] } = {}) {
  const entry = functionOf("f", [x], INT, [...steps.slice(0, -1), returning(steps.at(-1))]);
  return {
    target: X86_64,
    enums: [],
    records,
    globals: globals.map(({ declared }) => declared),
    functions: [...helpers, entry],
  };
}

export const trialWith = (program, ...values) => ({
  program,
  inputs: values.map((value) => ({ [entryOf(program).parameters[0].name]: [BigInt(value)] })),
});
