import { range } from "../base/lists.js";
import { variable } from "../ir/build.js";
import type { Program } from "../ir/nodes.js";
import { type Field, inputFields, pathAt, type Values } from "../ir/trial.js";
import { Point } from "./point.js";
import type { Term, Terms } from "./terms.js";

/** The inputs of a program as variables. Another program whose fields have the same types can share them. */
export class Domain {
  readonly fields: readonly Field[];
  /** For each field, a variable for each of its scalars; none for a field of floats. */
  readonly variables: readonly (readonly Term[])[];

  constructor(
    readonly terms: Terms,
    program: Program,
  ) {
    this.fields = inputFields(program);
    this.variables = this.fields.map((field) =>
      range(field.type.kind === "int" ? field.count : 0).map((at) =>
        terms.of(variable({ name: nameAt(field, at), type: field.type })),
      ),
    );
  }

  pointOf(input: Values): Point {
    const integers = this.fields.filter(({ type }) => type.kind === "int");
    return new Point(
      new Map(integers.flatMap((field) => input[field.name].map((value, at) => [nameAt(field, at), BigInt(value)]))),
    );
  }

  /** The point as an input. Floats are taken from `rest`, or are zero. */
  inputAt(point: Point, rest: Values = {}): Values {
    const valuesOf = ({ name, type, count }: Field, at: number): Values[string] =>
      type.kind === "int"
        ? this.variables[at].map((term) => point.value(term) as bigint)
        : (rest[name] ?? Array(count).fill(0));
    return Object.fromEntries(this.fields.map((field, at) => [field.name, valuesOf(field, at)]));
  }
}

export function nameAt(field: Field, position: number): string {
  return field.variable + pathAt(field, position);
}
