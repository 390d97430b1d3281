import { UserError } from "../base/errors.js";
import { DEFAULT_CAPACITY, type Int32, type Shape, type Type } from "../core/type.js";
import { binary, conditional, int, logical } from "../ir/build.js";
import { store } from "../ir/build-statement.js";
import type { Expression } from "../ir/nodes.js";
import { forLoop, LoopState } from "./control.js";
import type { AnyExpr, Computed, Count, Expr } from "./expr.js";
import { countNode, describe, operandOf } from "./operands.js";
import type { Place } from "./place.js";
import { type IntExpr, scalarExpr } from "./scalars.js";
import { allocate, cellOf, demandRoom, joined, load, save, shapeOfExpr } from "./storage.js";
import { bind, demandInScope, emit, guard, local, openBlock, repeat } from "./trace.js";
import { INT32, vectorShape } from "./types.js";

const indexExpr = (node: Expression): IntExpr<Int32> => scalarExpr(INT32, node) as IntExpr<Int32>;
const lesser = (a: Expression, b: Expression): Expression => bind(conditional(binary("<", a, b), a, b));
const atLeastZero = (a: Expression): Expression =>
  a.kind === "literal" ? int(Math.max(Number(a.value), 0)) : bind(conditional(binary("<", a, int(0)), int(0), a));

/** `map`, `scan` and `append` compute all their elements at once. The other operations copy nothing. */
export class VectorExpr<Element> {
  readonly type: Type<Element[]>;
  private readonly held: Expression;

  /** @internal */
  constructor(
    /** @internal */ readonly shape: Shape<"vector">,
    size: Expression,
    /** @internal The element at a position that is known to be in range. */
    readonly read: (position: Expression) => AnyExpr,
  ) {
    this.type = { shape };
    // Even a vector of constant length belongs to the block that holds its elements.
    this.held = local({ ...size });
  }

  /** @internal */
  get size(): Expression {
    return demandInScope(this.held);
  }

  get length(): IntExpr<Int32> {
    return indexExpr(this.size);
  }

  /** Discards an input for which the position is out of range. */
  index(position: Count): Expr<Element> {
    const at = countNode(position);
    guard(logical("&&", binary(">=", at, int(0)), binary("<", at, this.size)), "index out of range");
    return this.read(at) as Expr<Element>;
  }

  map<E extends AnyExpr>(change: (element: Expr<Element>, index: IntExpr<Int32>) => E): VectorExpr<Computed<E>> {
    return filled(this.size, this.shape.capacity, (at) => change(this.read(at) as Expr<Element>, indexExpr(at)));
  }

  /** As long as the shorter of the two. */
  zip<Other>(other: VectorExpr<Other>): VectorExpr<[Element, Other]> {
    const element: Shape = { kind: "tuple", items: [this.shape.element, checked(other).shape.element] };
    const shape = vectorShape(element, Math.min(this.shape.capacity, other.shape.capacity));
    return new VectorExpr(shape, lesser(this.size, other.size), (at) => [this.read(at), other.read(at)]);
  }

  /** From the left. */
  fold<E extends AnyExpr>(
    initial: E,
    step: (state: Expr<Computed<E>>, element: Expr<Element>) => Expr<Computed<E>>,
  ): Expr<Computed<E>> {
    return forLoop(this.length, initial, (state, at) => step(state, this.read(at.node) as Expr<Element>));
  }

  /** The state of the fold after each element. The initial state is left out. */
  scan<E extends AnyExpr>(
    initial: E,
    step: (state: Expr<Computed<E>>, element: Expr<Element>) => Expr<Computed<E>>,
  ): VectorExpr<Computed<E>> {
    const state = new LoopState<Expr<Computed<E>>>(initial);
    return filled(this.size, this.shape.capacity, (at) => {
      state.advance((value) => step(value, this.read(at) as Expr<Element>));
      return state.value as AnyExpr;
    });
  }

  /** From the left, starting at 0, in the type of the elements. */
  sum(this: { readonly type: Type<(number | bigint)[]> }): Expr<Element> {
    const numbers = this as VectorExpr<Int32>;
    const { element } = numbers.shape;
    if (element.kind !== "int" && element.kind !== "float" && element.kind !== "fixed") {
      throw new UserError(`a ${describe(this)} has no sum`);
    }
    const zero = scalarExpr(element, operandOf(element, 0)) as IntExpr<Int32>;
    return numbers.fold(zero, (total, item) => total.add(item)) as Expr<Element>;
  }

  reverse(): VectorExpr<Element> {
    const last = bind(binary("-", this.size, int(1)));
    return new VectorExpr(this.shape, this.size, (at) => this.read(binary("-", last, at)));
  }

  /** The count is clamped to the range from 0 to the length, as it is in `drop`. */
  take(count: Count): VectorExpr<Element> {
    return new VectorExpr(this.shape, this.clamped(count), this.read);
  }

  drop(count: Count): VectorExpr<Element> {
    const start = this.clamped(count);
    return new VectorExpr(this.shape, bind(binary("-", this.size, start)), (at) => this.read(binary("+", start, at)));
  }

  append(other: VectorExpr<Element>): VectorExpr<Element> {
    const element = joined(this.shape.element, checked(other).shape.element, "the elements of appended vectors");
    const place = allocate(vectorShape(element, this.shape.capacity + other.shape.capacity));
    repeat(this.size, (at) => save(place.parts[0], this.read(at), [at]));
    repeat(other.size, (at) => save(place.parts[0], other.read(at), [binary("+", this.size, at)]));
    return finished(place, binary("+", this.size, other.size));
  }

  private clamped(count: Count): Expression {
    return lesser(atLeastZero(countNode(count)), this.size);
  }
}

/** A vector of `element(0)`, `element(1)` and so on. A negative length counts as 0. */
export function tabulate<E extends AnyExpr>(
  length: Count,
  element: (index: IntExpr<Int32>) => E,
  capacity: number = typeof length === "number" ? Math.max(length, 0) : DEFAULT_CAPACITY,
): VectorExpr<Computed<E>> {
  const size = atLeastZero(countNode(length));
  demandRoom(size, capacity);
  return filled(size, capacity, (at) => element(indexExpr(at)));
}

export function replicate<E extends AnyExpr>(length: Count, element: E, capacity?: number): VectorExpr<Computed<E>> {
  return tabulate(length, () => element, capacity);
}

function filled<Element>(
  size: Expression,
  capacity: number,
  element: (at: Expression) => AnyExpr,
): VectorExpr<Element> {
  const outside = openBlock();
  let place!: Place;
  repeat(size, (at) => {
    const value = element(at);
    // Only now is the type of the elements known.
    place = allocate(vectorShape(shapeOfExpr(value), capacity), outside);
    save(place.parts[0], value, [at]);
  });
  return finished(place, size);
}

/** @internal The vector in a place whose elements have been written. */
export function finished<Element>(place: Place, size: Expression): VectorExpr<Element> {
  emit(store(cellOf(place), size));
  return load(place) as VectorExpr<Element>;
}

function checked<Element>(other: VectorExpr<Element>): VectorExpr<Element> {
  if (other instanceof VectorExpr) return other;
  throw new UserError(`expected a vector, but got ${describe(other)}`);
}
