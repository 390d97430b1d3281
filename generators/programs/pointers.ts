/** Pointers, the library functions that take them, and the builtins that write through them. */
import * as build from "../../src/ir/build.js";
import { binary, convert, dereference, index, int, variable } from "../../src/ir/build.js";
import { builtin, malloc } from "../../src/ir/build-builtin.js";
import { branch, perform, store } from "../../src/ir/build-statement.js";
import { COMPARISONS, type Expression } from "../../src/ir/nodes.js";
import { arrayOf, charType, type IntType, longType, pointerTo, type Type, UINT8 } from "../../src/ir/types.js";
import { condition, expression, operand } from "./expressions.js";
import { block, observe } from "./observe.js";
import { addressOf, leafOf, objectOfType, pointerInto, someInteger } from "./places.js";
import type { Scope } from "./scope.js";
import { within } from "./sources.js";
import type { Emitter } from "./statements.js";
import { production } from "./swarm.js";
import { constant, initialiser, recordType, scalarType, typeOfWidth, wordType } from "./types.js";

const WORDS = ["", "a", "abc", "kiwi", "a\0b", "12345678", "fifteen letters", "\xff\x80z"];

function elementType({ draft, random, swarm }: Scope): Type {
  return swarm.uses("structs") && random.chance(0.5) ? recordType(draft) : scalarType(draft);
}

function extentFor({ random, swarm }: Scope, choices: readonly number[]): number {
  return swarm.uses("arrays") ? random.pick(choices) : 1;
}

function upTo(scope: Scope, most: number): Expression {
  return scope.random.oneOf(
    [3, () => int(most)],
    [1, () => int(scope.random.between(0, most))],
    [2, () => within(scope, [0, most], () => someInteger(scope))],
    [0.7, () => binary("!=", condition(scope), int(0))],
  );
}

/** Stores through one pointer and loads through another, so that what the compiler believes of aliasing shows. */
function storeAndLoad(scope: Scope, written: Expression, read: Expression): true {
  const target = leafOf(scope, written);
  if (scope.random.chance(0.5)) observe(scope, leafOf(scope, read));
  scope.emit(store(target, operand(scope, scalarType(scope.draft))));
  return observe(scope, leafOf(scope, read));
}

export const POINTERS: readonly Emitter[] = [
  production("pointer", 4, ["pointers"], (scope) => {
    const { random } = scope;
    const [element, extent] = [elementType(scope), extentFor(scope, [1, 1, 1, 2, 4])];
    const initial = pointerInto(scope, element, extent);
    let pointer = variable(scope.local("p", pointerTo(element), initial, { extent }));
    if (random.chance(0.3))
      pointer = dereference(variable(scope.local("p", pointerTo(pointer.type), build.address(pointer))));
    if (random.chance(0.4)) scope.emit(branch(condition(scope), [store(pointer, pointerInto(scope, element, extent))]));
    return storeAndLoad(scope, dereference(pointer), objectOfType(scope, element, "read"));
  }),
  production("global-pointer", 1.5, ["pointers"], (scope) => {
    const { draft, random } = scope;
    const type = elementType(scope);
    const [first, second] = [0, 1].map(() => variable(draft.global({ name: draft.name("g"), type, isInput: true })));
    const initial = build.address(first);
    const pointer = variable(
      draft.global({ name: draft.name("p"), type: initial.type, initial, isStatic: random.chance(0.5) }),
    );
    if (random.chance(0.6)) scope.emit(branch(condition(scope), [store(pointer, build.address(second))]));
    return storeAndLoad(scope, dereference(pointer), random.pick([first, second]));
  }),
  production("pointer-comparison", 1, ["pointers", "arrays", "int64"], (scope) => {
    const { draft, random } = scope;
    const length = random.between(2, 9);
    const array = variable(draft.global({ name: draft.name("a"), type: arrayOf(wordType(draft), length) }));
    const [p, q] = [0, 1].map(() => build.address(index(array, upTo(scope, length - 1))));
    if (random.chance(0.6)) return observe(scope, binary(random.pick([...COMPARISONS, "-", "-"]), p, q));
    const [a, b] = [p, q].map((pointer) => convert(longType(draft.target, random.chance(0.3)), pointer));
    const bits = binary(random.pick(["|", "&", "^", "-"]), a, convert(a.type, b));
    return observe(scope, bits.operator === "-" ? bits : binary("&", bits, int(random.pick([0, 1, 3]))));
  }),
  production("pointer-walk", 3, ["pointers", "arrays", "loops"], (scope) => {
    const { draft, random } = scope;
    if (scope.loops.length > 0) return undefined;
    const [type, length] = [scalarType(draft), random.pick([3, 4, 8, 9, 16, 19, 35])];
    const [from, to] = [0, 1].map(() => scope.temporary("p", pointerTo(type), pointerInto(scope, type, length)));
    const end = scope.temporary("p", from.type, binary("+", from, upTo(scope, length)));
    const body = block(scope, (inner) => {
      inner.local("v", type, dereference(build.increment(from, "+")));
      inner.emit(store(dereference(build.increment(to, "+")), expression(inner, type, random.below(2))));
    });
    return scope.emit({ kind: "for", condition: binary(random.pick(["<", "!="]), from, end), body });
  }),
  production("bytes", 1.5, ["pointers"], (scope) => {
    const type = wordType(scope.draft);
    const whole = objectOfType(scope, type, "write");
    const bytes = convert(pointerTo(scope.random.chance(0.7) ? UINT8 : charType(scope.draft.target)), addressOf(whole));
    const byte = index(bytes, upTo(scope, Math.max(0, type.bits / 8 - 1)));
    return scope.random.chance(0.5) ? storeAndLoad(scope, byte, whole) : storeAndLoad(scope, whole, byte);
  }),
  production("memory-function", 5, ["pointers", "library"], (scope) => {
    const { draft, random } = scope;
    const name = random.pick(["memcpy", "memcpy", "memmove", "memset", "memset", "memcmp"] as const);
    const whole = name.startsWith("memc") && name !== "memcmp" ? elementType(scope) : wordType(draft);
    const extent = extentFor(scope, [1, 1, 2, 3, 4, 7, 8, 16, 17]);
    const inBytes = whole.kind === "int" && whole.bits > 8 && !whole.tag && random.chance(0.4);
    const region = (): Expression => convert(pointerTo(inBytes ? UINT8 : whole), pointerInto(scope, whole, extent));
    const first = scope.temporary("p", pointerTo(inBytes ? UINT8 : whole), region());
    const byte = (): Expression =>
      random.oneOf([2, () => int(0)], [1, () => constant(draft, UINT8)], [1, () => someInteger(scope)]);
    const count = upTo(scope, inBytes ? (extent * whole.bits) / 8 : extent);
    const call = builtin(name, [first, name === "memset" ? byte() : region(), count]);
    if (name === "memcmp") return observe(scope, binary(random.pick(COMPARISONS), call, int(0)));
    const some = (): Expression => leafOf(scope, index(first, int(random.below(extent))));
    if (random.chance(0.4)) scope.emit(store(some(), constant(draft, scalarType(draft))));
    scope.emit(perform(call));
    if (random.chance(0.3)) scope.emit(store(some(), someInteger(scope)));
    return observe(scope, some());
  }),
  production("string", 3, ["pointers", "arrays", "library", "strings"], (scope) => {
    const { draft, random } = scope;
    const word = random.pick(WORDS);
    const text = build.string(draft.target, word);
    if (random.chance(0.2)) return observe(scope, index(text, upTo(scope, word.length)));
    const type = arrayOf(charType(draft.target), word.length + random.between(1, 5));
    const buffer = build.address(index(scope.temporary("a", type, build.aggregate(type, [int(0)])), int(0)));
    scope.emit(perform(builtin("memcpy", [buffer, text, upTo(scope, word.length + 1)])));
    const changed = index(buffer, upTo(scope, Math.max(0, word.length - 1)));
    if (word && random.chance(0.6)) scope.emit(store(changed, random.chance(0.5) ? int(0) : someInteger(scope)));
    const measured = random.chance(0.8) ? buffer : text;
    return observe(scope, builtin("strlen", [binary("+", measured, upTo(scope, word.length))]));
  }),
  production("malloc", 5, ["pointers", "malloc"], (scope, fill) => {
    const { draft } = scope;
    if (scope.loops.length > 0) return undefined;
    const [element, extent] = [elementType(scope), extentFor(scope, [1, 1, 2, 4])];
    if (element.kind !== "int" && !scope.swarm.allows("compound-literals")) return undefined;
    const inner = scope.inner();
    const pointer = variable(inner.local("p", pointerTo(element), malloc(element, int(extent)), { extent }));
    for (let at = 0; at < extent; at++) inner.emit(store(index(pointer, int(at)), initialiser(draft, element)));
    const uses = block(inner, (using) => {
      fill(using, 2);
      observe(using, leafOf(using, dereference(pointer)));
    });
    return scope.emit({ kind: "block", body: [...inner.statements, ...uses, perform(builtin("free", [pointer]))] });
  }),
  production("overflow-builtin", 8, ["overflow-builtins"], (scope) => {
    const { draft, random, swarm } = scope;
    if (!swarm.allows("pointers")) return undefined;
    const word = (): IntType => {
      const { bits, signed } = wordType(draft);
      return typeOfWidth(draft, Math.min(64, bits), random.chance(0.75) === signed);
    };
    const argument = (type = word()): Expression =>
      random.chance(0.25) ? constant(draft, type) : convert(type, expression(scope, type, Number(random.chance(0.2))));
    const type = word();
    const result = random.chance(0.3) ? objectOfType(scope, type, "write") : variable(scope.local("v", type, int(0)));
    const operands = [random.chance(0.15) ? result : argument(), argument()];
    const name = random.pick(["add_overflow", "sub_overflow", "mul_overflow"] as const);
    const overflowed = builtin(name, [...operands, addressOf(result)]);
    return random.chance(0.5)
      ? observe(scope, build.promote(overflowed))
      : scope.emit(branch(overflowed, [store(result, argument(type))]));
  }),
];
