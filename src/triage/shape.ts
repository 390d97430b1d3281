/** The shape of a program: which operations it has, whatever its names and constants are. */

import { unique } from "../base/lists.js";
import { ATOMICS } from "../ir/builtins/atomics.js";
import type { Expression, Program, Statement } from "../ir/nodes.js";
import { hasDirectives } from "../ir/parallel/mentions.js";
import { traitsOf } from "../ir/parallel/traits.js";
import { isBitField, isBitPrecise, isComplex, type Type } from "../ir/types.js";
import { declaredBy, expressionsIn, statementsOf } from "../ir/walk.js";

const STATEMENTS: Partial<Record<Statement["kind"], string>> = {
  do: "do",
  switch: "switch",
  goto: "goto",
  dispatch: "computed goto",
  try: "setjmp",
};

/** These often outlive reduction only because they carry a value to the place that matters. */
const SCAFFOLDING = ["array", "pointer", "call", "bool", "offset"];
/** So do these details. */
const CARRIERS = ["if", "else", "comma", "static", "noinline"];

/** In the shape of a failure that comes and goes. */
export const INTERMITTENT = "intermittent";

/** One fault of an optimiser shows in all the spellings of a thing. Each of these stands for those that it matches. */
const KIN: readonly (readonly [RegExp, string])[] = [
  [/^([-+*/%&|^]|<<|>>)=$/, "$1"],
  [/^([-+])\1$/, "$1"],
  [/^[<>]=?$/, "<"],
  [/^!=$/, "=="],
  [/^(for|while|do)$/, "loop"],
  [/^double$/, "float"],
];
/** A front end can get these wrong. To an optimiser they are only ways to write control flow and to hide values. */
const DETAIL = /^(break|continue|if|else|comma|const|volatile|restrict|_Atomic|static|(no)?inline|enum|offset by .)$/;

/** A shape as an optimiser sees it. */
export function kinOf(shape: readonly string[]): string[] {
  const kin = (part: string): string => KIN.reduce((name, [pattern, other]) => name.replace(pattern, other), part);
  return unique(shape.filter((part) => !DETAIL.test(part)).map(kin)).sort();
}

/** Whether a program has all that a bug's program has, or its kin. */
export function holds(parts: readonly string[], shape: readonly string[]): boolean {
  return holdsKin(kinOf(parts), shape);
}

const kinByShape = new WeakMap<readonly string[], readonly string[]>();

/** The same, for a program whose kin are known. A search asks about one shape for every draft, so its kin are kept. */
export function holdsKin(kin: readonly string[], shape: readonly string[]): boolean {
  const wanted = kinByShape.get(shape) ?? kinOf(shape);
  kinByShape.set(shape, wanted);
  return wanted.length > 0 && wanted.every((part) => kin.includes(part));
}

/** Such as ">>", "popcount", "while" and "bit-field". */
export function shapeOf(program: Program): string[] {
  return partsOf(program, false);
}

/** Also the casts, moves and scaffolding, which are in a shape only where reduction has left nothing else. */
export function everyPartOf(program: Program): string[] {
  return partsOf(program, true);
}

const kinByProgram = new WeakMap<Program, readonly string[]>();

/** The kin of every part. A search asks this of one program at several steps, so it is worked out once. */
export function everyKinOf(program: Program): readonly string[] {
  const kin = kinByProgram.get(program) ?? kinOf(everyPartOf(program));
  kinByProgram.set(program, kin);
  return kin;
}

function partsOf(program: Program, wantsAll: boolean): string[] {
  // A reduced program keeps a directive only if the failure needs it, and then the arithmetic around it is by the way.
  if (hasDirectives(program)) return traitsOf(program);
  const statements = statementsOf(program);
  // A statement that only names a variable is there to keep its declaration.
  const mentions = statements.flatMap((node) => (node.kind === "expression" && !node.through ? node.value : []));
  const expressions = expressionsIn(program).filter((node) => node.kind !== "variable" || !mentions.includes(node));
  const parts = unique([
    ...expressions.map(operationOf),
    ...expressions.map(({ type }) => rarityOf(type)),
    ...statements.map((node) => nameOf(node) ?? STATEMENTS[node.kind]),
    statements.some(hasCaseRange) ? "case range" : undefined,
    ...program.functions.map(({ attribute }) => attribute?.replace(/\(.*/, "")),
  ]).filter((part) => part !== undefined);
  const telling = parts.filter((part) => !SCAFFOLDING.includes(part));
  const details = detailsOf(program, statements, expressions);
  if (wantsAll || telling.length === 0) return [...parts, ...plainPartsOf(expressions), ...details].sort();
  return [...telling, ...details.filter((detail) => !CARRIERS.includes(detail))].sort();
}

function detailsOf(
  { globals, functions, enums }: Program,
  statements: readonly Statement[],
  expressions: readonly Expression[],
): string[] {
  const variables = [...globals, ...functions.flatMap(({ parameters }) => parameters), ...statements.map(declaredBy)];
  const words = [
    ...[...statements, ...expressions].map(({ kind }) => kind),
    ...variables.map((variable) => variable?.qualifier),
    ...functions.map(({ inlining }) => inlining),
    statements.some((node) => node.kind === "if" && node.alternative.length > 0) && "else",
    [...globals, ...functions].some(({ isStatic }) => isStatic) && "static",
    enums.length > 0 && "enum",
  ];
  return unique(words.flatMap((word) => (word && DETAIL.test(word) ? word : [])));
}

function hasCaseRange(node: Statement): boolean {
  return node.kind === "switch" && node.cases.some(({ ranges }) => ranges.some(([low, high]) => low !== high));
}

function nameOf(node: Statement): string | undefined {
  if (node.kind === "for") return node.start || node.step || !node.condition ? "for" : "while";
  if (node.kind === "expression") return node.through && (node.through.label ? "asm goto" : "asm");
  return node.kind === "declare" && node.variable.cleanup ? "cleanup" : undefined;
}

/** Where no operation is left, the fault is in a conversion or in moving a value, and the types tell which. */
function plainPartsOf(expressions: readonly Expression[]): string[] {
  const typeName = (type: Type): string => (type.kind === "int" ? type.name : type.kind);
  const conversions = expressions.flatMap((node) => (node.kind === "convert" ? `cast to ${typeName(node.type)}` : []));
  const moves = expressions.map(({ kind, type }) => `${kind} of ${typeName(type)}`);
  const offsets = expressions.flatMap((node) => (node.kind === "binary" ? `offset by ${node.operator}` : []));
  return unique([...(conversions.length > 0 ? conversions : moves), ...offsets]);
}

function operationOf(node: Expression): string | undefined {
  if (isOffset(node)) return "offset";
  switch (node.kind) {
    case "assign":
      return node.operator && `${node.operator}${node.fixity ? node.operator : "="}`;
    case "unary":
      return `unary ${node.operator}`;
    case "binary":
    case "logical":
      return node.operator;
    case "conditional":
      return "?:";
    case "builtin":
      return node.name in ATOMICS ? "atomic" : node.name;
    case "call":
    case "string":
    case "aggregate":
      return node.kind;
    default:
      return undefined;
  }
}

/** An integer plus or minus a constant. */
function isOffset(node: Expression): boolean {
  if (node.kind !== "binary" || node.type.kind !== "int") return false;
  const { operator, left, right } = node;
  return right.kind === "literal" ? ["+", "-"].includes(operator) : left.kind === "literal" && operator === "+";
}

/** Nothing for a plain integer, which every program has. */
function rarityOf(type: Type): string | undefined {
  if (type.kind === "void" || type.kind === "function") return undefined;
  if (isComplex(type)) return "complex";
  if (type.kind === "float") return type.name;
  if (type.kind !== "int") return type.kind;
  if (isBitPrecise(type)) return "bitint";
  return isBitField(type) ? "bit-field" : type.bits === 128 ? "int128" : type.bits === 1 ? "bool" : undefined;
}
