/** The variables that clauses name, as memory. In a program with directives, every variable is in memory. */
import { range } from "../../../base/lists.js";
import type { Variable } from "../../nodes.js";
import { elementOf } from "../../parallel/distribution.js";
import type { Scope } from "../scope.js";
import type { State } from "../state.js";
import type { Code, Pointer } from "../values.js";

export function variableNamed(scope: Scope, name: string): Variable | undefined {
  return scope.find(name)?.variable ?? scope.state.program.globals.find((global) => global.name === name);
}

export function placeOf(scope: Scope, name: string): Code<Pointer> {
  const slot = scope.find(name)?.slot;
  const global = scope.state.globals.get(name) as Pointer;
  return slot === undefined ? () => global : (frame) => frame[slot] as Pointer;
}

/** The address of each scalar of a variable, in row-major order. */
export function addressesIn({ layout }: State, { start, end, element }: Pointer): number[] {
  const size = layout.sizeOf(elementOf(element));
  return range((end - start) / size).map((at) => start + at * size);
}

export function addressesOf(scope: Scope, names: Iterable<string>): Code<number[]> {
  const places = [...names].map((name) => placeOf(scope, name));
  return (frame) => places.flatMap((place) => addressesIn(scope.state, place(frame)));
}
