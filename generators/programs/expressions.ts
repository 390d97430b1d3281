/** Expressions with no side effects. One "of a type" has operands of that type; its own type follows from C's rules. */
import { constantValue } from "../../src/ir/arithmetic.js";
import { binary, conditional, convert, int, logical, unary } from "../../src/ir/build.js";
import { builtin } from "../../src/ir/build-builtin.js";
import { COMPARISONS, type Expression } from "../../src/ir/nodes.js";
import { BOOL, INT, isBool, isScalar, promoted, type ScalarType, sameType } from "../../src/ir/types.js";
import { operandsOf } from "../../src/ir/walk.js";
import { ARITHMETIC, FLOATING, TO_FLOAT } from "./idioms/arithmetic.js";
import { BIT_COUNTS, BITS } from "./idioms/bits.js";
import type { Idiom } from "./idioms/idiom.js";
import { Instance, type Operands } from "./idioms/instantiate.js";
import { type Pattern, pattern } from "./idioms/pattern.js";
import { SELECTIONS } from "./idioms/selections.js";
import { TESTS } from "./idioms/tests.js";
import { vary } from "./idioms/vary.js";
import { probe } from "./observe.js";
import { elementInLoop, inMemory, someInteger } from "./places.js";
import type { Scope } from "./scope.js";
import { newScalar, within } from "./sources.js";
import { type Production, production } from "./swarm.js";
import { constant, integerType, scalarType } from "./types.js";

type Grower = Production<[scope: Scope, type: ScalarType, depth: number], Expression>;

export function expression(scope: Scope, type: ScalarType, depth: number): Expression {
  const grown = depth > 0 ? scope.swarm.grow(EXPRESSIONS, scope, type, depth - 1) : undefined;
  if (grown) scope.expressions.push(grown);
  return grown ?? operand(scope, type);
}

/** A variable or an element, mostly of the type, and mostly one that the program already uses. */
export function operand(scope: Scope, type: ScalarType, avoid: readonly Expression[] = []): Expression {
  const first = anyOperand(scope, type, avoid);
  const repeats = (node: Expression): boolean => avoid.some((other) => isSamePlace(node, other));
  if (!repeats(first)) return first;
  const second = anyOperand(scope, type, avoid);
  return repeats(second) ? scope.use(newScalar(scope, type), "read") : second;
}

function isSamePlace(a: Expression, b: Expression): boolean {
  if (a.kind !== b.kind || ("name" in a && a.name !== (b as typeof a).name)) return false;
  if (a.kind === "literal") return a.value === (b as typeof a).value;
  const others = operandsOf(b);
  return operandsOf(a).every((part, at) => at < others.length && isSamePlace(part, others[at]));
}

function anyOperand(scope: Scope, type: ScalarType, avoid: readonly Expression[]): Expression {
  const { random } = scope;
  const unused = (name: string): boolean => !avoid.some((node) => node.kind === "variable" && node.name === name);
  const walking = scope.loops[0]?.isRegular && random.chance(0.85) ? elementInLoop(scope, type, "read") : undefined;
  if (walking) return walking;
  const unread = [...scope.unread].filter((binding) => isScalar(binding.type) && unused(binding.name));
  if (unread.length > 0 && random.chance(0.5)) return scope.use(random.pick(unread), "read");
  const counter = scope.loops.length > 0 ? random.pick(scope.loops).counter : undefined;
  if (counter && random.chance(0.12)) return counter.value;
  const element = random.chance(0.8) ? elementInLoop(scope, type, "read") : undefined;
  const stored = element ?? (random.chance(0.45) ? inMemory(scope, type, "read") : undefined);
  if (stored) return stored;
  if (scope.expressions.length > 0 && random.chance(0.1)) return random.pick(scope.expressions);
  const anyType = random.chance(0.15);
  const known = scope
    .visible()
    .filter((binding) => (anyType ? isScalar(binding.type) : sameType(binding.type, type)) && unused(binding.name));
  const reuse = random.chance(known.length / (known.length + 0.7));
  return scope.use(reuse ? random.pick(known) : newScalar(scope, type), "read");
}

function twoOperands(scope: Scope, type: ScalarType): [Expression, Expression] {
  const first = operand(scope, type);
  return [first, operand(scope, type, [first])];
}

export function condition(scope: Scope, depth = 0): Expression {
  const { draft, random, swarm } = scope;
  const type = scalarType(draft);
  const tested = random.oneOf(
    [3, () => binary(random.pick(COMPARISONS), ...twoOperands(scope, type))],
    [2, () => binary(random.pick(COMPARISONS), operand(scope, type), constant(draft, type))],
    [2, () => probe(scope, expression(scope, type, depth))],
    [1, () => operand(scope, swarm.allows("bool") && random.chance(0.5) ? BOOL : type)],
    [1, () => binary("&", operand(scope, integerType(draft)), int(1 << random.pick([0, 0, 0, 1, 2, 7])))],
    [depth * 4, () => idiom(scope, TESTS, type, depth - 1) ?? someInteger(scope)],
    [depth, () => logical(random.pick(["&&", "||"]), condition(scope), condition(scope))],
  );
  const hinted = swarm.uses("hints") && random.chance(0.3);
  return hinted ? builtin("expect", [unary("!", unary("!", tested)), int(random.below(2))]) : tested;
}

/** A count or an offset from 0 to `most`, known to the optimiser or not. */
export function upTo(scope: Scope, most: number): Expression {
  return scope.random.oneOf(
    [3, () => int(most)],
    [1, () => int(scope.random.between(0, most))],
    [2, () => within(scope, [0, most], () => someInteger(scope))],
    [0.7, () => binary("!=", condition(scope), int(0))],
  );
}

/** A value that is 0 or 1. */
function truth(scope: Scope): Expression {
  const tested = condition(scope);
  const isMask = tested.kind === "binary" && tested.operator === "&";
  const isFlag = isMask ? constantValue(tested.right) === 1n : tested.kind === "binary" || isBool(tested.type);
  return isFlag ? tested : binary("!=", tested, int(0));
}

/** What the metavariables x, y, z, p, q, n and m stand for. */
export function operandsFor(scope: Scope, depth: number): Operands {
  const { random } = scope;
  const taken: Expression[] = [];
  return (name, type) => {
    if (name === "p" || name === "q") return truth(scope);
    if (name === "n" || name === "m") {
      const { bits } = random.chance(0.8) && type.bits >= 8 ? type : promoted(type);
      const countType = random.chance(0.6) ? INT : integerType(scope.draft);
      return within(scope, [0, bits - 1], () => operand(scope, integerType(scope.draft)), countType);
    }
    if (taken.length > 0 && random.chance(0.06)) return constant(scope.draft, type);
    const nested = depth > 0 && random.chance(taken.length === 0 ? 0.7 : 0.25);
    const found = nested ? expression(scope, type, depth) : operand(scope, type, taken);
    taken.push(found);
    const value = found.type.kind === type.kind && random.chance(0.35) ? found : convert(type, found);
    return nested && random.chance(0.6) ? scope.temporary("t", value.type, value) : value;
  };
}

export function pickIdiom(scope: Scope, family: readonly Idiom[], type: ScalarType): Idiom | undefined {
  for (let attempt = 0; attempt < 4; attempt++) {
    const candidate = scope.random.pick(family);
    const allowed = candidate.needs.every((feature) => scope.swarm.allows(feature));
    if (allowed && (type.kind === "int" || candidate.takesFloats)) return candidate;
  }
  return undefined;
}

function idiom(scope: Scope, family: readonly Idiom[], type: ScalarType, depth: number): Expression | undefined {
  const chosen = pickIdiom(scope, family, type);
  return chosen && new Instance(scope, type, operandsFor(scope, depth)).expression(vary(chosen.pattern, scope.random));
}

const from =
  (family: readonly Idiom[], kind?: ScalarType["kind"]): Grower["make"] =>
  (scope, type, depth) =>
    kind && type.kind !== kind ? undefined : idiom(scope, family, type, depth);

const operation: Grower["make"] = (scope, type, depth) => {
  const { draft, random } = scope;
  const left = expression(scope, type, depth);
  const right = random.oneOf(
    [2, () => constant(draft, type)],
    [3 / (depth + 1), () => operand(scope, type, [left])],
    [depth, () => expression(scope, type, random.between(1, depth))],
  );
  if (left.type.kind === "float" || right.type.kind === "float")
    return binary(random.pick(["+", "-", "*", "/"]), left, right);
  const operator = random.pick(["+", "+", "-", "-", "*", "*", "&", "&", "|", "^", "/", "%", "<<", ">>", ">>"] as const);
  if (operator === "<<" || operator === ">>") {
    const { bits } = promoted(left.type as ScalarType);
    const count = random.chance(0.7) ? int(random.below(bits)) : within(scope, [0, bits - 1], () => right);
    return binary(operator, left, count);
  }
  return binary(constantValue(right) === 0n ? "-" : operator, left, right);
};

const ALGEBRAS = [
  ["&", "|", "^"],
  ["&", "|", "^", "+", "-"],
  ["+", "-", "*"],
  ["+", "-", "&", "min", "max"],
  ["<", "<=", "==", "!=", "&", "|", "-"],
];

/** A small term over two operands and a constant. Most are identities of some algebra, listed as an idiom or not. */
const term: Grower["make"] = (scope, type) => {
  const { random } = scope;
  const operators = random.pick(ALGEBRAS);
  const grow = (depth: number): Pattern => {
    const plain =
      depth === 0
        ? pattern(random.pick(["x", "x", "x", "y", "y", "y", "z", "C", "1"]))
        : pattern(random.pick(operators), grow(depth - 1), grow(random.chance(0.6) ? depth - 1 : 0));
    return random.chance(0.2) ? pattern(random.pick(["~_", "~_", "-_"]), plain) : plain;
  };
  return type.kind === "int"
    ? new Instance(scope, type, operandsFor(scope, 0)).expression(grow(random.pick([2, 2, 2, 3])))
    : undefined;
};

const EXPRESSIONS: readonly Grower[] = [
  production("term", 2.5, [], term),
  production("selection", 5, [], from(SELECTIONS)),
  production("arithmetic", 4, [], from(ARITHMETIC)),
  production("bits", 4, [], from(BITS, "int")),
  production("bit-count", 1.2, ["builtins"], from(BIT_COUNTS, "int")),
  production("test", 3, [], from(TESTS)),
  production("floating", 20, ["floats"], from(FLOATING, "float")),
  production("to-float", 6, ["floats"], from(TO_FLOAT, "int")),
  production("operation", 5, [], operation),
  production("unary", 0.8, [], (scope, type, depth) => {
    const value = expression(scope, type, depth);
    return unary(scope.random.pick(value.type.kind === "int" ? ["-", "~", "!"] : ["-"]), value);
  }),
  production("conversion", 1, [], (scope, type, depth) =>
    convert(type, expression(scope, scope.random.pick(scope.swarm.integers), depth)),
  ),
  production("conditional", 1, [], (scope, type, depth) => {
    const arm = (): Expression =>
      scope.random.chance(0.3) ? constant(scope.draft, type) : expression(scope, type, depth);
    return conditional(condition(scope, depth), arm(), arm());
  }),
];
