/** Calling conventions sort arguments into two kinds of register and the stack, and compilers get the borders wrong. */
import { int32 } from "../../generators/values/types.js";
import { range } from "../../src/base/lists.js";
import type { Type } from "../../src/core/type.js";
import { signature } from "../../src/dsl/types.js";
import type { Case } from "../three-ways.js";
import { inC } from "./in-c.js";
import { C_FLOATS, C_INTEGERS } from "./rules.js";

const TYPES = { ...C_INTEGERS, ...C_FLOATS };
type Name = keyof typeof TYPES;

const typesOf = (names: readonly Name[]): Type<unknown>[] => names.map((name) => TYPES[name].type);
const list = (names: readonly Name[], item: (name: Name, at: number) => string): string => names.map(item).join(", ");

/** `f` takes values `a0`, `a1` and so on, and must put the same ones in `*r0`, `*r1` and so on. */
function headOf(names: readonly Name[]): string {
  return `void f(${list(names, (name, at) => `${name} a${at}`)}, ${list(names, (name, at) => `${name} *r${at}`)})`;
}

const STRUCTS: Name[][] = [
  ["signed char"],
  ["signed char", "signed char", "signed char"],
  ["short", "int"],
  ["int", "int", "int"],
  ["float", "float"],
  ["float", "float", "float"],
  ["float", "int"],
  ["double", "int"],
  ["long long", "double"],
  ["double", "double"],
  ["long long", "signed char", "double"],
];

/** The crowded call leaves one register of each kind free on x86-64. */
const structs = STRUCTS.map((members) =>
  inC(
    `struct of ${members.join(", ")} by value`,
    signature(typesOf(members), typesOf(members)),
    `struct s { ${members.map((name, at) => `${name} m${at};`).join(" ")} };
     struct s alone(struct s v) { return v; }
     struct s crowded(${range(5).map((at) => `int i${at}`)}, ${range(7).map((at) => `double d${at}`)}, struct s v) {
       return v;
     }
     ${headOf(members)} {
       struct s v = {${list(members, (_, at) => `a${at}`)}};
       v = crowded(${range(12)}, alone(v));
       ${list(members, (_, at) => `*r${at} = v.m${at}`)};
     }`,
    (values) => values,
  ),
);

const MANY = range(5).flatMap((): Name[] => ["short", "double", "long long", "float"]);

const manyArguments = inC(
  "forty arguments",
  signature(typesOf(MANY), typesOf(MANY)),
  `${headOf(MANY)} { ${list(MANY, (_, at) => `*r${at} = a${at}`)}; }`,
  (values) => values,
);

/** C11 6.5.2.2: a further argument is promoted, a `short` to `int` and a `float` to `double`. */
const PROMOTED: Partial<Record<Name, Name>> = { short: "int", float: "double" };

const variadic = inC(
  "variadic arguments",
  signature(typesOf(MANY), typesOf(MANY)),
  `${MANY.map((name, at) => `${name} seen${at};`).join(" ")}
   void take(int first, ...) {
     __builtin_va_list rest;
     __builtin_va_start(rest, first);
     ${list(MANY, (name, at) => `seen${at} = __builtin_va_arg(rest, ${PROMOTED[name] ?? name})`)};
     __builtin_va_end(rest);
   }
   ${headOf(MANY)} {
     take(0, ${list(MANY, (_, at) => `a${at}`)});
     ${list(MANY, (_, at) => `*r${at} = seen${at}`)};
   }`,
  (values) => values,
  { needs: ["varargs"] },
);

const throughPointer = inC(
  "call through a table of pointers",
  signature([int32], int32),
  `static int low(int x) { return x & 255; }
   static int half(int x) { return x / 2; }
   static int (*const table[])(int) = {low, half};
   int f(int x) { return table[x & 1](x); }`,
  ([x]) => (x & 1 ? Math.trunc(x / 2) : x & 255),
);

export const callCases: Case[] = [...structs, manyArguments, variadic, throughPointer];
