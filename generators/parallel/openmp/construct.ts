import { convert, literal, variable } from "../../../src/ir/build.js";
import type { Expression, Statement, Variable } from "../../../src/ir/nodes.js";
import { RULES } from "../../../src/ir/parallel/constructs.js";
import type { Amount, Clause, ClauseKind, Construct, Directive } from "../../../src/ir/parallel/directives.js";
import { INT, type ScalarType } from "../../../src/ir/types.js";
import type { Leaf, Scope } from "../scope.js";

/** Productions that need OpenMP 5.0 are in this group, which a recipe turns off for an older compiler. */
export const OPENMP_5 = "openmp-5";

/** The nearest code that one thread runs before and after a construct. */
export class Host {
  private readonly afterwards: Statement[] = [];

  constructor(readonly scope: Scope) {}

  /** A variable with a first value, whose last value is compared. */
  result(type: ScalarType, start: () => bigint): Variable {
    const { scope } = this;
    const { sketch } = scope;
    if (scope.count === 1 && sketch.random.chance(0.4)) return sketch.global("r", type, { isOutput: true }, start);
    const initial = sketch.random.chance(0.5) ? literal(type, start()) : sketch.parameter("x", type, start);
    const local = scope.local("r", type, convert(type, initial));
    this.observe(variable(local));
    return local;
  }

  observe(value: Expression): void {
    this.afterwards.push(this.scope.observation(value));
  }

  emit(statement: Statement): true {
    return this.scope.emit(statement, ...this.afterwards);
  }
}

/** A construct under construction. */
export class Draft {
  readonly clauses: Clause[] = [];
  /** What it writes, which may be read once it has ended. */
  readonly produced: Leaf[] = [];
  /** It has a clause that allows no construct inside. */
  isLeaf: boolean;
  holdsConstructs = false;
  /** An iteration must run to its end. */
  isStraight = false;

  constructor(
    readonly construct: Construct,
    readonly host: Host,
  ) {
    this.isLeaf = /simd|parallel loop/.test(construct);
  }

  takes(kind: ClauseKind): boolean {
    return RULES[this.construct].clauses.includes(kind);
  }

  has(kind: ClauseKind): boolean {
    return this.clauses.some((clause) => clause.kind === kind);
  }

  add(clause: Clause): true {
    this.clauses.push(clause);
    return true;
  }

  /** Adds a clause, with that probability, if the construct takes it. */
  maybe<Kind extends ClauseKind>(probability: number, kind: Kind, fields: () => Omit<Clause<Kind>, "kind">): void {
    if (this.takes(kind) && this.host.scope.sketch.random.chance(probability))
      this.add({ kind, ...fields() } as Clause);
  }

  /** One of the values: a constant, or a new input. */
  amount(values: readonly number[]): Amount {
    const { sketch } = this.host.scope;
    const draw = (): number => sketch.random.pick(values);
    return sketch.random.chance(0.6) ? draw() : { name: sketch.parameter("c", INT, () => BigInt(draw())).name };
  }

  /** Adds the clauses that say how to run, and not what. */
  tune(): void {
    this.maybe(0.08, "if", () => ({ amount: this.amount([0, 1, 1]) }));
    this.maybe(0.08, "num_threads", () => ({ amount: this.amount([1, 2, 3, 5]) }));
    this.maybe(0.1, "final", () => ({ amount: this.amount([0, 1]) }));
    this.maybe(0.1, "priority", () => ({ amount: this.amount([0, 1, 9]) }));
    this.maybe(0.1, "untied", () => ({}));
    this.maybe(this.construct.startsWith("omp task") ? 0 : 0.05, "default(shared)", () => ({}));
  }

  get directive(): Directive {
    return { construct: this.construct, clauses: this.clauses };
  }
}
