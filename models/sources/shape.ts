/** Counts over a program itself. They know the IR, and nothing of the generator that built it. */
import type { Block, Expression, Program } from "../../src/ir/nodes.js";
import type { Type } from "../../src/ir/types.js";
import { blocksOf, expressionsOf, operandsOf } from "../../src/ir/walk.js";
import { bump, type Features, type Specimen } from "../features.js";

export function shapeOf(specimen: Specimen): Features {
  return typeof specimen === "string" ? shapeOfText(specimen) : shapeOfProgram(specimen);
}

function shapeOfProgram({ functions, globals, records }: Program): Features {
  const features: Features = new Map();
  const expression = (node: Expression, parent: string, inLoop: boolean): void => {
    const [operation, operands] = [operationOf(node), operandsOf(node)];
    // A comparison is an `int` whatever it compares, and a conversion is told by both its ends.
    const from = node.kind === "convert" || node.kind === "binary" ? typeOf(operands[0].type) : undefined;
    const typed = `${operation} ${node.kind === "convert" ? `${from} to ${typeOf(node.type)}` : (from ?? typeOf(node.type))}`;
    bump(features, "expressions");
    bump(features, typeOf(node.type));
    bump(features, operation);
    bump(features, typed);
    bump(features, `${operation} in ${parent}`);
    if (inLoop) bump(features, `${typed} in a loop`);
    for (const operand of operands) expression(operand, operation, inLoop);
  };
  const block = (statements: Block, parent: string, inLoop: boolean): void => {
    for (const statement of statements) {
      const { kind } = statement;
      const repeats = inLoop || kind === "for" || kind === "do";
      bump(features, "statements");
      bump(features, `${kind} statement`);
      bump(features, `${kind} statement in ${parent}`);
      if (inLoop) bump(features, `${kind} statement in a loop`);
      for (const node of expressionsOf(statement)) expression(node, kind, repeats);
      for (const inner of blocksOf(statement)) block(inner, kind, repeats);
    }
  };
  for (const { body, inlining = "plain", variadic } of functions) {
    bump(features, `${variadic ? "variadic" : inlining} function`);
    block(body, "a function", false);
  }
  for (const { type, qualifier = "global" } of globals) bump(features, `${qualifier} ${typeOf(type)}`);
  for (const { kind, packed } of records) bump(features, `${packed ? "packed" : "defined"} ${kind}`);
  return features;
}

function operationOf(node: Expression): string {
  if (node.kind === "literal") return literalOf(Number(node.value));
  if (node.kind === "builtin") return node.name;
  if (node.kind === "unary") return `unary ${node.operator}`;
  if (node.kind === "assign") return `${node.operator ?? ""}=`;
  return "operator" in node ? node.operator : node.kind;
}

function literalOf(value: number): string {
  if (Math.abs(value) <= 1) return `literal ${Math.sign(value)}`;
  const isPower = (size: number): boolean => Number.isInteger(Math.log2(size));
  if (isPower(Math.abs(value))) return "power of two";
  return isPower(value + 1) ? "mask" : Math.abs(value) < 256 ? "small literal" : "large literal";
}

function typeOf(type: Type): string {
  if (type.kind === "int") return type.declared ? "bit-field" : `${type.signed ? "i" : "u"}${type.bits}`;
  if (type.kind === "float") return type.name;
  return type.kind === "array" || type.kind === "vector" ? `${type.kind} of ${typeOf(type.element)}` : type.kind;
}

const TOKEN = /\/\*[\s\S]*?\*\/|([A-Za-z_]\w*)|(\d[\w.]*)|([-+*/%&|^<>=!~]+|[?[{])/g;

/** Tokens, and pairs of neighbours. A generator numbers its names, so `g_12` and `g_7` are the same token. */
function shapeOfText(text: string): Features {
  const features: Features = new Map();
  let previous = "";
  for (const [, name, number, operator] of text.matchAll(TOKEN)) {
    const token = name?.replace(/_\d+$/, "_N") ?? (number ? "number" : operator);
    if (!token) continue;
    bump(features, "tokens");
    bump(features, token);
    bump(features, `${previous} then ${token}`);
    previous = token;
  }
  return features;
}
