/** A DVMH iteration runs on the process that owns one element. It may touch only what that process has on any grid. */
import type { Variable } from "../../nodes.js";
import { type Clause, clausesOf, type Directive, type Subscript } from "../../parallel/directives.js";
import { distributionOf, elementOf, evaluate, extentsOf, shadowOf } from "../../parallel/distribution.js";
import { type Directed, mentionedIn } from "../../parallel/mentions.js";
import { discard } from "../discard.js";
import type { Scope } from "../scope.js";
import type { Code, Pointer } from "../values.js";
import type { Access, Observer } from "./monitor.js";
import { placeOf, variableNamed } from "./places.js";

type Point = readonly number[];

/** An array that is distributed, or that carries a dependence. */
interface Watched {
  readonly extents: Point;
  readonly size: number;
  readonly edges: Clause<"across" | "shadow_renew"> | undefined;
  /** The iteration's own element. An axis that every process has whole is undefined. */
  readonly ownAt: (point: Point) => readonly (number | undefined)[] | undefined;
}

export class Ownership implements Observer {
  private point: Point = [];

  constructor(
    private readonly arrays: readonly (Watched & { readonly place: Pointer })[],
    private readonly checkMapped: (point: Point) => void,
  ) {}

  moveTo(point: Point): void {
    this.checkMapped(point);
    this.point = point;
  }

  note(address: number, access: Access): Access {
    const array = this.arrays.find(({ place }) => place.start <= address && address < place.end);
    if (!array) return access;
    const { extents, size, place, edges } = array;
    const own = array.ownAt(this.point) ?? discard("an element of another process");
    const element = coordinates((address - place.start) / size, extents);
    const offsets = own.map((at, axis) => (at === undefined ? 0 : element[axis] - at));
    const moves = offsets.filter(Boolean).length;
    if (moves > 0) {
      const widths = edges?.widths;
      const isNear = widths && offsets.every((by, axis) => -widths[axis][0] <= by && by <= widths[axis][1]);
      const isStraight = moves === 1 || (edges?.kind === "shadow_renew" && edges.corner);
      if (access.writes || !isNear || !isStraight) discard("an element of another process");
    }
    return edges?.kind === "across" ? { ...access, isExcused: true } : access;
  }
}

export function compileOwnership(node: Directed, scope: Scope): Code<Ownership> | undefined {
  const { directive } = node;
  if (directive.construct !== "dvm parallel") return undefined;
  const arrays = [...mentionedIn([node])].flatMap((name) => {
    const watched = watch(variableNamed(scope, name) as Variable, directive, scope);
    return watched ? { watched, place: placeOf(scope, name) } : [];
  });
  const mappings = clausesOf(directive, "on", "tie").map(({ name, subscripts }) => ({
    subscripts,
    extents: extentsOf((variableNamed(scope, name) as Variable).type),
  }));
  const checkMapped = (point: Point): void => {
    if (!mappings.every(({ subscripts, extents }) => isInside(elementAt(subscripts, point), extents)))
      discard("an iteration is mapped outside its array");
  };
  return (frame) =>
    new Ownership(
      arrays.map(({ watched, place }) => ({ ...watched, place: place(frame) })),
      checkMapped,
    );
}

function watch(array: Variable, directive: Directive, scope: Scope): Watched | undefined {
  const given = clausesOf(directive, "across", "shadow_renew").find(({ name }) => name === array.name);
  const edges = given && { ...given, widths: given.widths ?? shadowOf(array) };
  const extents = extentsOf(array.type);
  const common = { extents, edges, size: scope.state.layout.sizeOf(elementOf(array.type)) };
  const mappings = clausesOf(directive, "on", "tie");
  if (edges?.kind === "across") {
    const { subscripts } = mappings.find(({ name }) => name === array.name) as Clause<"on" | "tie">;
    return { ...common, ownAt: (point) => elementAt(subscripts, point) };
  }
  const [on] = clausesOf(directive, "on");
  if (!array.directive || !on) return undefined;
  const lookUp = (name: string) => variableNamed(scope, name);
  const [home, here] = [lookUp(on.name) as Variable, array].map((one) => distributionOf(one, lookUp));
  const ownAt = (point: Point): (number | undefined)[] | undefined => {
    if (home.template !== here.template) return undefined;
    const owner = elementAt(home.positions, elementAt(on.subscripts, point));
    const own = extents.map((): number | undefined => undefined);
    for (const [cut, { axis, scale, offset }] of here.positions.entries()) {
      if (axis !== undefined) own[axis] = (owner[cut] - offset) / scale;
      else if (offset !== owner[cut]) return undefined;
    }
    return isInside(
      own.map((at) => at ?? 0),
      extents,
    )
      ? own
      : undefined;
  };
  return { ...common, ownAt };
}

function elementAt(subscripts: readonly Subscript[], point: Point): number[] {
  return subscripts.map((subscript) => evaluate(subscript, point));
}

function isInside(element: Point, extents: Point): boolean {
  return element.every((at, axis) => Number.isInteger(at) && at >= 0 && at < extents[axis]);
}

function coordinates(position: number, extents: Point): number[] {
  let stride = extents.reduce((product, length) => product * length, 1);
  return extents.map((length) => {
    stride /= length;
    return Math.floor(position / stride) % length;
  });
}
