import { call, convert, functionAddress, index, variable } from "../../src/ir/build.js";
import { declare, store } from "../../src/ir/build-statement.js";
import type { Block, Expression, Statement, Variable } from "../../src/ir/nodes.js";
import type { Clause, Construct } from "../../src/ir/parallel/directives.js";
import { arrayOf, INT, type ScalarType, type Type } from "../../src/ir/types.js";
import type { Sketch } from "./sketch.js";
import { bounded, combined, comparison, constant, grownTerm, inType, type Term, termOf } from "./terms.js";

/** Where an iteration is in one loop: a number below the extent, different in each iteration. */
export interface Coordinate {
  readonly position: Expression;
  readonly extent: number;
}

/** Gives something that may be read in a scope. */
export type Leaf = (scope: Scope) => Term;

export function arrayWith(element: Type, extents: readonly number[]): Type {
  return extents.reduceRight((type, length) => arrayOf(type, length), element);
}

export function elementAt(array: Variable, subscripts: readonly Expression[]): Expression {
  return subscripts.reduce((base, subscript) => index(base, subscript), variable(array));
}

export function directed(construct: Construct, body: Block = [], ...clauses: Clause[]): Statement {
  return { kind: "block", body, directive: { construct, clauses } };
}

/** A block under construction. */
export class Scope {
  readonly statements: Statement[] = [];
  /** What no strand that runs beside this one writes. */
  readonly leaves: Leaf[];

  constructor(
    readonly sketch: Sketch,
    /** One for each loop around it, outermost first. */
    readonly coordinates: readonly Coordinate[] = [],
    leaves: readonly Leaf[] = [],
  ) {
    this.leaves = [...leaves];
  }

  inner(coordinates: readonly Coordinate[] = []): Scope {
    return new Scope(this.sketch, [...this.coordinates, ...coordinates], this.leaves);
  }

  emit(...statements: Statement[]): true {
    this.statements.push(...statements);
    return true;
  }

  local(prefix: string, type: Type, initial?: Expression): Variable {
    const declared = { name: this.sketch.name(prefix), type };
    this.emit(declare(declared, initial));
    return declared;
  }

  /** How often it runs, at most. */
  get count(): number {
    return this.coordinates.reduce((product, { extent }) => product * extent, 1);
  }

  /** A number that is different in each iteration of the loops around it. */
  get serial(): Term {
    const [first, ...others] = this.coordinates.map(positionOf);
    const nested = (outer: Term, inner: Term): Term =>
      combined("+", combined("*", outer, constant(inner.high + 1)), inner);
    return first ? others.reduce(nested, first) : constant(0);
  }

  readonly leaf = (): Term => {
    const { sketch, coordinates, leaves } = this;
    const { random } = sketch;
    return random.oneOf<Term>(
      [leaves.length > 0 ? 4 : 0, () => random.pick(leaves.slice(-4))(this)],
      [coordinates.length > 0 ? 3 : 0, () => positionOf(random.pick(coordinates))],
      [0.5, () => this.hidden()],
    );
  };

  /** A new small input. */
  hidden(): Term {
    const { random } = this.sketch;
    return termOf(
      this.sketch.parameter("x", INT, () => BigInt(random.between(-20, 50))),
      { low: -20, high: 50 },
    );
  }

  term(depth = this.sketch.random.pick([0, 1, 1, 2])): Term {
    const { sketch } = this;
    const grown = grownTerm(sketch.random, this.leaf, depth);
    return sketch.has("calls") && sketch.random.chance(0.03) ? throughHelper(sketch, grown) : grown;
  }

  value(type: ScalarType): Term {
    return inType(this.sketch.random, type, this.term());
  }

  test(): Expression {
    return comparison(this.sketch.random, this.leaf);
  }

  /** A new output with an element for each iteration, and this iteration's element. */
  cell(type: ScalarType): { array: Variable; place: Expression } {
    const { sketch, coordinates } = this;
    const extents = coordinates.map(({ extent }) => extent);
    const array = sketch.global("o", arrayWith(type, extents), { isOutput: true });
    const subscripts = coordinates.map(({ position, extent }) =>
      sketch.random.chance(0.1)
        ? combined("-", constant(extent - 1), positionOf({ position, extent })).value
        : position,
    );
    return { array, place: elementAt(array, subscripts) };
  }

  /** A statement that makes a value reach the output. */
  observation(value: Expression): Statement {
    return store(this.cell(value.type as ScalarType).place, value);
  }
}

export function positionOf({ position, extent }: Coordinate): Term {
  return { value: position, low: 0, high: extent - 1 };
}

function throughHelper(sketch: Sketch, given: Term): Term {
  const { value, ...range } = bounded(given, 1000);
  const parameter = { name: sketch.name("v"), type: INT };
  const result = bounded(
    grownTerm(sketch.random, () => termOf(variable(parameter), range), 2),
    10_000,
  );
  const body: Statement[] = [{ kind: "return", value: convert(INT, result.value) }];
  const helper = { name: sketch.name("h"), parameters: [parameter], returns: INT, body, isStatic: true };
  sketch.helpers.push(helper);
  return { ...result, value: call(functionAddress(helper), [value]) };
}
