/** The algebra of cubes. A cube fixes some Boolean variables to 0 or 1, leaves the rest at x, and is a set of vertices. */
import { range } from "../base/lists.js";

export interface Cube {
  /** A bit for each variable that is not x. */
  readonly fixed: bigint;
  /** A bit for each variable that is 1. */
  readonly ones: bigint;
}

export const UNIVERSE: Cube = { fixed: 0n, ones: 0n };

export function literalCube(variable: number, value: boolean): Cube {
  const bit = 1n << BigInt(variable);
  return { fixed: bit, ones: value ? bit : 0n };
}

/** The cube with x for a variable. */
export function without({ fixed, ones }: Cube, variable: number): Cube {
  const others = ~(1n << BigInt(variable));
  return { fixed: fixed & others, ones: ones & others };
}

export function verticesOf(variables: number): Cube[] {
  const fixed = (1n << BigInt(variables)) - 1n;
  return range(2 ** variables).map((ones) => ({ fixed, ones: BigInt(ones) }));
}

/** The variables that a cube fixes, in order, with their values. */
export function literalsOf({ fixed, ones }: Cube): [variable: number, value: boolean][] {
  return [...fixed.toString(2)]
    .reverse()
    .flatMap((digit, variable) => (digit === "1" ? [[variable, ((ones >> BigInt(variable)) & 1n) === 1n]] : []));
}

export function cubeText(cube: Cube, variables: number): string {
  const values = new Map(literalsOf(cube));
  return range(variables)
    .map((variable) => (values.has(variable) ? Number(values.get(variable)) : "x"))
    .join("");
}

/** A bit for each variable that is 0 in one cube and 1 in the other. */
export function conflicts(a: Cube, b: Cube): bigint {
  return a.fixed & b.fixed & (a.ones ^ b.ones);
}

export function intersect(a: Cube, b: Cube): Cube | undefined {
  return conflicts(a, b) === 0n ? { fixed: a.fixed | b.fixed, ones: a.ones | b.ones } : undefined;
}

export function contains(outer: Cube, inner: Cube): boolean {
  return (outer.fixed & inner.fixed) === outer.fixed && (inner.ones & outer.fixed) === outer.ones;
}

/** `a # b`: the vertices of `a` that are not in `b`, as cubes that do not overlap. */
export function sharp(a: Cube, b: Cube): Cube[] {
  if (conflicts(a, b) !== 0n) return [a];
  const pieces: Cube[] = [];
  let { fixed, ones } = a;
  for (let open = b.fixed & ~a.fixed; open !== 0n; open &= open - 1n) {
    const bit = open & -open;
    fixed |= bit;
    pieces.push({ fixed, ones: ones | (bit & ~b.ones) });
    ones |= bit & b.ones;
  }
  return pieces;
}

/** The sharp of one list of cubes by another. */
export function subtract(from: readonly Cube[], taken: readonly Cube[]): readonly Cube[] {
  return taken.reduce((rest, cube) => rest.flatMap((piece) => sharp(piece, cube)), from);
}

/** The same vertices, without the cubes that lie inside another. */
export function absorb(cubes: readonly Cube[]): Cube[] {
  return cubes.filter(
    (cube, at) => !cubes.some((other, index) => contains(other, cube) && (index < at || !contains(cube, other))),
  );
}
