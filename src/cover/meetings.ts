/** Which paths of two programs share inputs, and whether their formulas agree on those. */
import { differ } from "./cover.js";
import { conditionsOf, type Path, type Paths, type Space } from "./paths.js";
import type { Point } from "./point.js";
import type { Answer } from "./solver/solver.js";
import type { Term } from "./terms.js";

/** For each path of the first program, the paths of the second that it meets, each with an input of both. */
export class Meetings {
  private readonly partners = new Map<Path, Map<Path, Point>>();

  /** Begins by cross-testing: each program is run on the inputs that found the other's paths. */
  constructor(
    private readonly first: Paths,
    private readonly second: Paths,
    private readonly space: Space,
  ) {
    const [ours, theirs] = [first.list, second.list];
    for (const path of ours)
      this.record(path, space.solver.outOfTime ? undefined : second.follow(path.point).path, path.point);
    for (const path of theirs)
      this.record(space.solver.outOfTime ? undefined : first.follow(path.point).path, path, path.point);
  }

  of(path: Path): ReadonlyMap<Path, Point> {
    return this.partners.get(path) ?? new Map();
  }

  get all(): (readonly [first: Path, second: Path, point: Point])[] {
    return this.first.list.flatMap((path) => [...this.of(path)].map(([other, point]) => [path, other, point] as const));
  }

  /** Looks for more partners of a path until every suspect is among them, or none is left. Says whether it got there. */
  complete(path: Path, suspects: readonly Path[]): boolean {
    const { terms, solver, assumption } = this.space;
    const seen: Term[] = [...this.of(path).keys()].map(({ conditions }) => terms.all(conditions));
    while (!suspects.every((suspect) => this.of(path).has(suspect))) {
      const conditions = [assumption, ...path.conditions, ...seen.map((region) => terms.not(region))];
      const answer = solver.solve({ conditions, requirements: path.requirements, near: path.point });
      if (typeof answer === "string") return answer === "impossible";
      const { steps, ending, path: other } = this.second.follow(answer);
      if (ending.kind === "cut" || solver.outOfTime) return false;
      this.record(path, other, answer);
      // A run with undefined behaviour ends in the requirement that it failed.
      const { conditions: taken, requirements } = conditionsOf(steps, terms);
      seen.push(terms.all(other ? taken : [...taken, ...requirements.slice(-1)]));
    }
    return true;
  }

  /** An input of both paths on which their results differ. */
  difference(path: Path, other: Path, effort: "glance" | "solve"): Answer {
    const { terms, solver, assumption } = this.space;
    return solver[effort]({
      conditions: [assumption, ...path.conditions, ...other.conditions, differ(path.formulas, other.formulas, terms)],
      requirements: [...path.requirements, ...other.requirements],
      near: this.of(path).get(other),
    });
  }

  private record(path: Path | undefined, other: Path | undefined, point: Point): void {
    if (!path || !other || this.of(path).has(other)) return;
    this.partners.set(path, (this.partners.get(path) ?? new Map()).set(other, point));
  }
}
