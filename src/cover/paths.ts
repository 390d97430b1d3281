/** Finds the paths of a program: runs it on a point, then asks for a point that leaves that way at each of its steps. */
import type { Program } from "../ir/nodes.js";
import type { Domain } from "./domain.js";
import type { Point } from "./point.js";
import type { Question, Solver } from "./solver/solver.js";
import type { Step } from "./symbolic/machine.js";
import { type Trace, trace } from "./symbolic/trace.js";
import type { Term, Terms } from "./terms.js";

/** The inputs that an analysis ranges over, and the means to find them. */
export interface Space {
  readonly terms: Terms;
  readonly domain: Domain;
  readonly solver: Solver;
  /** Every input meets it. */
  readonly assumption: Term;
  /** One such input. */
  readonly origin: Point;
}

/** A way through a program that some input takes to the end, with no undefined behaviour. */
export interface Path {
  /** Its decisions, each in the form that holds on it. */
  readonly conditions: readonly Term[];
  /** What keeps its operations defined. */
  readonly requirements: readonly Term[];
  readonly formulas: readonly Term[];
  readonly point: Point;
}

export const MOST_PATHS = 1024;
const MOST_DECISIONS = 512;
const MOST_STATEMENTS = 100_000;
/** Up to this many, every branch stays a predicate. */
const MOST_UNFOLDED_PATHS = 64;

/** A trace, and the first of its steps that it does not share with an earlier one. */
export type Branch = readonly [trace: Trace, from: number];

export class Paths {
  readonly branches: Branch[] = [];
  /** Why some paths may be missing. */
  gap: string | undefined;
  private readonly byConditions = new Map<string, Path>();

  constructor(
    readonly program: Program,
    private readonly space: Space,
    /** Whether branches whose arms meet again are part of the formulas. */
    readonly folded: boolean,
  ) {}

  get list(): Path[] {
    return [...this.byConditions.values()];
  }

  /** Runs the program on a point. The path that it takes joins the list. */
  follow(point: Point): Trace & { readonly path?: Path } {
    const { terms, domain } = this.space;
    const limits = { statements: MOST_STATEMENTS, decisions: MOST_DECISIONS, fold: this.folded };
    const traced = trace(this.program, domain, point, limits);
    if (traced.ending.kind !== "returned") return traced;
    const { conditions, requirements } = conditionsOf(traced.steps, terms);
    const key = terms.keyOf(conditions);
    const path = this.byConditions.get(key) ?? { conditions, requirements, formulas: traced.ending.formulas, point };
    this.byConditions.set(key, path);
    return { ...traced, path };
  }

  /** Breadth first, so that what a limit cuts off is the deepest part. */
  explore(mostPaths: number, { stopAtGap = false } = {}): this {
    const { solver, origin } = this.space;
    this.branches.push([this.follow(origin), 0]);
    for (const [traced, from] of this.branches) {
      if (traced.ending.kind === "cut") this.gap ??= `has ${traced.ending.reason}`;
      for (let at = from; at < traced.steps.length; at++) {
        const { kind, holds } = traced.steps[at];
        if (kind === "requirement" && holds) continue;
        if (stopAtGap && this.gap) return this;
        const answer = solver.within(1 / 2, () => solver.solve(departure(traced, at, this.space)));
        if (answer === "unknown") this.gap ??= "has a branch that the solver could not settle in time";
        else if (answer !== "impossible") this.branches.push([this.follow(answer), at + 1]);
        if (this.byConditions.size > mostPaths) return this.stopped(`has more than ${mostPaths} paths`);
        if (solver.outOfTime) return this.stopped("has more paths than could be followed in time");
      }
    }
    return this;
  }

  private stopped(reason: string): this {
    this.gap ??= reason;
    return this;
  }
}

/** One path for each way through a small program. In a larger one, the branches that can be are folded. */
export function pathsOf(program: Program, space: Space, mostPaths: number): Paths {
  const unfolded = space.solver.within(1 / 4, () =>
    new Paths(program, space, false).explore(Math.min(mostPaths, MOST_UNFOLDED_PATHS), { stopAtGap: true }),
  );
  return unfolded.gap ? new Paths(program, space, true).explore(mostPaths) : unfolded;
}

export function conditionsOf(steps: readonly Step[], terms: Terms): Pick<Path, "conditions" | "requirements"> {
  const ofKind = (wanted: Step["kind"]): Term[] =>
    steps.filter(({ kind }) => kind === wanted).map(({ condition, holds }) => terms.is(condition, holds));
  return { conditions: ofKind("decision"), requirements: ofKind("requirement") };
}

/** Asks for a point that follows a trace up to a step, and goes the other way there. */
export function departure({ steps, point }: Trace, at: number, { terms, assumption }: Space): Required<Question> {
  const { conditions, requirements } = conditionsOf(steps.slice(0, at), terms);
  const turn = terms.is(steps[at].condition, !steps[at].holds);
  return { conditions: [assumption, ...conditions, turn], requirements, near: point };
}
