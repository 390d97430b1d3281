/** The parallel loops of a DVMH program: maps, stencils, sweeps with carried dependences, and reductions. */
import { range } from "../../../src/base/lists.js";
import { convert, index, literal, variable } from "../../../src/ir/build.js";
import { branch, store } from "../../../src/ir/build-statement.js";
import type { Statement, Variable } from "../../../src/ir/nodes.js";
import type { Clause, Width } from "../../../src/ir/parallel/directives.js";
import { arrayOf, INT, longType, type ScalarType } from "../../../src/ir/types.js";
import { headerFor, nestAround, placed, plainHeader } from "../headers.js";
import type { Scope } from "../scope.js";
import type { Production } from "../sketch.js";
import { below, bounded, combined, constant, inType, type Term, termOf } from "../terms.js";
import { locatingUpdate, reducersOf, startOf, startOfExtreme, updateIn } from "../updates.js";
import { type Domain, elementOf, type Field, LARGEST_VALUE, type Nest, subscriptsOf } from "./fields.js";

/** The function's outermost block, which declares what loops share, and the statements that it ends with. */
export interface Stage {
  readonly domain: Domain;
  readonly top: Scope;
  readonly ending: Statement[];
}

/** A loop under construction. */
class Loop {
  readonly clauses: Clause[] = [];
  readonly body: Scope;
  /** It stands in a sequential loop. */
  readonly isRepeated: boolean;

  constructor(
    readonly stage: Stage,
    outside: Scope,
    readonly nest: Nest,
  ) {
    this.body = outside.inner(nest);
    this.isRepeated = outside.count > 1;
  }

  read(field: Field, offsets?: readonly number[]): Term {
    return termOf(elementOf(field, this.nest, offsets), field.values);
  }

  write(field: Field, term: Term): void {
    const { value } = inType(this.body.sketch.random, field.type, bounded(term, LARGEST_VALUE));
    this.body.emit(store(elementOf(field, this.nest), value));
  }

  /** Maps it on a field. An unmapped loop is tied to the field where it must be, and sometimes where it need not. */
  finish(field: Field): Statement {
    const { nest, clauses, body } = this;
    const kind = this.stage.domain.isDistributed ? "on" : "tie";
    const isMapped =
      kind === "on" || clauses.some((clause) => clause.kind === "across") || body.sketch.random.chance(0.5);
    if (isMapped) clauses.unshift({ kind, name: field.array.name, subscripts: subscriptsOf(field, nest) });
    if (nest.length > 1) clauses.unshift({ kind: "collapse", count: nest.length });
    return nestAround(nest, body.statements, { construct: "dvm parallel", clauses });
  }
}

/** Leaves out `margin` points at each end of each axis. */
function drawNest({ domain, top }: Stage, margin: number, isDense = false): Nest {
  const { sketch } = top;
  const { random } = sketch;
  const axes = range(domain.extents.length);
  return (random.chance(0.15) ? random.shuffled(axes) : axes).map((axis) => {
    const type = random.chance(0.6) ? INT : random.pick(sketch.integers);
    const size = isDense ? 1 : random.pick([1, 1, 1, 1, 2, 3]);
    const own = Math.min(margin, (domain.extents[axis] - 1) >> 1);
    const shift = domain.isDistributed ? random.pick([0, 0, 0, 0, 4, type.signed ? -5 : 1]) : 0;
    // An unsigned index cannot step down past zero.
    const isUpward = random.chance(type.signed ? 0.7 : 0.97) || (!type.signed && own + shift < size);
    const extent = Math.ceil((domain.extents[axis] - 2 * own) / size);
    const span = { type, lowest: BigInt(own + shift), size: BigInt(size), extent, isUpward };
    const header = headerFor(sketch, span, { mayShrink: "some", isStepConstant: isDense });
    return { ...placed(header, top, 0.15), axis, shift };
  });
}

/** A loop over every element of a field, its borders included. */
function wholeLoop(stage: Stage, field: Field): [Loop, Field] {
  const nest = field.extents.map((extent, axis) => ({ ...plainHeader(stage.top.sketch, extent), axis, shift: 0 }));
  return [
    new Loop(stage, stage.top, nest),
    { ...field, axes: nest.map(({ axis }) => ({ axis, scale: 1, offset: 0 })) },
  ];
}

export function initialisation(stage: Stage, field: Field, seed: Term): Statement {
  const [loop, whole] = wholeLoop(stage, field);
  const factor = constant(stage.top.sketch.random.pick([3, 7, 29, 37]));
  loop.write(whole, combined("+", combined("*", loop.body.serial, factor), seed));
  return loop.finish(whole);
}

/** A sum of the elements, each with a weight of its own. */
export function checksum(stage: Stage, field: Field): Statement {
  const [loop, whole] = wholeLoop(stage, field);
  const total = result(stage, INT, () => 0n);
  const weight = combined("+", bounded(loop.body.serial, 250), constant(1));
  const weighted = combined("*", bounded(loop.read(whole), LARGEST_VALUE), weight);
  loop.clauses.push({ kind: "reduction", operator: "+", name: total.name });
  loop.body.emit(store(variable(total), convert(INT, weighted.value), "+"));
  return loop.finish(whole);
}

function result({ top, ending }: Stage, type: ScalarType, start: () => bigint): Variable {
  const { sketch } = top;
  if (sketch.random.chance(0.4)) return sketch.global("r", type, { isOutput: true }, start);
  const local = top.local("r", type, literal(type, start()));
  ending.push(top.observation(variable(local)));
  return local;
}

function reduce(loop: Loop, source: Field): void {
  const { stage, body, clauses } = loop;
  const { sketch } = body;
  const { random } = sketch;
  const type = random.pick<ScalarType>([INT, INT, longType(sketch.recipe.target), ...sketch.floats]);
  const operator = random.pick(reducersOf(type));
  body.leaves.push(() => loop.read(source));
  if ((operator === "min" || operator === "max") && !loop.isRepeated && random.chance(0.5)) {
    const [best, where] = [result(stage, type, () => startOfExtreme(random, operator)), result(stage, INT, () => -1n)];
    clauses.push({ kind: "reduction", operator, name: best.name, location: { name: where.name } });
    body.emit(locatingUpdate(body, operator, variable(best), variable(where)));
    return;
  }
  const start = (): bigint => startOf(random, operator);
  const length = random.pick([0, 0, 0, 0, 2, 5]);
  const reduced =
    length > 0 ? sketch.global("r", arrayOf(type, length), { isOutput: true }, start) : result(stage, type, start);
  const target = length > 0 ? index(variable(reduced), below(body.term(1), length)) : variable(reduced);
  clauses.push({ kind: "reduction", operator, name: reduced.name });
  body.emit(updateIn(body, target, operator));
}

/** Sometimes passes a value through a private variable. */
function throughPrivate({ stage, body, clauses }: Loop, term: Term): Term {
  const { random } = body.sketch;
  if (random.chance(0.7)) return term;
  const small = bounded(term, LARGEST_VALUE);
  const isArray = random.chance(0.25);
  const temporary = stage.top.local("t", isArray ? arrayOf(INT, 2) : INT);
  const place = isArray ? index(variable(temporary), literal(INT, 1)) : variable(temporary);
  clauses.push({ kind: "private", name: temporary.name });
  body.emit(store(place, small.value));
  return termOf(place, small);
}

/** Up to three offsets within the widths. Each moves along one axis, unless corners are allowed. */
function offsetsWithin({ sketch: { random } }: Scope, widths: readonly Width[], mayTurn: boolean): number[][] {
  return range(random.between(1, 3)).map(() => {
    const moving = random.below(widths.length);
    return widths.map(([low, high], axis) =>
      mayTurn || axis === moving ? random.pick([-low, high, random.between(-low, high)]) : 0,
    );
  });
}

/** The least widths that hold the offsets. */
function widthsOf(offsets: readonly number[][]): Width[] {
  return offsets[0].map((_, axis) => {
    const along = offsets.map((offset) => offset[axis]);
    return [Math.max(0, -Math.min(...along)), Math.max(0, ...along)];
  });
}

/** A shadow edge, cut to what a short axis has room for. */
function reachOf({ extents }: Domain, { shadow, axes }: Field): Width[] {
  return shadow.map(([low, high], at) => {
    const room = (extents[axes[at].axis] - 1) >> 1;
    return [Math.min(low, room), Math.min(high, room)];
  });
}

function weightedSum(loop: Loop, field: Field, offsets: readonly number[][]): Term {
  const terms = offsets.map((offset, at) => combined("*", loop.read(field, offset), constant(2 * at + 1)));
  return terms.reduce((total, term) => combined("+", total, term), loop.body.term(0));
}

/** Sometimes adds a reduction of the first field, and maps the loop on one of them. */
function finishing(loop: Loop, fields: readonly Field[]): Statement {
  const { random } = loop.body.sketch;
  if (random.chance(0.25)) reduce(loop, fields[0]);
  return loop.finish(random.pick(fields));
}

export const LOOPS: readonly Production<[stage: Stage, outside: Scope], Statement>[] = [
  {
    name: "map",
    weight: 2,
    make: (stage, outside) => {
      const { random } = outside.sketch;
      const [to, from] = random.shuffled(stage.domain.fields);
      const loop = new Loop(stage, outside, drawNest(stage, random.below(2)));
      loop.body.leaves.push(() => loop.read(random.pick([to, from])));
      if (random.chance(0.15)) loop.body.emit(branch(loop.body.test(), [{ kind: "continue" }]));
      loop.write(to, throughPrivate(loop, combined("+", loop.read(to), loop.body.term())));
      return finishing(loop, [to, from]);
    },
  },
  {
    name: "stencil",
    weight: 3,
    make: (stage, outside) => {
      const { random } = outside.sketch;
      const [to, from] = random.shuffled(stage.domain.fields);
      const corner = from.axes.length > 1 && random.chance(0.4);
      const offsets = offsetsWithin(outside, reachOf(stage.domain, from), corner);
      const widths = widthsOf(offsets);
      const loop = new Loop(stage, outside, drawNest(stage, Math.max(...widths.flat())));
      if (stage.domain.isDistributed) {
        const given = { ...(random.chance(0.5) && { widths }), ...(corner && { corner }) };
        loop.clauses.push({ kind: "shadow_renew", name: from.array.name, ...given });
      }
      loop.write(to, throughPrivate(loop, weightedSum(loop, from, offsets)));
      return finishing(loop, [to, from]);
    },
  },
  {
    name: "across",
    weight: 2.5,
    make: (stage, outside) => {
      const { random } = outside.sketch;
      const field = random.pick(stage.domain.fields.filter(({ axes }) => axes.every(({ scale }) => scale === 1)));
      const reach = reachOf(stage.domain, field);
      const offsets = offsetsWithin(outside, reach, false);
      const widths = random.chance(0.7) ? widthsOf(offsets) : reach;
      const loop = new Loop(stage, outside, drawNest(stage, Math.max(...widths.flat()), true));
      loop.clauses.push({ kind: "across", name: field.array.name, widths });
      loop.write(field, throughPrivate(loop, weightedSum(loop, field, offsets)));
      return finishing(loop, [field]);
    },
  },
  {
    name: "reduction",
    weight: 3,
    make: (stage, outside) => {
      const { random } = outside.sketch;
      const field = random.pick(stage.domain.fields);
      const loop = new Loop(stage, outside, drawNest(stage, random.below(2)));
      for (const _ of range(random.between(1, 3))) reduce(loop, field);
      return loop.finish(field);
    },
  },
];
