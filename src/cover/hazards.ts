/** Inputs on which one of two programs has undefined behaviour. */
import type { Meetings } from "./meetings.js";
import { departure, type Path, type Paths, type Space } from "./paths.js";
import type { Point } from "./point.js";
import type { Question } from "./solver/solver.js";
import type { Trace } from "./symbolic/trace.js";

interface Hazard {
  readonly side: number;
  readonly reason: string;
  readonly point: Point;
  /** The other program is defined at the point. */
  readonly alone: boolean;
}

export interface Hazards {
  /** One for each program and reason, `alone` where such a one was found. */
  readonly found: readonly Hazard[];
  /** No other reason can occur. */
  readonly complete: boolean;
}

export function hazardsOf(sides: readonly Paths[], meetings: Meetings, space: Space): Hazards {
  const { solver } = space;
  const found = new Map<string, Hazard>();
  let complete = sides.every(({ gap }) => !gap);
  const note = (point: Point): void => {
    const traces = sides.map((paths) => paths.follow(point));
    for (const [side, { ending, steps }] of traces.entries()) {
      const last = steps.at(-1);
      if (ending.kind !== "undefined" || last?.kind !== "requirement") continue;
      const key = `${side} ${last.reason}`;
      const alone = traces[1 - side].ending.kind === "returned";
      if (!found.has(key) || (alone && !found.get(key)?.alone))
        found.set(key, { side, reason: last.reason, point, alone });
    }
  };
  /** Tries to break each requirement of a trace. With a path of the other program, it does so on that path. */
  const attack = (side: number, traced: Trace, from: number, other?: Path): void => {
    for (const [at, step] of traced.steps.entries()) {
      if (at < from || step.kind !== "requirement") continue;
      const known = found.get(`${side} ${step.reason}`);
      if (other ? !known || known.alone || other.requirements.includes(step.condition) : known) continue;
      const question = departure(traced, at, space);
      const answer = step.holds ? solver.glance(other ? on(other, question) : question) : traced.point;
      if (typeof answer !== "string") note(answer);
      else if (answer === "unknown" && !other) complete = false;
    }
  };

  for (const [side, { branches }] of sides.entries()) {
    for (const [traced, from] of branches) {
      if (solver.outOfTime) complete = false;
      else attack(side, traced, from);
    }
  }
  for (const [first, second, point] of meetings.all) {
    if (solver.outOfTime || [...found.values()].every(({ alone }) => alone)) break;
    attack(0, sides[0].follow(point), 0, second);
    attack(1, sides[1].follow(point), 0, first);
  }
  return { found: [...found.values()].sort((a, b) => a.side - b.side), complete };
}

function on(path: Path, { conditions, requirements, near }: Required<Question>): Question {
  return {
    conditions: [...path.conditions, ...conditions],
    requirements: [...path.requirements, ...requirements],
    near,
  };
}
