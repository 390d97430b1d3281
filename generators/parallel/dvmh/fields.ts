/** The arrays of a DVMH program. All cover one domain, and their elements for one point of it lie on one process. */
import { range } from "../../../src/base/lists.js";
import { binary, int, variable } from "../../../src/ir/build.js";
import { declare } from "../../../src/ir/build-statement.js";
import type { Expression, Variable } from "../../../src/ir/nodes.js";
import type { Clause, Directive, Subscript, Width } from "../../../src/ir/parallel/directives.js";
import type { ScalarType } from "../../../src/ir/types.js";
import type { Header } from "../headers.js";
import { arrayWith, elementAt, type Scope } from "../scope.js";
import { type Range, rangeIn } from "../terms.js";

/** On each axis of an array, the element for the point x of the domain is `scale * x[axis] + offset`. */
export type Axis = Required<Subscript>;

export interface Field {
  readonly array: Variable;
  readonly type: ScalarType;
  readonly axes: readonly Axis[];
  readonly extents: readonly number[];
  /** How far from its own element an iteration may read. */
  readonly shadow: readonly Width[];
  readonly values: Range;
}

export interface Domain {
  readonly extents: readonly number[];
  readonly isDistributed: boolean;
  readonly fields: readonly Field[];
}

export const LARGEST_VALUE = 996;

export function drawDomain(scope: Scope): Domain {
  const { random } = scope.sketch;
  const extents = random.oneOf(
    [4, () => [random.between(8, 40)]],
    [5, () => [random.between(8, 11), random.between(8, 13)]],
    [0.7, () => random.shuffled([8, random.between(8, 9), random.between(3, 4)])],
  );
  const [isDistributed, hasGlobals] = [random.chance(0.7), random.chance(0.4)];
  const fields: Field[] = [];
  for (const _ of range(random.between(2, 3)))
    fields.push(drawField(scope, { extents, isDistributed, fields }, hasGlobals && random.chance(0.85)));
  return { extents, isDistributed, fields };
}

function drawField(scope: Scope, domain: Domain, wantsGlobal: boolean): Field {
  const { sketch } = scope;
  const { random } = sketch;
  const { isDistributed, fields } = domain;
  const rank = domain.extents.length;
  const target = isDistributed && fields.length > 0 ? random.pick(fields) : undefined;
  const axes = (random.chance(0.15) ? random.shuffled(range(rank)) : range(rank)).map((axis): Axis => {
    if (!isDistributed) return { axis, scale: 1, offset: 0 };
    if (!target)
      return { axis, scale: rank < 3 && random.chance(0.12) ? 2 : 1, offset: random.pick([0, 0, 1, 5 - rank]) };
    const { scale, offset } = target.axes.find((other) => other.axis === axis) as Axis;
    return { axis, scale: 1, offset: random.between(0, Math.floor(offset / scale)) };
  });
  const extents = axes.map(({ axis, scale, offset }) => scale * (domain.extents[axis] - 1) + 2 * offset + 1);
  const isWide = random.chance(0.5);
  const shadow = axes.map((): Width => (isWide ? [random.below(3), random.below(3)] : [1, 1]));
  const clauses: Clause[] = [
    target ? alignment(axes, target) : { kind: "distribute", blocked: blockedAxes(scope, extents) },
    ...(isWide ? [{ kind: "shadow", widths: shadow } as const] : []),
  ];
  const facts: { directive?: Directive } = isDistributed ? { directive: { construct: "dvm array", clauses } } : {};

  const type = sketch.scalarType();
  const isGlobal = wantsGlobal && (!target || sketch.globals.includes(target.array));
  const array = isGlobal
    ? sketch.global("a", arrayWith(type, extents), facts)
    : { name: sketch.name("a"), type: arrayWith(type, extents), ...facts };
  if (!isGlobal) scope.emit(declare(array));
  return { array, type, axes, extents, shadow, values: rangeIn(type, { low: -LARGEST_VALUE, high: LARGEST_VALUE }) };
}

function blockedAxes({ sketch: { random } }: Scope, extents: readonly number[]): boolean[] {
  const blocked = extents.map((length) => length >= 8 && random.chance(0.8));
  return blocked.includes(true) || random.chance(0.2) ? blocked : extents.map((length) => length >= 8);
}

function alignment(axes: readonly Axis[], target: Field): Clause {
  const subscripts = target.axes.map(({ axis, scale, offset }) => {
    const own = axes.findIndex((other) => other.axis === axis);
    return { axis: own, scale, offset: offset - scale * axes[own].offset };
  });
  return { kind: "align", name: target.array.name, subscripts };
}

/** A nest over the domain. The loop at a level runs along `axis`, and its index is the coordinate plus `shift`. */
export type Nest = readonly (Header & { readonly axis: number; readonly shift: number })[];

/** The iteration's own element, in terms of the nest's indices. */
export function subscriptsOf({ axes }: Field, nest: Nest): Axis[] {
  return axes.map(({ axis, scale, offset }) => {
    const level = nest.findIndex((header) => header.axis === axis);
    return { axis: level, scale, offset: offset - scale * nest[level].shift };
  });
}

/** The element that lies `offsets` away from the iteration's own. */
export function elementOf(field: Field, nest: Nest, offsets: readonly number[] = []): Expression {
  const subscripts = subscriptsOf(field, nest).map(({ axis, scale, offset }, at) => {
    const index = variable(nest[axis].index);
    const scaled = scale === 1 ? index : binary("*", int(scale), index);
    const total = offset + (offsets[at] ?? 0);
    return total === 0 ? scaled : binary(total > 0 ? "+" : "-", scaled, int(Math.abs(total)));
  });
  return elementAt(field.array, subscripts);
}
