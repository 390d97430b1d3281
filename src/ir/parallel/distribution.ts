/** Where DVMH puts the elements of an array. */
import type { Variable } from "../nodes.js";
import type { Type } from "../types.js";
import { clausesOf, type Subscript, type Width } from "./directives.js";

export type Lookup = (name: string) => Variable | undefined;

export interface Distribution {
  /** The array that has the `distribute` clause. */
  readonly template: string;
  /** For each axis of the template that is cut into blocks, where an element lies on it. */
  readonly positions: readonly Subscript[];
}

export function extentsOf(type: Type): number[] {
  return type.kind === "array" ? [type.length, ...extentsOf(type.element)] : [];
}

export function elementOf(type: Type): Type {
  return type.kind === "array" ? elementOf(type.element) : type;
}

export function evaluate({ axis, scale, offset }: Subscript, point: readonly number[]): number {
  return axis === undefined ? offset : scale * point[axis] + offset;
}

export function distributionOf({ name, directive }: Variable, lookUp: Lookup): Distribution {
  const [align] = clausesOf(directive, "align");
  if (!align) {
    const { blocked } = clausesOf(directive, "distribute")[0];
    return { template: name, positions: blocked.flatMap((is, axis) => (is ? { axis, scale: 1, offset: 0 } : [])) };
  }
  const { template, positions } = distributionOf(lookUp(align.name) as Variable, lookUp);
  const through = (outer: Subscript): Subscript => {
    if (outer.axis === undefined) return outer;
    const { axis, scale, offset } = align.subscripts[outer.axis];
    return { axis, scale: outer.scale * scale, offset: outer.scale * offset + outer.offset };
  };
  return { template, positions: positions.map(through) };
}

/** One element on each side, unless the array declares otherwise. */
export function shadowOf({ type, directive }: Variable): readonly Width[] {
  return clausesOf(directive, "shadow")[0]?.widths ?? extentsOf(type).map(() => [1, 1]);
}
