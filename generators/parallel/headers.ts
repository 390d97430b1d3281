/** Loop headers in canonical form, for any index type, direction and step, with bounds seen or hidden. */
import { fits } from "../../src/ir/arithmetic.js";
import { assign, binary, convert, increment, literal, variable } from "../../src/ir/build.js";
import { declare, store } from "../../src/ir/build-statement.js";
import type { Block, Comparison, Expression, Statement, Variable } from "../../src/ir/nodes.js";
import type { Directive } from "../../src/ir/parallel/directives.js";
import { commonType, INT, type IntType, promoted } from "../../src/ir/types.js";
import type { Coordinate, Scope } from "./scope.js";
import type { Sketch } from "./sketch.js";

/** The values `lowest`, `lowest + size` and so on, `extent` of them, taken upwards or downwards. */
export interface Span {
  readonly type: IntType;
  readonly lowest: bigint;
  readonly size: bigint;
  readonly extent: number;
  readonly isUpward: boolean;
}

export interface Style {
  /** Also write `b > i` and `i = i + s`. */
  readonly isFree?: boolean;
  readonly mayTestEquality?: boolean;
  readonly isStepConstant?: boolean;
  /** The bounds of an input may leave out some of the span, or all of it. By default they only hide it. */
  readonly mayShrink?: "some" | "all";
}

export interface Header extends Coordinate {
  readonly index: Variable;
  readonly first: Expression;
  readonly condition: Expression;
  readonly step: Expression;
  readonly span?: Span;
  /** Its index is declared before the loop. */
  readonly outlives?: boolean;
}

const MIRRORED = { "<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!=", "==": "==" } as const;

export function headerFor(sketch: Sketch, span: Span, style: Style): Header {
  const { random } = sketch;
  const { type, lowest, size, extent, isUpward } = span;
  const index = { name: sketch.name("i"), type };
  const i = variable(index);
  const direction = isUpward ? 1n : -1n;
  const highest = lowest + size * BigInt(extent - 1);
  const hides = random.pick([0, 0.4, 0.9]);
  const operand = (prefix: string, value: bigint, inwards: bigint): Expression => {
    const own = fits(INT, value) && (type.signed || random.chance(0.5)) && random.chance(0.6) ? INT : promoted(type);
    if (!random.chance(hides)) return literal(own, value);
    const most = style.mayShrink === "all" ? extent + 1 : style.mayShrink ? (extent - 1) >> 1 : 0;
    const moved = (): bigint => value + inwards * BigInt(random.chance(0.3) ? random.between(0, most) : 0);
    return sketch.parameter(prefix, random.chance(0.8) ? type : own, moved);
  };

  const isExact = style.mayTestEquality && size === 1n && random.chance(0.12);
  const isInclusive = !isExact && random.chance(0.35);
  const slack = random.pick([0n, 0n, size - 1n, size / 2n]) + (isInclusive ? 0n : 1n);
  const first = operand("m", isUpward ? lowest : highest, direction * size);
  const bound = operand("n", (isUpward ? highest : lowest) + direction * slack, -direction * size);
  const test: Comparison = isExact ? "!=" : `${isUpward ? "<" : ">"}${isInclusive ? "=" : ""}`;
  const condition = style.isFree && random.chance(0.15) ? binary(MIRRORED[test], bound, i) : binary(test, i, bound);
  const isHidden = !isExact && !style.isStepConstant && random.chance(hides / 2);
  const step = stepOf(sketch, i, span, isHidden, style);

  const shifted = lowest === 0n ? i : binary("-", i, literal(promoted(type), lowest));
  const position = convert(INT, size === 1n ? shifted : binary("/", shifted, literal(promoted(type), size)));
  return { index, first, condition, step, position, extent, span };
}

function stepOf(
  sketch: Sketch,
  i: Expression,
  { type, size, isUpward }: Span,
  isHidden: boolean,
  style: Style,
): Expression {
  const { random } = sketch;
  if (size === 1n && !isHidden && random.chance(0.8))
    return increment(i, isUpward ? "+" : "-", random.pick(["postfix", "postfix", "prefix"]));
  const candidates = [INT, INT, promoted(type), ...(isHidden ? [random.pick(sketch.integers)] : [])];
  const own = random.pick(candidates.filter((candidate) => fits(candidate, size)));
  const isNegated = own.signed && (commonType(type, own) as IntType).signed && random.chance(0.25);
  const value = isNegated ? -size : size;
  const stride = isHidden ? sketch.parameter("s", own, () => value) : literal(own, value);
  const operator = isUpward === isNegated ? "-" : "+";
  if (!style.isFree || random.chance(0.75)) return assign(i, stride, operator);
  return assign(i, operator === "+" && random.chance(0.5) ? binary("+", stride, i) : binary(operator, i, stride));
}

/** Sometimes declares the index in the scope, ahead of its loop. */
export function placed(header: Header, host: Scope, chance: number): Header {
  if (!host.sketch.random.chance(chance)) return header;
  host.emit(declare(header.index));
  return { ...header, outlives: true };
}

/** The loops, each around the next, with the directive on the first. */
export function nestAround(headers: readonly Header[], body: Block, directive?: Directive): Statement {
  const [{ index, first, condition, step, outlives }, ...inner] = headers;
  return {
    kind: "for",
    start: outlives ? store(variable(index), first) : declare(index, first),
    condition,
    step,
    body: inner.length > 0 ? [nestAround(inner, body)] : body,
    ...(directive && { directive }),
  };
}

/** `for (int i = 0; i < extent; i++)`. */
export function plainHeader(sketch: Sketch, extent: number): Header {
  const index = { name: sketch.name("i"), type: INT };
  const position = variable(index);
  const [first, bound] = [literal(INT, 0), literal(INT, extent)];
  return { index, first, condition: binary("<", position, bound), step: increment(position, "+"), position, extent };
}
