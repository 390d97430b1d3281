/** Declarations of variables, with their initialisers. */
import { constantValue } from "../../ir/arithmetic.js";
import { aggregate, convert, int, literal, variable } from "../../ir/build.js";
import { declare } from "../../ir/build-statement.js";
import type { Block, Expression } from "../../ir/nodes.js";
import type { Type } from "../../ir/types.js";
import { readConstant, readFull } from "./expressions.js";
import type { Meaning, Scope } from "./scope.js";
import { field, type Node, nameIn, Refusal } from "./syntax.js";
import { declaredType, defineTypes, MOST_ELEMENTS, modifiersOf, specifiedType } from "./types.js";

export function declaresFunction(declarator: Node): boolean {
  return (
    declarator.type !== "init_declarator" &&
    declarator.descendantsOfType("function_declarator").some((node) => field(node, "declarator").childCount === 0)
  );
}

export function readDeclaration(declaration: Node, scope: Scope): Block {
  defineTypes(declaration, scope);
  const lasts = modifiersOf(declaration).some((word) => word === "static" || word === "extern");
  return declaration.childrenForFieldName("declarator").flatMap((declarator) => {
    const name = nameIn(declarator) as string;
    if (declaresFunction(declarator)) return [];
    if (lasts) {
      scope.define(name, readStatic(declaration, declarator, scope));
      return [];
    }
    const local = { name: scope.fresh(name), type: typeOf(declaration, declarator, scope) };
    const value = declarator.childForFieldName("value");
    // C11 6.2.1: a variable's scope begins before its initialiser.
    scope.define(name, { kind: "value", value: variable(local) });
    return [declare(local, value ? readInitialiser(value, local.type, scope) : undefined)];
  });
}

/** A variable that outlives a call must be a constant, so that the function depends on its parameters alone. */
export function readStatic(declaration: Node, declarator: Node, scope: Scope): Meaning {
  const name = nameIn(declarator) as string;
  const value = declarator.childForFieldName("value");
  if (!modifiersOf(declaration).includes("const") || !value) {
    throw new Refusal(
      declarator,
      `the global or static variable ${name}`,
      "Make it a parameter, or const with a value.",
    );
  }
  const type = typeOf(declaration, declarator, scope);
  const initial = readInitialiser(value, type, scope);
  if (type.kind === "int") {
    const constant = constantValue(initial);
    return { kind: "value", value: constant === undefined ? initial : literal(type, constant) };
  }
  const global = { name: scope.fresh(name), type, initial };
  scope.unit.globals.push(global);
  return { kind: "value", value: variable(global) };
}

function typeOf(declaration: Node, declarator: Node, scope: Scope): Type {
  const list = declarator.childForFieldName("value");
  const length = (): number => (list ? itemsOf(list, scope).length : 0);
  return declaredType(specifiedType(declaration, scope), declarator, scope, length);
}

function readInitialiser(node: Node, type: Type, scope: Scope): Expression {
  if (node.type !== "initializer_list" && type.kind !== "array") return convert(type, readFull(node, scope));
  const items = itemsOf(node, scope);
  const itemOf = (item: Node | undefined, of: Type): Expression => (item ? readInitialiser(item, of, scope) : zero(of));
  if (type.kind !== "array") return itemOf(items[0], type);
  const values = Array.from(items.slice(0, type.length), (item) => itemOf(item, type.element));
  return values.length > 0 ? aggregate(type, values) : zero(type);
}

function zero(type: Type): Expression {
  return type.kind === "array" ? aggregate(type, [zero(type.element)]) : convert(type, int(0));
}

/** The items of a list by position, with gaps where designators leave some. */
function itemsOf(list: Node, scope: Scope): (Node | undefined)[] {
  if (list.type !== "initializer_list") {
    throw new Refusal(list, list.type.includes("string") ? "a string" : "an array's initialiser without its braces");
  }
  const items: Node[] = [];
  let next = 0;
  for (const item of list.namedChildren) {
    const [designator, ...more] = item.childrenForFieldName("designator");
    if (designator && (designator.type !== "subscript_designator" || more.length > 0)) {
      throw new Refusal(item, "a designator other than one [index]");
    }
    if (designator) next = Number(readConstant(designator.namedChild(0) as Node, scope, "a designator that varies"));
    if (next >= MOST_ELEMENTS) throw new Refusal(item, `an array of over ${MOST_ELEMENTS} elements`);
    items[next++] = designator ? field(item, "value") : item;
  }
  return items;
}
