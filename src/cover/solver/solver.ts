import { Point } from "../point.js";
import type { Term } from "../terms.js";
import { guesses } from "./guess.js";
import { type Model, Z3 } from "./z3.js";

export type Answer = Point | "impossible" | "unknown";

export interface Question {
  /** The last one is what the question is about. */
  readonly conditions: readonly Term[];
  /** More conditions, in the order of their path. They nearly always hold, so Z3 gets one only once it has failed. */
  readonly requirements?: readonly Term[];
  /** A point that meets most of the conditions. The answer stays close to it. */
  readonly near?: Point;
}

export interface Budget {
  /** CPU time for all questions, and for the work between them. Without it, answers do not depend on the machine. */
  readonly seconds?: number;
  /** Resource units for one `glance`. */
  readonly glanceWork?: number;
  /** How many glances may go to Z3. */
  readonly glances?: number;
}

const GLANCE_WORK = 200_000;
/** A glance that Z3 gives up on counts as this many. */
const COST_OF_GIVING_UP = 50;
/** About what Z3 gets through on bit-vectors. */
const WORK_A_SECOND = 1_000_000;
const REMEMBERED = 48;
const LAZY_ROUNDS = 3;
const MOST_TIDIED = 8;

/** Finds points that meet conditions: among earlier answers, by guessing, and only then with Z3. */
export class Solver {
  /** Every answer so far. */
  readonly points: Point[] = [new Point()];
  private readonly deadline: number;
  private readonly glanceWork: number;
  private glances: number;

  static async with<Result>(budget: Budget, use: (solver: Solver) => Result): Promise<Result> {
    const z3 = await Z3.open();
    try {
      return use(new Solver(z3, budget));
    } finally {
      z3.close();
    }
  }

  private constructor(
    private readonly z3: Z3,
    { seconds = Infinity, glanceWork = GLANCE_WORK, glances = 800 }: Budget,
  ) {
    this.deadline = cpuSeconds() + seconds;
    this.glanceWork = glanceWork;
    this.glances = glances;
  }

  get outOfTime(): boolean {
    return cpuSeconds() >= this.deadline;
  }

  /** For a question that a verdict rests on. It may take half of the time that is left. */
  solve(question: Question): Answer {
    return this.answer(question, (conditions) => {
      const model = this.z3.check(conditions, "plain", this.glanceWork);
      if (model !== "unknown" || this.outOfTime) return model;
      return this.z3.check(conditions, "thorough", Math.max(1, ((this.deadline - cpuSeconds()) / 2) * WORK_A_SECOND));
    });
  }

  /** For a question that can be left open. */
  glance(question: Question): Answer {
    return this.answer(question, (conditions) => {
      if (this.glances <= 0) return "unknown";
      const model = this.z3.check(conditions, "plain", this.glanceWork);
      this.glances -= model === "unknown" ? COST_OF_GIVING_UP : 1;
      return model;
    });
  }

  private answer(question: Question, check: (conditions: Term[]) => ReturnType<Z3["check"]>): Answer {
    const { conditions, requirements = [], near = this.points[0] } = question;
    if (conditions.some((condition) => condition.kind === "literal" && condition.value === "0")) return "impossible";
    const all = [...conditions.toReversed(), ...requirements];
    const meets = (point: Point): boolean => all.every((condition) => point.holds(condition));
    const known = [near, ...this.points.slice(-REMEMBERED)].find(meets);
    if (known) return known;
    if (this.outOfTime) return "unknown";
    for (const guess of guesses(all.find((condition) => !near.holds(condition)) as Term, near)) {
      if (meets(guess)) return this.remember(guess);
    }

    const asked = [...conditions];
    for (let round = 1; ; round++) {
      const model = check(asked);
      if (typeof model === "string") return model;
      const point = near.with(model);
      const failed = requirements.find((condition) => !point.holds(condition));
      if (!failed) return this.remember(tidied(point, model, near, meets));
      if (round > LAZY_ROUNDS) return "unknown";
      asked.push(...(round < LAZY_ROUNDS ? [failed] : requirements));
    }
  }

  private remember(point: Point): Point {
    this.points.push(point);
    return point;
  }
}

/** Z3 gives arbitrary values to variables that do not matter. */
function tidied(point: Point, model: Model, near: Point, meets: (point: Point) => boolean): Point {
  if (model.length > MOST_TIDIED) return point;
  return model.reduce((best, [name]) => {
    const simpler = best.with([[name, near.variable(name)]]);
    return meets(simpler) ? simpler : best;
  }, point);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
