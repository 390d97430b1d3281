/** Conditionals and loops. A loop passes its state on as a value: nothing in the DSL is assigned to. */
import type { Int32, Shape } from "../core/type.js";
import { unary } from "../ir/build.js";
import { branch } from "../ir/build-statement.js";
import type { Statement } from "../ir/nodes.js";
import type { AnyExpr, Computed, Count, Expr } from "./expr.js";
import { countNode, operandOf } from "./operands.js";
import type { Place } from "./place.js";
import { type BoolExpr, type IntExpr, ScalarExpr, scalarExpr } from "./scalars.js";
import { allocate, joined, load, save, shapeOfExpr } from "./storage.js";
import { emit, guard, nested, repeat } from "./trace.js";
import { BOOL, INT32 } from "./types.js";

/** Discards an input for which the condition is false. */
export function assume(condition: BoolExpr, reason = "an assumption is false"): void {
  guard(operandOf(BOOL, condition), reason);
}

/** Computes only the arm that the condition picks. */
export function ifElse<E extends AnyExpr>(condition: BoolExpr, yes: () => E, no: () => NoInfer<E>): E {
  const test = operandOf(BOOL, condition);
  const values: AnyExpr[] = [];
  const arms = [yes, no].map((arm) => nested(() => values.push(arm())));
  const result = allocate(joined(shapeOfExpr(values[0]), shapeOfExpr(values[1]), "the arms of ifElse"));
  const [consequent, alternative] = arms.map((arm, at) => nested(() => save(result, values[at]), arm));
  emit(branch(test, consequent, alternative));
  return load(result) as E;
}

/** The state after `count` steps, or after none if that is negative. */
export function forLoop<E extends AnyExpr>(
  count: Count,
  initial: E,
  step: (state: Expr<Computed<E>>, index: IntExpr<Int32>) => Expr<Computed<E>>,
): Expr<Computed<E>> {
  const end = countNode(count);
  const state = new LoopState<Expr<Computed<E>>>(initial);
  repeat(end, (index) => state.advance((value) => step(value, scalarExpr(INT32, index) as IntExpr<Int32>)));
  return state.value;
}

/** The first state for which the condition is false. */
export function whileLoop<E extends AnyExpr>(
  initial: E,
  condition: (state: Expr<Computed<E>>) => BoolExpr,
  step: (state: Expr<Computed<E>>) => Expr<Computed<E>>,
): Expr<Computed<E>> {
  const state = new LoopState<Expr<Computed<E>>>(initial);
  const leave: Statement = { kind: "break" };
  const body = nested(() => {
    emit(branch(unary("!", operandOf(BOOL, condition(state.value))), [leave]));
    state.advance(step);
  });
  emit({ kind: "for", body });
  return state.value;
}

/** @internal */
export class LoopState<E> {
  private readonly place: Place;

  constructor(initial: AnyExpr) {
    this.place = allocate(shapeOfExpr(initial));
    save(this.place, initial);
  }

  get value(): E {
    return load(this.place) as E;
  }

  advance(step: (state: E) => E): void {
    const next = step(this.value) as AnyExpr;
    joined(this.place.shape, shapeOfExpr(next), "a loop's initial and next state");
    // The next state may be a view of this one, such as its reverse.
    save(this.place, next instanceof ScalarExpr ? next : copied(this.place.shape, next));
  }
}

function copied(shape: Shape, value: AnyExpr): AnyExpr {
  const copy = allocate(shape);
  save(copy, value);
  return load(copy);
}
