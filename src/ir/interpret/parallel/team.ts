/** The race check. A strand is what one thread runs in order: an iteration, a section, a task. */
import { discard } from "../discard.js";
import type { Access, Monitor, Observer } from "./monitor.js";

/** A set of strands, one bit for each. */
export type Strands = bigint;

/** The sets take room in the square of this. */
const MOST_STRANDS = 4096;

interface Use {
  readonly writes: boolean;
  readonly guard: string | undefined;
  by: Strands;
}

/** The strands of one run of one construct. They are begun in the order of the sequential program. */
export class Team implements Observer {
  /** For each strand so far, itself and all that end before it begins. */
  readonly strands: Strands[] = [];
  /** The variables in each task's `depend` clauses. */
  readonly dependences: { readonly name: string; readonly writes: boolean; readonly task: Strands }[] = [];
  private readonly uses = new Map<number, Use[]>();
  /** Zero between strands, as in a loop's header. */
  private current: Strands = 0n;
  private past: Strands = 0n;
  private isInOrder = false;
  private haveBeenInOrder: Strands = 0n;

  /** Runs a new strand. It follows what has run so far in the strand that makes it, and also `after`. */
  run<Result>(after: Strands, action: () => Result): Result {
    const { current, past } = this;
    if (this.strands.length === MOST_STRANDS) discard("step limit");
    this.current = 1n << BigInt(this.strands.length);
    this.past |= after | this.current;
    this.strands.push(this.past);
    const result = action();
    [this.current, this.past] = [current, past];
    return result;
  }

  /** Waits for the strands from this one on. */
  join(from = 0): void {
    for (const strand of this.strands.slice(from)) this.past |= strand;
  }

  /** Runs an `ordered` block. */
  inOrder<Result>(action: () => Result): Result {
    if (this.haveBeenInOrder & this.current) discard("two ordered blocks in one iteration");
    this.haveBeenInOrder |= this.current;
    this.isInOrder = true;
    const result = action();
    this.isInOrder = false;
    return result;
  }

  note(address: number, access: Access): Access {
    if (access.isExcused) return { ...access, isExcused: false };
    if (this.current === 0n) return access;
    const { writes } = access;
    const guard = this.isInOrder ? "ordered" : access.guard;
    const uses = this.uses.get(address) ?? [];
    let same: Use | undefined;
    for (const use of uses) {
      if (use.writes === writes && use.guard === guard) same = use;
      const commute = guard !== undefined && use.guard === guard;
      if ((writes || use.writes) && !commute && (use.by | this.past) !== this.past) discard("data race");
    }
    if (same) same.by |= this.current;
    else this.uses.set(address, [...uses, { writes, guard, by: this.current }]);
    return access;
  }
}

/** The team of the innermost construct that has one. */
export function teamOf({ observers }: Monitor): Team {
  return observers.findLast((observer) => observer instanceof Team) as Team;
}
