import { BIT_OPERATIONS } from "../../ir/arithmetic.js";
import { binary, conditional, convert, int, literal, logical } from "../../ir/build.js";
import { type Expression, type ExpressionKind, recordOf } from "../../ir/nodes.js";
import { type PointerType, type RecordType, sameType, UINT128, withSign } from "../../ir/types.js";
import { operandsOf, withOperands } from "../../ir/walk.js";
import { constantOf, OutOfReach, type Term } from "../terms.js";
import type { Machine } from "./machine.js";
import { isTerm, type Pointer, partsOf, pointerTo, type Stored, type Value } from "./objects.js";

/** What the code at one place in a function can see. */
export interface Frame {
  readonly machine: Machine;
  readonly variables: Map<string, Stored>;
  readonly outer?: Frame;
  readonly call: (name: string, args: readonly Value[]) => Value;
}

const EXACT_OPERATORS = { add_overflow: "+", sub_overflow: "-", mul_overflow: "*" } as const;

export function evaluate(node: Expression, frame: Frame): Value {
  return (EVALUATORS[node.kind] as (node: Expression, frame: Frame) => Value)(node, frame);
}

/** The value as a condition. */
export function test(node: Expression, frame: Frame): Term {
  const value = evaluate(node, frame);
  return isTerm(value) ? value : frame.machine.terms.of(int(value === null ? 0 : 1));
}

function termOf(node: Expression, frame: Frame): Term {
  if (node.type.kind !== "int") throw new OutOfReach(`arithmetic on a ${node.type.kind}`);
  return evaluate(node, frame) as Term;
}

function arithmetic(node: Expression, frame: Frame): Term {
  const operands = operandsOf(node).map((operand) => termOf(operand, frame));
  return frame.machine.compute(withOperands(node, operands));
}

const read = (node: Expression, frame: Frame): Value => frame.machine.load(objectOf(node, frame));

const EVALUATORS: { [Kind in ExpressionKind]: (node: Expression<Kind>, frame: Frame) => Value } = {
  literal: (node, { machine }) => (node.type.kind === "pointer" ? null : machine.terms.of(node)),
  string: () => {
    throw new OutOfReach("a string");
  },
  function: ({ name }) => name,
  variable: read,
  index: (node, frame) => (frame.machine.folds && isTable(node) ? lookedUp(node, frame) : read(node, frame)),
  member: read,
  dereference: read,
  address: ({ operand }, frame) => placeOf(operand, frame),
  unary: (node, frame) =>
    node.operator === "!" ? frame.machine.terms.not(test(node.operand, frame)) : arithmetic(node, frame),
  binary: (node, frame) =>
    node.left.type.kind === "pointer" ? pointerOperation(node, frame) : arithmetic(node, frame),
  convert: (node, frame) => {
    const [from, to] = [node.operand.type, node.type];
    if (to.kind === "void") return void evaluate(node.operand, frame);
    const changesConst = from.kind === "pointer" && to.kind === "pointer" && sameType(from.to, to.to);
    return changesConst ? evaluate(node.operand, frame) : arithmetic(node, frame);
  },
  logical: (node, frame) => {
    const { machine } = frame;
    const answer = (value: boolean) => (): Term => machine.terms.of(int(value ? 1 : 0));
    const right = (): Term => machine.branch(test(node.right, frame), node.right, answer(true), answer(false));
    const [yes, no] = node.operator === "&&" ? [right, answer(false)] : [answer(true), right];
    return machine.branch(test(node.left, frame), node.left, yes, no);
  },
  comma: ({ left, right }, frame) => {
    evaluate(left, frame);
    return evaluate(right, frame);
  },
  conditional: ({ condition, consequent, alternative }, frame) =>
    frame.machine.branch(
      test(condition, frame),
      condition,
      () => evaluate(consequent, frame),
      () => evaluate(alternative, frame),
    ),
  assign: ({ type, target, value, operator, fixity }, frame) => {
    const { machine } = frame;
    let stored = evaluate(value, frame);
    const object = objectOf(target, frame);
    const old = operator && machine.load(object);
    if (operator && isTerm(old)) {
      const { left, right } = binary(operator, old, stored as Term);
      const result = machine.compute(binary(operator, machine.terms.of(left), machine.terms.of(right)));
      stored = machine.terms.of(convert(type, result));
    } else if (operator) stored = moved(old, stored as Term, operator, machine);
    machine.store(object, stored);
    return fixity === "postfix" ? old : stored;
  },
  call: ({ callee, args }, frame) => {
    const [name, ...values] = [callee, ...args].map((operand) => evaluate(operand, frame));
    return typeof name === "string" ? frame.call(name, values) : frame.machine.fail("null pointer");
  },
  builtin: (node, frame) => {
    const { name, args } = node;
    if (name in BIT_OPERATIONS) return arithmetic(node, frame);
    if (name in EXACT_OPERATORS) return overflowCheck(node, frame);
    if (name === "expect") return evaluate(args[0], frame);
    if (name === "unreachable") return frame.machine.fail("unreachable code reached");
    throw new OutOfReach(`a call of ${name}`);
  },
  aggregate: ({ type, items }, frame) => {
    if (type.kind !== "array" && type.kind !== "struct") throw new OutOfReach(`a ${type.kind}`);
    const zeros = frame.machine.zero(type) as Value[];
    return zeros.map((zero, at) => (at < items.length ? evaluate(items[at], frame) : zero));
  },
};

const isTable = ({ type, base }: Expression<"index">): boolean => type.kind === "int" && base.type.kind === "array";

/** An element of an array as one formula, a tree of `?:` on the index, in place of a path for each index. */
function lookedUp({ type, base, index }: Expression<"index">, frame: Frame): Value {
  const { machine } = frame;
  const array = partsOf(objectOf(base, frame), base.type);
  const at = termOf(index, frame);
  const elements = at.kind === "literal" ? [undefined] : (machine.load(array) as Value[]);
  if (!elements.every(isTerm))
    return machine.load(pointee(moved({ kind: "pointer", array, at: 0 }, at, "+", machine), machine));
  const below = (bound: number): Expression => binary("<", convert(withSign(at.type, false), at), int(bound));
  machine.require(below(array.length), "out of bounds");
  const among = (from: number, to: number): Term => {
    if (to - from === 1) return elements[from];
    const middle = (from + to) >> 1;
    return machine.terms.of(convert(type, conditional(below(middle), among(from, middle), among(middle, to))));
  };
  return among(0, array.length);
}

function overflowCheck({ name, type, args }: Expression<"builtin">, frame: Frame): Term {
  const { machine } = frame;
  const [a, b] = args.slice(0, 2).map((arg) => convert(UINT128, termOf(arg, frame)));
  const exact = binary(EXACT_OPERATORS[name as keyof typeof EXACT_OPERATORS], a, b);
  const result = machine.terms.of(convert((args[2].type as PointerType).to, exact));
  machine.store(pointee(evaluate(args[2], frame), machine), result);
  return machine.terms.of(convert(type, binary("!=", result, exact)));
}

function pointerOperation({ type, operator, left, right }: Expression<"binary">, frame: Frame): Value {
  const { machine } = frame;
  const [a, b] = [evaluate(left, frame), evaluate(right, frame)];
  if (isTerm(b)) return moved(a, b, operator, machine);
  const [p, q] = [a, b] as (Pointer | null)[];
  if (p?.array && q?.array && p.array[0] === q.array[0]) {
    return machine.terms.of(convert(type, binary(operator, int(p.at), int(q.at))));
  }
  if (operator !== "==" && operator !== "!=") return machine.fail("unrelated pointers");
  return machine.terms.of(int((a === b) === (operator === "==") ? 1 : 0));
}

/** An offset that depends on the input is found by bisection, so that each of its values is a path. */
function moved(pointer: Value, offset: Term, operator: string, machine: Machine): Pointer {
  if (pointer === null) return machine.fail("null pointer");
  const { array, at } = pointer as Pointer;
  let [low, high] = operator === "+" ? [-at, array.length - at] : [at - array.length, at];
  if (!offset.type.signed) low = 0;
  const compared = (relation: "<=" | ">=", bound: number): Term =>
    machine.terms.of(binary(relation, offset, literal(offset.type, bound)));
  const constant = constantOf(offset);
  if (constant === undefined)
    machine.require(logical("&&", compared(">=", low), compared("<=", high)), "out of bounds");
  else if (constant < low || constant > high) machine.fail("out of bounds");
  else low = high = Number(constant);
  while (low < high) {
    const middle = (low + high) >> 1;
    if (machine.decide(compared("<=", middle))) high = middle;
    else low = middle + 1;
  }
  return { kind: "pointer", array, at: operator === "+" ? at + low : at - low };
}

function pointee(pointer: Value, machine: Machine): Stored {
  if (pointer === null) return machine.fail("null pointer");
  const { array, at } = pointer as Pointer;
  return array[at] ?? machine.fail("out of bounds");
}

function objectOf(node: Expression, frame: Frame): Stored {
  return pointee(placeOf(node, frame), frame.machine);
}

function placeOf(node: Expression, frame: Frame): Value {
  const { machine } = frame;
  switch (node.kind) {
    case "variable":
      return pointerTo(lookUp(node.name, frame));
    case "dereference":
      return evaluate(node.operand, frame);
    case "member": {
      const { members } = recordOf(machine.program, node.base.type as RecordType);
      const parts = partsOf(objectOf(node.base, frame), node.base.type);
      return pointerTo(parts[members.findIndex(({ name }) => name === node.name)]);
    }
    case "index": {
      const { base } = node;
      const start: Value =
        base.type.kind === "pointer"
          ? evaluate(base, frame)
          : { kind: "pointer", array: partsOf(objectOf(base, frame), base.type), at: 0 };
      return moved(start, termOf(node.index, frame), "+", machine);
    }
    default: {
      const temporary = machine.allocate(node.type);
      machine.store(temporary, evaluate(node, frame));
      return pointerTo(temporary);
    }
  }
}

function lookUp(name: string, frame: Frame): Stored {
  return frame.variables.get(name) ?? lookUp(name, frame.outer as Frame);
}
