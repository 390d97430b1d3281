import { constantValue } from "../../ir/arithmetic.js";
import {
  assign,
  binary,
  comma,
  conditional,
  convert,
  increment,
  index,
  int,
  literal,
  logical,
  promote,
  unary,
} from "../../ir/build.js";
import {
  type ArithmeticOperator,
  type BinaryOperator,
  type Expression,
  InvalidProgram,
  type UnaryOperator,
} from "../../ir/nodes.js";
import { sizeType } from "../../ir/types.js";
import { readCall } from "./calls.js";
import { readCharacter, readNumber } from "./literals.js";
import type { Scope } from "./scope.js";
import { checkSequencing } from "./sequencing.js";
import { field, type Node, Refusal, withoutParentheses } from "./syntax.js";
import { namedType, sizeOf } from "./types.js";

const REFUSED: Readonly<Record<string, string>> = {
  pointer_expression: "a pointer",
  null: "a pointer",
  field_expression: "a member of a struct or union",
  string_literal: "a string",
  concatenated_string: "a string",
  compound_literal_expression: "a compound literal",
  compound_statement: "a statement expression",
  generic_expression: "_Generic",
  alignof_expression: "_Alignof",
  offsetof_expression: "offsetof",
  gnu_asm_expression: "inline assembly",
};

/** An expression that is no part of another. */
export function readFull(node: Node, scope: Scope): Expression {
  const expression = readValue(node, scope);
  checkSequencing(expression, node);
  return expression;
}

/** `otherwise` names what the code is if the expression is not constant. */
export function readConstant(node: Node, scope: Scope, otherwise: string): bigint {
  const value = constantValue(readValue(node, scope));
  if (value === undefined) throw new Refusal(node, otherwise);
  return value as bigint;
}

export function readValue(node: Node, scope: Scope): Expression {
  const expression = read(node, scope);
  if (expression.type.kind === "array") throw new Refusal(node, "an array used as a pointer");
  return expression;
}

function read(outer: Node, scope: Scope): Expression {
  const node = withoutParentheses(outer);
  const reader = READERS[node.type];
  if (node.type === "compound_statement" && node.text.includes("__assert_fail")) {
    throw new Refusal(node, "assert", "Turn it off with --cflags -DNDEBUG, and give its condition with --assume.");
  }
  if (!reader) throw new Refusal(node, REFUSED[node.type] ?? node.type.replaceAll("_", " "));
  try {
    return reader(node, scope);
  } catch (error) {
    throw error instanceof InvalidProgram ? new Refusal(node, `this expression (${error.message})`) : error;
  }
}

const operatorOf = (node: Node): string => field(node, "operator").text;

function prefixed(node: Node, operand: Expression): Expression {
  return operatorOf(node) === "+" ? promote(operand) : unary(operatorOf(node) as UnaryOperator, operand);
}

function updated(update: Node, argument: Node, scope: Scope): Expression {
  // tree-sitter reads `-a++` as `(-a)++`.
  if (argument.type === "unary_expression")
    return prefixed(argument, updated(update, field(argument, "argument"), scope));
  const fixity = update.child(0)?.isNamed ? "postfix" : "prefix";
  return increment(readValue(argument, scope), operatorOf(update) === "++" ? "+" : "-", fixity);
}

function named(node: Node, scope: Scope): Expression {
  const isKeyword = /^(true|false)$/.test(node.text) && !scope.find(node.text, node);
  return isKeyword ? int(node.text === "true" ? 1 : 0) : scope.valueNamed(node);
}

const READERS: Readonly<Record<string, (node: Node, scope: Scope) => Expression>> = {
  identifier: named,
  true: named,
  false: named,
  number_literal: (node, { unit }) => readNumber(node, unit.target),
  char_literal: (node, { unit }) => readCharacter(node, unit.target),
  unary_expression: (node, scope) => prefixed(node, readValue(field(node, "argument"), scope)),
  update_expression: (node, scope) => updated(node, field(node, "argument"), scope),
  binary_expression: (node, scope) => {
    const [left, right] = [readValue(field(node, "left"), scope), readValue(field(node, "right"), scope)];
    const operator = operatorOf(node);
    return operator === "&&" || operator === "||"
      ? logical(operator, left, right)
      : binary(operator as BinaryOperator, left, right);
  },
  assignment_expression: (node, scope) => {
    const operator = (operatorOf(node).slice(0, -1) || undefined) as ArithmeticOperator | undefined;
    return assign(readValue(field(node, "left"), scope), readValue(field(node, "right"), scope), operator);
  },
  comma_expression: (node, scope) =>
    comma(readValue(field(node, "left"), scope), readValue(field(node, "right"), scope)),
  conditional_expression: (node, scope) => {
    if (!field(node, "consequence")) throw new Refusal(node, "?: with no middle operand");
    const [condition, yes, no] = ["condition", "consequence", "alternative"].map((name) =>
      readValue(field(node, name), scope),
    );
    return conditional(condition, yes, no);
  },
  cast_expression: (node, scope) =>
    convert(namedType(field(node, "type"), scope), readValue(field(node, "value"), scope)),
  sizeof_expression: (node, scope) => {
    const type = field(node, "type") ? namedType(field(node, "type"), scope) : read(field(node, "value"), scope).type;
    return literal(sizeType(scope.unit.target), sizeOf(type));
  },
  subscript_expression: (node, scope) =>
    index(read(field(node, "argument"), scope), readValue(field(node, "index"), scope)),
  call_expression: readCall,
};
