import { conditional, convert, literal, logical } from "../../ir/build.js";
import type { Case, Expression, Program } from "../../ir/nodes.js";
import type { Type } from "../../ir/types.js";
import type { Point } from "../point.js";
import { constantOf, OutOfReach, type Term, type Terms } from "../terms.js";
import { allocate, type Cell, isCell, isTerm, type Stored, type Value } from "./objects.js";
import { requirementsOf } from "./requirements.js";

/** The condition or the case label in the source at which a decision is taken. */
export type Site = Expression | Case["ranges"][number];

/** What a run found out about its input: the way that a branch went, or that an operation was defined. */
export type Step =
  | { readonly kind: "decision"; readonly condition: Term; readonly holds: boolean; readonly site?: Site }
  | { readonly kind: "requirement"; readonly condition: Term; readonly holds: boolean; readonly reason: string };

export interface RunLimits {
  /** Statements and loop iterations. */
  readonly statements: number;
  readonly decisions: number;
  /** Turns a branch whose arms meet again into a `?:` in the formulas, in place of two paths. */
  readonly fold?: boolean;
}

/** Thrown at undefined behaviour. The last step is then the requirement that failed. */
export const UNDEFINED_BEHAVIOUR = Symbol();
const CANNOT_FOLD = Symbol();

interface Arm {
  readonly guard: Term;
  /** What the cells that it wrote held before. */
  readonly overwritten: Map<Cell, Value>;
}

/** The state of one run that computes terms, and takes each branch the way that a point does. */
export class Machine {
  readonly steps: Step[] = [];
  /** The conditions of the steps, which are the same for every point that comes this way. */
  private readonly settled = new Set<Term>();
  private arm: Arm | undefined;
  private cells = 0;
  private statements = 0;
  private decisions = 0;

  constructor(
    readonly program: Program,
    readonly terms: Terms,
    private readonly point: Point,
    private readonly limits: RunLimits,
  ) {}

  get folds(): boolean {
    return this.limits.fold === true;
  }

  tick(): void {
    const { statements } = this.limits;
    if (++this.statements > statements) throw new OutOfReach(`a path of more than ${statements} statements`);
  }

  allocate(type: Type): Stored {
    return allocate(this.program, type, (leaf) => ({ type: leaf, serial: this.cells++, value: undefined }));
  }

  load(stored: Stored): Value {
    if (!isCell(stored)) return stored.map((part) => (isCell(part) ? part.value : this.load(part)));
    if (stored.type.kind !== "int" && stored.type.kind !== "pointer") throw new OutOfReach(`a ${stored.type.kind}`);
    return stored.value === undefined ? this.fail("uninitialised read") : stored.value;
  }

  store(stored: Stored, value: Value): void {
    if (isCell(stored)) {
      if (this.arm && !this.arm.overwritten.has(stored)) this.arm.overwritten.set(stored, stored.value);
      stored.value = value;
    } else for (const [at, part] of stored.entries()) this.store(part, (value as Value[] | undefined)?.[at]);
  }

  zero(type: Type): Value {
    const zeroed = (stored: Stored): Value => {
      if (!isCell(stored)) return stored.map(zeroed);
      return stored.type.kind === "int" ? this.terms.of(literal(stored.type, 0)) : null;
    };
    return zeroed(this.allocate(type));
  }

  /** The term of an operation on terms, which must be defined. */
  compute(operation: Expression): Term {
    for (const [condition, reason] of requirementsOf(operation)) this.require(condition, reason);
    return this.terms.of(operation);
  }

  require(demanded: Expression, reason: string): void {
    const condition = this.terms.of(this.arm ? logical("||", this.terms.not(this.arm.guard), demanded) : demanded);
    if (constantOf(condition) || (this.settled.has(condition) && this.point.holds(condition))) return;
    this.steps.push({ kind: "requirement", condition, holds: this.point.holds(condition), reason });
    if (this.arm) return;
    this.settled.add(condition);
    this.stopIfUndefined(this.steps.length - 1);
  }

  fail(reason: string): never {
    if (!this.arm) this.require(this.terms.any([]), reason);
    throw CANNOT_FOLD;
  }

  decide(condition: Term, site?: Site): boolean {
    if (condition.kind === "literal") return constantOf(condition) !== 0n;
    if (this.arm) throw CANNOT_FOLD;
    const holds = this.point.holds(condition);
    if (this.settled.has(condition)) return holds;
    const { decisions } = this.limits;
    if (++this.decisions > decisions) throw new OutOfReach(`a path of more than ${decisions} decisions`);
    this.settled.add(condition);
    this.steps.push({ kind: "decision", condition, holds, site });
    return holds;
  }

  /** Runs one arm, or folds both. Arms fold if they take no decision, and give terms or the same thing. */
  branch<Result>(condition: Term, site: Site, yes: () => Result, no: () => Result): Result {
    if (this.folds && condition.kind !== "literal") {
      const start = this.steps.length;
      try {
        const result = this.fold(condition, yes, no);
        if (!this.arm) this.stopIfUndefined(start);
        return result;
      } catch (error) {
        if ((error !== CANNOT_FOLD && !(error instanceof OutOfReach)) || this.arm) throw error;
        this.steps.length = start;
      }
    }
    return this.decide(condition, site) ? yes() : no();
  }

  private fold<Result>(condition: Term, yes: () => Result, no: () => Result): Result {
    const merge = (a: unknown, b: unknown): Value => {
      if (a === b) return a as Value;
      if (!isTerm(a as Value) || !isTerm(b as Value)) throw CANNOT_FOLD;
      return this.terms.of(convert((a as Term).type, conditional(condition, a as Term, b as Term)));
    };
    const [first, second] = [this.attempt(condition, yes), this.attempt(this.terms.not(condition), no)];
    const result = merge(first.result, second.result) as Result;
    const after = (cell: Cell, { written }: typeof first): Value =>
      written.has(cell) ? written.get(cell) : cell.value;
    const merged = [...new Set([...first.written.keys(), ...second.written.keys()])].map(
      (cell) => [cell, merge(after(cell, first), after(cell, second))] as const,
    );
    for (const [cell, value] of merged) this.store(cell, value);
    return result;
  }

  /** Runs an arm under its guard, and takes its writes back. */
  private attempt<Result>(condition: Term, run: () => Result): { result: Result; written: Map<Cell, Value> } {
    const { arm: outer, cells } = this;
    const overwritten = new Map<Cell, Value>();
    this.arm = { guard: outer ? this.terms.all([outer.guard, condition]) : condition, overwritten };
    try {
      const result = run();
      const outliving = [...overwritten.keys()].filter(({ serial }) => serial < cells);
      return { result, written: new Map(outliving.map((cell) => [cell, cell.value])) };
    } finally {
      for (const [cell, value] of overwritten) cell.value = value;
      this.arm = outer;
    }
  }

  private stopIfUndefined(from: number): void {
    const failed = this.steps.slice(from).findIndex(({ holds }) => !holds);
    if (failed < 0) return;
    this.steps.length = from + failed + 1;
    throw UNDEFINED_BEHAVIOUR;
  }
}
