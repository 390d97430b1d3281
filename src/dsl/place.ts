import { UserError } from "../base/errors.js";
import { nameOfShape, type Shape } from "../core/type.js";
import type { Variable } from "../ir/nodes.js";
import { arrayOf, INT, type ScalarType, type Type } from "../ir/types.js";
import { cTypeOf, MOST_ELEMENTS } from "./types.js";

/** The C variables that hold a value. Each vector that a scalar is within adds a dimension to its variable. */
export interface Place {
  readonly shape: Shape;
  /** Holds the scalar, or the vector's length. A tuple has none. */
  readonly variable?: Variable;
  /** A tuple's items, or a vector's element. */
  readonly parts: readonly Place[];
}

export function placeFor(shape: Shape, name: () => string, dimensions: readonly number[] = []): Place {
  if (dimensions.reduce((size, length) => size * length, 1) > MOST_ELEMENTS) {
    throw new UserError(
      `nested vectors of ${nameOfShape(shape)} would hold ${dimensions.join(" × ")} elements, and the most is ${MOST_ELEMENTS}. Give them smaller capacities.`,
    );
  }
  const holding = (type: ScalarType): Variable => ({ name: name(), type: dimensions.reduceRight<Type>(arrayOf, type) });
  if (shape.kind === "tuple") return { shape, parts: shape.items.map((item) => placeFor(item, name, dimensions)) };
  if (shape.kind !== "vector") return { shape, variable: holding(cTypeOf(shape)), parts: [] };
  return {
    shape,
    variable: holding(INT),
    parts: [placeFor(shape.element, name, [...dimensions, lengthOfArray(shape)])],
  };
}

/** C has no array of length 0. */
export function lengthOfArray({ capacity }: Shape<"vector">): number {
  return Math.max(capacity, 1);
}

export function variablesOf({ variable, parts }: Place): Variable[] {
  return [...(variable ? [variable] : []), ...parts.flatMap(variablesOf)];
}
