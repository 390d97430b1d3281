/** Whole objects and runs of neighbouring scalars: what store merging, scalar replacement and SLP work on. */
import { range } from "../../src/base/lists.js";
import { binary, conditional, convert, index, int, member } from "../../src/ir/build.js";
import { store } from "../../src/ir/build-statement.js";
import { type Expression, recordOf } from "../../src/ir/nodes.js";
import { isRecord, isScalar, plain, type RecordType, type ScalarType } from "../../src/ir/types.js";
import { rewriteExpression } from "../../src/ir/walk.js";
import { condition, expression, operand, operandsFor, pickIdiom } from "./expressions.js";
import { ARITHMETIC } from "./idioms/arithmetic.js";
import { BITS } from "./idioms/bits.js";
import { Instance } from "./idioms/instantiate.js";
import { SELECTIONS } from "./idioms/selections.js";
import { vary } from "./idioms/vary.js";
import { observe } from "./observe.js";
import { arrayOfType, leafOf, objectOfType, walked } from "./places.js";
import type { Access, Scope } from "./scope.js";
import type { Emitter } from "./statements.js";
import { production } from "./swarm.js";
import { constant, initialiser, recordType, scalarType, typeOfWidth } from "./types.js";

function record(scope: Scope, type: RecordType, access: Access): Expression {
  const [inner, outer] = scope.loops.flatMap(({ counter }) => (counter && counter.range[1] < 20 ? [counter] : []));
  const moves = inner && scope.swarm.uses("arrays") && scope.random.chance(0.6);
  return moves
    ? walked(scope, type, access, inner, scope.random.chance(0.5) ? outer : undefined)
    : objectOfType(scope, type, access);
}

function recordValue(scope: Scope, type: RecordType): Expression {
  const { draft, random, swarm } = scope;
  const item = (scalar: ScalarType): Expression =>
    random.chance(0.6) ? constant(draft, scalar) : operand(scope, plain(scalar));
  return random.oneOf(
    [4, () => record(scope, type, "read")],
    [swarm.uses("compound-literals") ? 2 : 0, () => initialiser(draft, type, item)],
    [0.5, () => conditional(condition(scope), record(scope, type, "read"), record(scope, type, "read"))],
  );
}

/** Neighbouring elements of an array, which move on together in a loop. */
function lanes(scope: Scope, type: ScalarType, count: number, access: Access): Expression[] {
  const counter = scope.loops[0]?.counter;
  const moves = counter && counter.range[1] * count < 100;
  const offset = scope.random.pick([0, 0, 0, 1]);
  const array = arrayOfType(scope, type, (moves ? counter.range[1] + 1 : 1) * count + offset, access, 0.3);
  return range(count).map((lane) =>
    index(array, moves ? binary("+", binary("*", counter.value, int(count)), int(lane + offset)) : int(lane + offset)),
  );
}

function inSomeOrder<T>({ random }: Scope, items: readonly T[]): readonly T[] {
  return random.oneOf([5, () => items], [2, () => items.toReversed()], [1.5, () => random.shuffled(items)]);
}

function opposite(node: Expression): Expression {
  const adds = node.kind === "binary" && isScalar(node.left.type) && (node.operator === "+" || node.operator === "-");
  return adds ? binary(node.operator === "+" ? "-" : "+", node.left, node.right) : node;
}

/** A word, and how many narrower pieces make it up. */
function wordAndPieces({ draft, random }: Scope): [word: ScalarType, piece: ScalarType, count: number] {
  const word = typeOfWidth(draft, random.pick([16, 32, 32, 64]), false);
  const piece = typeOfWidth(draft, word.bits / random.pick([2, 4, 4, 8]), random.chance(0.2));
  return [word, piece, word.bits / piece.bits - Number(word.bits > 2 * piece.bits && random.chance(0.15))];
}

export const MEMORY: readonly Emitter[] = [
  production("copy", 6, ["structs"], (scope) => {
    const type = recordType(scope.draft);
    const value = recordValue(scope, type);
    if (scope.random.chance(0.3)) return scope.local("s", type, value) && true;
    const target = record(scope, type, "write");
    if (target.kind === "variable" && value.kind === "variable" && target.name === value.name) return undefined;
    scope.emit(store(target, value));
    if (type.kind === "union" || scope.random.chance(0.3)) observe(scope, leafOf(scope, target));
    return true;
  }),
  production("member-stores", 6, ["structs"], (scope) => {
    const { draft, random } = scope;
    const type = recordType(draft);
    const [target, source] = [
      record(scope, type, "write"),
      random.chance(0.3) ? record(scope, type, "read") : undefined,
    ];
    const constants = random.pick([0.3, 0.9, 1]);
    for (const part of inSomeOrder(scope, recordOf(draft, type).members)) {
      if (random.chance(0.2)) continue;
      const place = member(target, part);
      if (isRecord(part.type)) scope.emit(store(place, recordValue(scope, part.type)));
      else if (source && isScalar(part.type) && type.kind === "struct") scope.emit(store(place, member(source, part)));
      else {
        const leaf = leafOf(scope, place);
        const scalar = plain(leaf.type as ScalarType);
        scope.emit(
          store(
            leaf,
            random.chance(constants) ? constant(draft, scalar) : convert(scalar, expression(scope, scalar, 0)),
          ),
        );
      }
    }
    return true;
  }),
  production("lanes", 1.2, ["arrays"], (scope) => {
    const { draft, random } = scope;
    const type = scalarType(draft);
    const chosen = pickIdiom(scope, random.pick([ARITHMETIC, BITS, SELECTIONS]), type);
    if (!chosen) return undefined;
    const count = random.pick(scope.loops.length > 0 ? [2, 2, 3, 4] : [2, 4, 4, 8]);
    const [sources, others] = [new Map<Expression, readonly Expression[]>(), operandsFor(scope, 0)];
    const operands = (name: string, wanted: ScalarType): Expression => {
      if (!"xyz".includes(name) || (sources.size > 0 && random.chance(0.2))) return others(name, wanted);
      const all = inSomeOrder(scope, lanes(scope, wanted, count, "read"));
      sources.set(all[0], all);
      return all[0];
    };
    const first = new Instance(scope, type, operands).expression(vary(chosen.pattern, random));
    const alternates = random.chance(0.2);
    const values = range(count).map((lane) =>
      rewriteExpression(
        first,
        (node, original) => sources.get(original)?.[lane] ?? (alternates && lane % 2 ? opposite(node) : node),
      ),
    );
    if (random.chance(0.25)) {
      const operator = first.type.kind === "int" ? random.pick(["+", "+", "^", "&", "|"] as const) : "+";
      return observe(
        scope,
        values.reduce((total, value) => binary(operator, total, value)),
      );
    }
    const targets = lanes(scope, random.chance(0.75) ? type : scalarType(draft), count, "write");
    return scope.emit(...values.map((value, lane) => store(targets[lane], value)));
  }),
  production("split-word", 0.3, ["arrays"], (scope) => {
    const [word, piece, count] = wordAndPieces(scope);
    const value = scope.temporary("t", word, expression(scope, word, scope.random.below(2)));
    const stores = inSomeOrder(scope, lanes(scope, piece, count, "write")).map((target, at) =>
      store(
        target,
        scope.random.chance(0.08) ? constant(scope.draft, piece) : binary(">>", value, int(at * piece.bits)),
      ),
    );
    return scope.emit(...inSomeOrder(scope, stores));
  }),
  production("join-word", 0.3, ["arrays"], (scope) => {
    const [word, piece, count] = wordAndPieces(scope);
    const operator = scope.random.pick(["|", "|", "+", "^"] as const);
    const parts = inSomeOrder(scope, lanes(scope, piece, count, "read")).map((source, at) =>
      binary("<<", convert(word, source), int(at * piece.bits)),
    );
    return (
      scope.local(
        "v",
        word,
        parts.reduce((whole, part) => binary(operator, whole, part)),
      ) && true
    );
  }),
];
