/** Memory as a tree of typed cells. There are no bytes, so a union or a reinterpreted pointer is out of reach. */
import { type Program, recordOf } from "../../ir/nodes.js";
import type { Type } from "../../ir/types.js";
import { OutOfReach, type Term } from "../terms.js";

export interface Cell {
  readonly type: Type;
  /** How many cells were made before it. */
  readonly serial: number;
  value: Value;
}

/** The elements of an array, or the members of a struct, are a list. */
export type Stored = Cell | readonly Stored[];

/** As in C, a lone object counts as an array of one. */
export interface Pointer {
  readonly kind: "pointer";
  readonly array: readonly Stored[];
  readonly at: number;
}

/** A string is the name of a function. `undefined` is the value of `void`, and of a cell that was never set. */
export type Value = Term | Pointer | string | null | undefined | readonly Value[];

export function isCell(stored: Stored): stored is Cell {
  return "serial" in stored;
}

export function isTerm(value: Value): value is Term {
  return typeof value === "object" && value !== null && "type" in value;
}

export function pointerTo(stored: Stored): Pointer {
  return { kind: "pointer", array: [stored], at: 0 };
}

export function partsOf(stored: Stored, type: Type): readonly Stored[] {
  if (isCell(stored)) throw new OutOfReach(`a ${type.kind}`);
  return stored;
}

export function allocate(program: Program, type: Type, cell: (type: Type) => Cell): Stored {
  if (type.kind === "array") return Array.from({ length: type.length }, () => allocate(program, type.element, cell));
  if (type.kind !== "struct") return cell(type);
  return recordOf(program, type).members.map((member) => allocate(program, member.type, cell));
}
