import { UserError } from "../base/errors.js";
import {
  type Fixed,
  type Float,
  type Integer,
  nameOfShape,
  type ScalarShape,
  type Shape,
  type Type,
} from "../core/type.js";
import { binary, conditional, convert, logical, unary } from "../ir/build.js";
import type { ArithmeticOperator, Comparison, Expression } from "../ir/nodes.js";
import { INT } from "../ir/types.js";
import { converted } from "./conversion.js";
import type { Count, Expr } from "./expr.js";
import { comparable, product, quotient, rescaled, type Scaled } from "./fixed-operations.js";
import { magnitude, rounded, roundedDown, roundedUp, truncated } from "./float-operations.js";
import { divided, exact, negated, shifted, wrapping } from "./integer-operations.js";
import { integerNode, operandOf } from "./operands.js";
import { bind, demandInScope } from "./trace.js";
import { BOOL, cTypeOf, fixedShape, shapeOf } from "./types.js";

export abstract class ScalarExpr<Value, Literal> {
  readonly type: Type<Value>;

  /** @internal */
  constructor(
    /** @internal */ readonly shape: ScalarShape,
    /** @internal */ private readonly held: Expression,
  ) {
    this.type = { shape };
  }

  /** @internal */
  get node(): Expression {
    return demandInScope(this.held);
  }

  eq(other: this | Literal): BoolExpr {
    return this.compare("==", other);
  }
  ne(other: this | Literal): BoolExpr {
    return this.compare("!=", other);
  }
  lt(other: this | Literal): BoolExpr {
    return this.compare("<", other);
  }
  le(other: this | Literal): BoolExpr {
    return this.compare("<=", other);
  }
  gt(other: this | Literal): BoolExpr {
    return this.compare(">", other);
  }
  ge(other: this | Literal): BoolExpr {
    return this.compare(">=", other);
  }

  /** `other < this ? other : this` */
  min(other: this | Literal): this {
    return this.like(conditional(this.gt(other).node, this.operand(other), this.node));
  }
  /** `other > this ? other : this` */
  max(other: this | Literal): this {
    return this.like(conditional(this.lt(other).node, this.operand(other), this.node));
  }

  to<To extends number | bigint | boolean>(type: Type<To>): Expr<To> {
    const to = shapeOf(type);
    if (to.kind === "tuple" || to.kind === "vector")
      throw new UserError(`a scalar does not convert to ${nameOfShape(to)}`);
    return computed(to, converted(this.node, this.shape, to)) as unknown as Expr<To>;
  }

  /** @internal JavaScript's own operators would compute with the object, and the function would silently be another. */
  valueOf(): never {
    throw new UserError("JavaScript's operators do not work on a value of the DSL. Write x.add(y), x.lt(y) and so on.");
  }

  /** @internal */
  protected compare(operator: Comparison, other: unknown): BoolExpr {
    return computed(BOOL, binary(operator, this.node, this.operand(other))) as BoolExpr;
  }

  /** @internal */
  protected infix(operator: ArithmeticOperator, other: unknown): this {
    return this.like(binary(operator, this.node, this.operand(other)));
  }

  /** @internal */
  protected operand(other: unknown): Expression {
    return operandOf(this.shape, other);
  }

  /** @internal */
  protected like(node: Expression): this {
    return computed(this.shape, node) as unknown as this;
  }
}

export class BoolExpr extends ScalarExpr<boolean, boolean> {
  and(other: BoolExpr | boolean): BoolExpr {
    return this.like(logical("&&", this.node, this.operand(other)));
  }
  or(other: BoolExpr | boolean): BoolExpr {
    return this.like(logical("||", this.node, this.operand(other)));
  }
  not(): BoolExpr {
    return this.like(unary("!", this.node));
  }

  /** One of two scalars, both of which are computed. `ifElse` computes only one. */
  select<E extends { readonly type: Type<number | bigint | boolean> }>(
    yes: E,
    no: NoInfer<E> | number | bigint | boolean,
  ): E {
    if (!(yes instanceof ScalarExpr))
      throw new UserError("select takes a scalar expression first. Use constant(type, value), or ifElse.");
    return computed(yes.shape, conditional(this.node, yes.node, operandOf(yes.shape, no))) as unknown as E;
  }
}

export class IntExpr<Value extends Integer> extends ScalarExpr<Value, number | bigint> {
  /** Wraps around, as `sub`, `mul`, `neg`, `abs` and `shl` do. */
  add(other: this | number | bigint): this {
    return this.like(wrapping("+", this.node, this.operand(other)));
  }
  sub(other: this | number | bigint): this {
    return this.like(wrapping("-", this.node, this.operand(other)));
  }
  mul(other: this | number | bigint): this {
    return this.like(wrapping("*", this.node, this.operand(other)));
  }
  /** Discards an input on which it would overflow. */
  addExact(other: this | number | bigint): this {
    return this.like(exact("+", this.node, this.operand(other)));
  }
  subExact(other: this | number | bigint): this {
    return this.like(exact("-", this.node, this.operand(other)));
  }
  mulExact(other: this | number | bigint): this {
    return this.like(exact("*", this.node, this.operand(other)));
  }
  /** Rounds toward zero. */
  div(other: this | number | bigint): this {
    return this.like(divided("/", this.node, this.operand(other)));
  }
  /** Has the sign of the dividend. */
  rem(other: this | number | bigint): this {
    return this.like(divided("%", this.node, this.operand(other)));
  }
  neg(): this {
    return this.like(negated(this.node));
  }
  abs(): this {
    return this.lt(0).select(this.neg(), this);
  }
  and(other: this | number | bigint): this {
    return this.infix("&", other);
  }
  or(other: this | number | bigint): this {
    return this.infix("|", other);
  }
  xor(other: this | number | bigint): this {
    return this.infix("^", other);
  }
  not(): this {
    return this.like(unary("~", this.node));
  }
  shl(count: Count): this {
    return this.like(shifted("<<", this.node, integerNode(count)));
  }
  /** Copies the sign bit of a signed type. */
  shr(count: Count): this {
    return this.like(shifted(">>", this.node, integerNode(count)));
  }
}

export class FloatExpr<Value extends Float> extends ScalarExpr<Value, number> {
  add(other: this | number): this {
    return this.infix("+", other);
  }
  sub(other: this | number): this {
    return this.infix("-", other);
  }
  mul(other: this | number): this {
    return this.infix("*", other);
  }
  div(other: this | number): this {
    return this.infix("/", other);
  }
  neg(): this {
    return this.like(unary("-", this.node));
  }
  abs(): this {
    return this.like(magnitude(this.node));
  }
  /** Halves go away from zero. */
  round(): this {
    return this.like(rounded(this.node));
  }
  floor(): this {
    return this.like(roundedDown(this.node));
  }
  ceil(): this {
    return this.like(roundedUp(this.node));
  }
  trunc(): this {
    return this.like(truncated(this.node));
  }
  isNaN(): BoolExpr {
    return this.ne(this);
  }
}

/** The operands of arithmetic and of comparisons may have different exponents. A mantissa wraps around at 32 bits. */
export class FixedExpr extends ScalarExpr<Fixed, number> {
  get exponent(): number {
    return (this.shape as Shape<"fixed">).exponent;
  }

  /** Has the smaller of the two exponents, as `sub` does. */
  add(other: FixedExpr | number): FixedExpr {
    return this.aligned("+", other);
  }
  sub(other: FixedExpr | number): FixedExpr {
    return this.aligned("-", other);
  }

  /** Rounds down to `exponent`, which is by default the sum of the two. */
  mul(other: FixedExpr | number, exponent?: number): FixedExpr {
    const [a, b] = this.with(other);
    const to = exponent ?? a.exponent + b.exponent;
    return computed(fixedShape(to), product(a, b, to)) as FixedExpr;
  }

  /** Rounds toward zero, to `exponent`. */
  div(other: FixedExpr | number, exponent = this.exponent): FixedExpr {
    return computed(fixedShape(exponent), quotient(...this.with(other), exponent)) as FixedExpr;
  }

  neg(): FixedExpr {
    return this.like(negated(this.node));
  }
  abs(): FixedExpr {
    return this.lt(0).select(this.neg(), this);
  }

  /** @internal */
  protected override compare(operator: Comparison, other: unknown): BoolExpr {
    return computed(BOOL, binary(operator, ...comparable(...this.with(other)))) as BoolExpr;
  }

  private aligned(operator: "+" | "-", other: unknown): FixedExpr {
    const operands = this.with(other);
    const exponent = Math.min(...operands.map((operand) => operand.exponent));
    const [a, b] = operands.map((operand) => convert(INT, rescaled(operand, exponent)));
    return computed(fixedShape(exponent), wrapping(operator, a, b)) as FixedExpr;
  }

  private with(other: unknown): [Scaled, Scaled] {
    const { node, exponent } =
      other instanceof FixedExpr ? other : { node: this.operand(other), exponent: this.exponent };
    return [
      { mantissa: this.node, exponent: this.exponent },
      { mantissa: node, exponent },
    ];
  }
}

type ScalarClass = new (shape: ScalarShape, node: Expression) => object;

const CLASSES: Record<ScalarShape["kind"], ScalarClass> = {
  bool: BoolExpr,
  int: IntExpr,
  float: FloatExpr,
  fixed: FixedExpr,
};

/** @internal The expression for a node that has no side effect, and stays the same wherever it is read. */
export function scalarExpr(shape: ScalarShape, node: Expression): ScalarExpr<unknown, never> {
  return new CLASSES[shape.kind](shape, node) as ScalarExpr<unknown, never>;
}

function computed(shape: ScalarShape, node: Expression): ScalarExpr<unknown, never> {
  return scalarExpr(shape, bind(convert(cTypeOf(shape), node)));
}
