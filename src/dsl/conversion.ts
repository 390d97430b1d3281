import type { ScalarShape } from "../core/type.js";
import { binary, convert, literal } from "../ir/build.js";
import type { Expression } from "../ir/nodes.js";
import { DOUBLE } from "../ir/types.js";
import { rescaled } from "./fixed-operations.js";
import { rounded } from "./float-operations.js";
import { bind } from "./trace.js";
import { cTypeOf } from "./types.js";

const exponentOf = (shape: ScalarShape): number => (shape.kind === "fixed" ? shape.exponent : 0);

/** Between booleans, integers and floats, this is C's own conversion. */
export function converted(node: Expression, from: ScalarShape, to: ScalarShape): Expression {
  const type = cTypeOf(to);
  if (to.kind === "bool" || (from.kind !== "fixed" && to.kind !== "fixed")) return convert(type, node);
  // A double holds any mantissa, and any float times a power of two, exactly.
  const scaled = (power: number): Expression => binary("*", convert(DOUBLE, node), literal(DOUBLE, 2 ** power));
  if (to.kind === "float") return convert(type, scaled(exponentOf(from)));
  if (from.kind === "float") return convert(type, rounded(bind(scaled(-exponentOf(to)))));
  return convert(type, rescaled({ mantissa: node, exponent: exponentOf(from) }, exponentOf(to)));
}
