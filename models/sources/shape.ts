/** Counts over a program itself. They know the IR, and nothing of the generator that built it. */
import type { Block, Expression, Program } from "../../src/ir/nodes.js";
import type { Type } from "../../src/ir/types.js";
import { blocksOf, expressionsOf, operandsOf } from "../../src/ir/walk.js";
import { bump, type Features, SIZE, type Specimen } from "../features.js";

export function shapeOf(specimen: Specimen): Features {
  return typeof specimen === "string" ? shapeOfText(specimen) : shapeOfProgram(specimen);
}

/** What an expression does, and the type of the data that it works on. A constant has none. */
interface Summary {
  readonly operation: string;
  readonly type?: string;
}

function shapeOfProgram({ functions, globals, records }: Program): Features {
  const features: Features = new Map();
  const expression = (node: Expression, inLoop: boolean): Summary => {
    const operands = operandsOf(node).map((operand) => expression(operand, inLoop));
    const [operation, type] = [operationOf(node), typeOf(node.type)];
    bump(features, SIZE, inLoop ? 2 : 1);
    if (node.kind === "convert") {
      bump(features, `${typeOf(node.operand.type)} to ${type}${inLoop ? " in a loop" : ""}`);
      // The optimiser sees through a promotion, to the operation and the type below it.
      return isWidening(node) ? operands[0] : { operation: operands[0].operation, type };
    }
    if (operands.length === 0 || isPlace(node)) {
      bump(features, `${operation} ${type}`);
      return { operation, type: node.kind === "literal" ? undefined : type };
    }
    const data = node.kind === "conditional" ? operands.slice(1) : operands;
    const from = data.find((operand) => operand.type)?.type ?? type;
    bump(features, operation);
    bump(features, `${operation} of ${from}`);
    if (inLoop) bump(features, `${operation} in a loop`);
    if (inLoop) bump(features, `${operation} of ${from} in a loop`);
    for (const operand of operands) bump(features, `${operand.operation} in ${operation}`);
    if (operands.length > 1)
      bump(features, `${operation} (${operands.map((operand) => operand.operation).join(", ")})`);
    return { operation, type: from };
  };
  const block = (statements: Block, parent: string, inLoop: boolean): void => {
    for (const statement of statements) {
      const { kind } = statement;
      const repeats = inLoop || kind === "for" || kind === "do";
      bump(features, "statements");
      bump(features, `${kind} statement`);
      bump(features, `${kind} statement in ${parent}`);
      if (inLoop) bump(features, `${kind} statement in a loop`);
      for (const node of expressionsOf(statement)) bump(features, `${expression(node, repeats).operation} in ${kind}`);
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

function isWidening({ type, operand }: Expression<"convert">): boolean {
  return type.kind === "int" && operand.type.kind === "int" && type.bits >= operand.type.bits;
}

function isPlace({ kind }: Expression): boolean {
  return kind === "index" || kind === "member" || kind === "dereference";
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
    bump(features, SIZE);
    bump(features, token);
    bump(features, `${previous} then ${token}`);
    previous = token;
  }
  return features;
}
