/** What the strands of a construct do. An effect adds its clauses once, and then writes into each body. */

import { range } from "../../../src/base/lists.js";
import { aggregate, binary, convert, index, int, literal, variable } from "../../../src/ir/build.js";
import { branch, store } from "../../../src/ir/build-statement.js";
import type { Expression, Statement, Variable } from "../../../src/ir/nodes.js";
import type { Reducer } from "../../../src/ir/parallel/directives.js";
import { extentsOf } from "../../../src/ir/parallel/distribution.js";
import { arrayOf, BOOL, INT, type ScalarType, UINT, UINT8 } from "../../../src/ir/types.js";
import { arrayWith, directed, elementAt, type Leaf, positionOf, type Scope } from "../scope.js";
import type { Production } from "../sketch.js";
import { below, combined, inType, type Range, rangeIn, type Term, termOf } from "../terms.js";
import { locatingUpdate, reducersOf, startOf, startOfExtreme, updateIn } from "../updates.js";
import { type Draft, OPENMP_5 } from "./construct.js";

export type Effect = (body: Scope) => unknown;
export type EffectProduction = Production<[draft: Draft], Effect>;

const SMALL: Range = { low: 0, high: 60 };

/** Any element of an array that nothing writes meanwhile. */
function anyElement(array: Variable, values: Range): Leaf {
  return (scope) => {
    const { random } = scope.sketch;
    const subscripts = extentsOf(array.type).map((length) =>
      scope.coordinates.length > 0
        ? below(positionOf(random.pick(scope.coordinates)), length)
        : int(random.below(length)),
    );
    return termOf(elementAt(array, subscripts), values);
  };
}

/** Stores a value in the iteration's own element of a new output. */
export function map(draft: Draft, body: Scope, term: Term = body.term()): void {
  const { sketch } = body;
  const type = sketch.scalarType();
  const { value, low, high } = inType(sketch.random, type, term);
  const { array, place } = body.cell(type);
  const assignment = store(place, value);
  body.emit(sketch.random.chance(0.15) ? branch(body.test(), [assignment]) : assignment);
  draft.produced.push(anyElement(array, { low: Math.min(low, 0), high: Math.max(high, 0) }));
}

/** Counts the runs of each iteration, so that one that runs twice is seen. */
export function visit(body: Scope): void {
  body.emit(store(body.cell(body.sketch.random.pick([UINT8, UINT])).place, int(1), "+"));
}

/** A new input with an element for each iteration and a margin, read at a few offsets. */
function stencil(body: Scope): Term {
  const { sketch } = body;
  const { random } = sketch;
  const margin = random.pick([0, 0, 1, 2]);
  const coordinates = body.coordinates.slice(-2);
  const extents = coordinates.map(({ extent }) => extent + margin);
  const array = sketch.global("a", arrayWith(sketch.scalarType(), extents), {}, () => BigInt(random.below(SMALL.high)));
  const point = (): Term => {
    const subscripts = coordinates.map(({ position }) => {
      const offset = random.below(margin + 1);
      return offset === 0 ? position : binary("+", position, int(offset));
    });
    return termOf(elementAt(array, subscripts), SMALL);
  };
  body.leaves.push(point);
  return range(margin).reduce((total) => combined(random.pick(["+", "-"]), total, point()), point());
}

function reducible(draft: Draft): [ScalarType, Reducer] {
  const { sketch } = draft.host.scope;
  const { random } = sketch;
  if (random.chance(0.1)) return [sketch.has("bool") && random.chance(0.5) ? BOOL : INT, random.pick(["&&", "||"])];
  const type = sketch.scalarType();
  return [type, random.pick(reducersOf(type))];
}

/** A scalar, or an element of an array chosen by the data. */
function targetOf(draft: Draft, type: ScalarType, operator: Reducer, isArray: boolean) {
  const { host } = draft;
  const { sketch } = host.scope;
  const { random } = sketch;
  const start = (): bigint => startOf(random, operator);
  if (!isArray || host.scope.count > 1) {
    const scalar = host.result(type, start);
    return { name: scalar.name, place: (): Expression => variable(scalar) };
  }
  const length = random.between(2, 9);
  const from = random.chance(0.4) ? random.below(length) : 0;
  const used = from > 0 || random.chance(0.3) ? random.between(1, length - from) : length;
  const array = sketch.global("r", arrayOf(type, length), { isOutput: true }, start);
  const place = (body: Scope): Expression => {
    const bin = below(body.term(1), used);
    return index(variable(array), from === 0 ? bin : binary("+", bin, int(from)));
  };
  return { name: array.name, place, ...((used < length || random.chance(0.3)) && { section: [from, used] as const }) };
}

function reduction(draft: Draft, isArray: boolean): Effect | undefined {
  const { sketch } = draft.host.scope;
  if (!draft.takes("reduction") || (draft.construct.includes("task") && !sketch.allows(OPENMP_5))) return undefined;
  const [type, operator] = reducible(draft);
  const { place, ...named } = targetOf(draft, type, operator, isArray);
  draft.add({ kind: "reduction", operator, ...named });
  return (body) => body.emit(sometimes(body, updateIn(body, place(body), operator)));
}

function sometimes(body: Scope, statement: Statement): Statement {
  return body.sketch.random.chance(0.2) ? branch(body.test(), [statement]) : statement;
}

/** Wraps an effect that puts a construct into the body. */
export function nesting(make: EffectProduction["make"]): EffectProduction["make"] {
  return (draft) => {
    const effect = draft.isLeaf ? undefined : make(draft);
    draft.holdsConstructs ||= effect !== undefined;
    return effect;
  };
}

function lockOf({ host }: Draft) {
  return host.scope.sketch.random.chance(0.4) ? [{ kind: "lock", label: "guard" } as const] : [];
}

export const EFFECTS: readonly EffectProduction[] = [
  { name: "map", weight: 4, make: (draft) => (body) => map(draft, body) },
  { name: "stencil", weight: 3, make: (draft) => (body) => map(draft, body, stencil(body)) },
  { name: "reduction", weight: 6, make: (draft) => reduction(draft, false) },
  { name: "array-reduction", weight: 2, make: (draft) => reduction(draft, true) },
  {
    name: "private",
    weight: 2,
    make: (draft) => {
      const { scope } = draft.host;
      const { random } = scope.sketch;
      const type = scope.sketch.scalarType();
      const length = random.pick([0, 0, 0, 2, 3]);
      const temporary = scope.local("t", length > 0 ? arrayOf(type, length) : type);
      const places = length > 0 ? range(length).map((at) => elementAt(temporary, [int(at)])) : [variable(temporary)];
      draft.add({ kind: "private", name: temporary.name });
      return (body) => {
        const terms = places.map((place) => {
          const term = body.value(type);
          body.emit(store(place, term.value));
          return termOf(place, term);
        });
        body.leaves.push(() => random.pick(terms));
        map(draft, body, combined("+", random.pick(terms), body.leaf()));
      };
    },
  },
  {
    name: "firstprivate",
    weight: 2,
    make: (draft) => {
      if (!draft.takes("firstprivate")) return undefined;
      const { scope } = draft.host;
      const { random } = scope.sketch;
      const type = scope.sketch.scalarType();
      const items = range(random.pick([1, 1, 1, 3, 17])).map((at) =>
        at < 2 ? convert(type, binary("&", scope.hidden().value, int(31))) : literal(type, random.below(SMALL.high)),
      );
      const whole = arrayOf(type, items.length);
      const copied =
        items.length > 1 ? scope.local("t", whole, aggregate(whole, items)) : scope.local("t", type, items[0]);
      draft.add({ kind: "firstprivate", name: copied.name });
      return (body) => map(draft, body, combined("+", anyElement(copied, SMALL)(body), body.leaf()));
    },
  },
  {
    name: "lastprivate",
    weight: 2,
    make: (draft) => {
      if (!draft.takes("lastprivate")) return undefined;
      const type = draft.host.scope.sketch.scalarType();
      const last = draft.host.result(type, () => 7n);
      draft.add({ kind: "lastprivate", name: last.name });
      draft.isStraight = true;
      return (body) => body.emit(store(variable(last), body.value(type).value));
    },
  },
  {
    name: "conditional",
    weight: 1,
    make: (draft) => {
      const { sketch } = draft.host.scope;
      if (!draft.takes("conditional") || draft.holdsConstructs || !sketch.allows(OPENMP_5)) return undefined;
      const type = sketch.scalarType();
      const last = draft.host.result(type, () => 7n);
      draft.add({ kind: "conditional", name: last.name });
      draft.isLeaf = true;
      return (body) => body.emit(branch(body.test(), [store(variable(last), body.value(type).value)]));
    },
  },
  {
    name: "linear",
    weight: 1.5,
    make: (draft) => {
      if (!draft.takes("linear") || draft.holdsConstructs) return undefined;
      const { random, integers } = draft.host.scope.sketch;
      const type = random.pick(integers.filter(({ rank }) => rank >= INT.rank));
      const step = random.pick([1, 1, 2, 3, 7, ...(type.signed ? [-1, -4] : [])]);
      const linear = draft.host.result(type, () => BigInt(random.below(20)));
      draft.add({ kind: "linear", name: linear.name, step });
      draft.isLeaf = draft.isStraight = true;
      return (body) => {
        const reach = 20 + 7 * body.count;
        map(draft, body, termOf(variable(linear), rangeIn(type, { low: type.signed ? -reach : 0, high: reach })));
        body.emit(store(variable(linear), int(Math.abs(step)), step > 0 ? "+" : "-"));
      };
    },
  },
  {
    name: "atomic",
    weight: 2,
    make: nesting((draft) => {
      const { sketch } = draft.host.scope;
      const { random } = sketch;
      const type = sketch.scalarType();
      const operator = random.pick(reducersOf(type).filter((one) => one !== "min" && one !== "max"));
      const { place } = targetOf(draft, type, operator, random.chance(0.4));
      const clauses = random.chance(0.2) ? [{ kind: "seq_cst" } as const] : [];
      return (body) =>
        body.emit(sometimes(body, directed("omp atomic", [updateIn(body, place(body), operator)], ...clauses)));
    }),
  },
  {
    name: "critical",
    weight: 1,
    make: nesting((draft) => {
      const [type, operator] = reducible(draft);
      const { place } = targetOf(draft, type, operator, draft.host.scope.sketch.random.chance(0.3));
      const lock = lockOf(draft);
      return (body) => body.emit(directed("omp critical", [updateIn(body, place(body), operator)], ...lock));
    }),
  },
  {
    name: "location",
    weight: 0.7,
    make: nesting((draft) => {
      const { host, construct } = draft;
      if (construct.endsWith("sections")) return undefined;
      const { random } = host.scope.sketch;
      const operator = random.pick(["min", "max"] as const);
      const best = variable(host.result(INT, () => startOfExtreme(random, operator)));
      const where = variable(host.result(INT, () => -1n));
      return (body) =>
        body.emit(directed("omp critical", [locatingUpdate(body, operator, best, where)], ...lockOf(draft)));
    }),
  },
  {
    name: "ordered",
    weight: 1.2,
    make: nesting((draft) => {
      if (!draft.takes("ordered") || draft.has("ordered")) return undefined;
      const hash = variable(draft.host.result(UINT, () => 1n));
      draft.add({ kind: "ordered" });
      return (body) => {
        const mixed = binary("+", binary("*", hash, int(31)), convert(UINT, body.term().value));
        body.emit(sometimes(body, directed("omp ordered", [store(hash, mixed)])));
      };
    }),
  },
];
