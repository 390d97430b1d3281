/** How a function's arguments and result cross into C: scalar arguments as parameters, and arrays as globals. */
import type { Shape } from "../core/type.js";
import { demandArguments } from "../core/values.js";
import type { Block, Program, Variable } from "../ir/nodes.js";
import { RETURN, type Values } from "../ir/trial.js";
import { isScalar, type Scalar, type Type, VOID, X86_64 } from "../ir/types.js";
import { lengthOfArray, type Place, placeFor, variablesOf } from "./place.js";
import { fromScalar, toScalar } from "./types.js";

export const ENTRY = "f";

export function argumentPlace(shape: Shape): Place {
  return placeFor(shape, numbered("arg"));
}

/** A scalar is returned, and anything else is left in globals. */
export function resultPlace(shape: Shape): Place {
  return placeFor(shape, shape.kind === "tuple" || shape.kind === "vector" ? numbered("out") : () => RETURN);
}

export function isReturned(result: Place): boolean {
  return result.variable?.name === RETURN;
}

function numbered(prefix: string): () => string {
  let count = 0;
  return () => `${prefix}${count++}`;
}

export function programOf(args: Place, result: Place, body: Block): Program {
  const inputs = variablesOf(args);
  const outputs = variablesOf(result);
  const globals = [
    ...inputs.filter(({ type }) => !isScalar(type)).map((input) => ({ ...input, isInput: true })),
    ...(isReturned(result) ? [] : outputs).map((output) => ({ ...output, isOutput: true })),
  ];
  const parameters = inputs.filter(({ type }) => isScalar(type));
  const entry = { name: ENTRY, parameters, returns: isReturned(result) ? outputs[0].type : VOID, body };
  // The DSL uses no type whose size or sign depends on the target.
  return { target: X86_64, enums: [], records: [], globals, functions: [entry] };
}

interface FieldLayout {
  readonly name: string;
  readonly count: number;
  readonly zero: Scalar;
}

function fieldOf(name: string, type: Type, count = 1): FieldLayout {
  if (type.kind === "array") return fieldOf(`${name}[]`, type.element, count * type.length);
  return { name, count, zero: type.kind === "float" ? 0 : 0n };
}

/** Converts between the values of a type and the fields of the variables in its place. */
export class Codec {
  private readonly fields: ReadonlyMap<Variable | undefined, FieldLayout>;

  constructor(private readonly root: Place) {
    this.fields = new Map(variablesOf(root).map((variable) => [variable, fieldOf(variable.name, variable.type)]));
  }

  encode(input: unknown): Values {
    demandArguments(this.root.shape, input);
    const values: Record<string, Scalar[]> = {};
    for (const { name, count, zero } of this.fields.values()) values[name] = new Array(count).fill(zero);
    const write = ({ shape, variable, parts }: Place, value: unknown, at: number): void => {
      const items = value as unknown[];
      if (shape.kind === "tuple") {
        for (const [position, part] of parts.entries()) write(part, items[position], at);
      } else if (shape.kind === "vector") {
        values[this.nameOf(variable)][at] = BigInt(items.length);
        for (const [position, item] of items.entries()) write(parts[0], item, at * lengthOfArray(shape) + position);
      } else values[this.nameOf(variable)][at] = toScalar(shape, value);
    };
    write(this.root, input, 0);
    return values;
  }

  /** Throws a `RangeError` where wrong code has left a length that the vector cannot have. */
  decode(values: Values, { shape, variable, parts }: Place = this.root, at = 0): unknown {
    if (shape.kind === "tuple") return parts.map((part) => this.decode(values, part, at));
    const scalar = values[this.nameOf(variable)][at];
    if (shape.kind !== "vector") return fromScalar(shape, scalar);
    if (scalar < 0 || scalar > shape.capacity) {
      throw new RangeError(`gave a length of ${scalar} for a vector of at most ${shape.capacity} elements`);
    }
    const items = [];
    for (let position = 0; position < scalar; position++) {
      items.push(this.decode(values, parts[0], at * lengthOfArray(shape) + position));
    }
    return items;
  }

  private nameOf(variable: Variable | undefined): string {
    return (this.fields.get(variable) as FieldLayout).name;
  }
}
