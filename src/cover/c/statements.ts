import { wrap } from "../../ir/arithmetic.js";
import { convert, promote, variable } from "../../ir/build.js";
import { branch, declare, perform, store } from "../../ir/build-statement.js";
import type { Block, Case, Expression, Statement } from "../../ir/nodes.js";
import type { IntType, Type } from "../../ir/types.js";
import { readConstant, readFull } from "./expressions.js";
import type { Scope } from "./scope.js";
import { field, type Node, Refusal } from "./syntax.js";
import { defineTypes } from "./types.js";
import { readDeclaration } from "./variables.js";

const REFUSED: Readonly<Record<string, string>> = {
  goto_statement: "goto",
  struct_specifier: "a struct",
  union_specifier: "a union",
  case_statement: "a case label inside another statement",
  function_definition: "a nested function",
};

/** The statements of a compound statement, or a single one. `returns` is the function's type. */
export function readBlock(node: Node | null, outer: Scope, returns: Type): Block {
  const scope = outer.inner();
  const parts = node?.type === "compound_statement" ? node.namedChildren : node ? [node] : [];
  return parts.flatMap((part) => readStatement(part, scope, returns));
}

function readStatement(node: Node, scope: Scope, returns: Type): Block {
  const reader = READERS[node.type];
  if (!reader) throw new Refusal(node, REFUSED[node.type] ?? node.type.replaceAll("_", " "));
  return [reader(node, scope, returns)].flat();
}

function optional(node: Node | null, scope: Scope): Expression | undefined {
  return node ? readFull(node, scope) : undefined;
}

function readTypes(node: Node, scope: Scope): Block {
  defineTypes(node, scope);
  return [];
}

function readSwitch(node: Node, outer: Scope, returns: Type): Statement {
  const value = promote(readFull(field(node, "condition"), outer));
  const scope = outer.inner();
  // A variable that one case declares is in scope in the next, so it is declared before the switch.
  const declarations: Statement[] = [];
  const readPart = (part: Node): Block =>
    readStatement(part, scope, returns).flatMap((statement) => {
      if (statement.kind !== "declare") return [statement];
      if (statement.variable.type.kind === "array")
        throw new Refusal(part, "an array in a case", "Put braces round the case.");
      declarations.push(declare(statement.variable));
      return statement.initial ? [store(variable(statement.variable), statement.initial)] : [];
    });

  const cases: (Case & { readonly body: Statement[] })[] = [];
  for (const part of field(node, "body").namedChildren) {
    const label = part.type === "case_statement" ? part.childForFieldName("value") : undefined;
    if (label !== undefined) {
      const key =
        label && String(wrap(value.type as IntType, readConstant(label, scope, "a case with no defined value")));
      cases.push({ ranges: key ? [[key, key]] : [], isDefault: !key, body: [] });
    }
    const body = (label === undefined ? [part] : part.namedChildren.slice(label ? 1 : 0)).flatMap(readPart);
    cases.at(-1)?.body.push(...body);
  }
  return { kind: "block", body: [...declarations, { kind: "switch", value, cases }] };
}

const READERS: Readonly<Record<string, (node: Node, scope: Scope, returns: Type) => Statement | Block>> = {
  declaration: readDeclaration,
  type_definition: readTypes,
  enum_specifier: readTypes,
  compound_statement: (node, scope, returns) => ({ kind: "block", body: readBlock(node, scope, returns) }),
  expression_statement: (node, scope) => node.namedChildren.map((value) => perform(readFull(value, scope))),
  labeled_statement: (node, scope, returns) => readStatement(node.lastNamedChild as Node, scope, returns),
  if_statement: (node, scope, returns) =>
    branch(
      readFull(field(node, "condition"), scope),
      readBlock(field(node, "consequence"), scope, returns),
      readBlock(node.childForFieldName("alternative")?.namedChild(0) ?? null, scope, returns),
    ),
  while_statement: (node, scope, returns) => ({
    kind: "for",
    condition: readFull(field(node, "condition"), scope),
    body: readBlock(field(node, "body"), scope, returns),
  }),
  do_statement: (node, scope, returns) => ({
    kind: "do",
    body: readBlock(field(node, "body"), scope, returns),
    condition: readFull(field(node, "condition"), scope),
  }),
  for_statement: (node, outer, returns) => {
    const scope = outer.inner();
    const first = node.childForFieldName("initializer");
    const start = !first
      ? []
      : first.type === "declaration"
        ? readDeclaration(first, scope)
        : [perform(readFull(first, scope))];
    const [condition, step] = ["condition", "update"].map((name) => optional(field(node, name), scope));
    return {
      kind: "block",
      body: [...start, { kind: "for", condition, step, body: readBlock(field(node, "body"), scope, returns) }],
    };
  },
  switch_statement: readSwitch,
  break_statement: () => ({ kind: "break" }),
  continue_statement: () => ({ kind: "continue" }),
  return_statement: (node, scope, returns) => {
    const value = optional(node.namedChild(0), scope);
    if (!value && returns.kind !== "void") throw new Refusal(node, "a return with no value");
    return { kind: "return", value: value && convert(returns, value) };
  },
};
