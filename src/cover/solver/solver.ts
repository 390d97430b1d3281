import { Point } from "../point.js";
import type { Term } from "../terms.js";
import { guesses, scattered } from "./guess.js";
import { type Library, type Model, type Tactic, Z3 } from "./z3.js";

export type Answer = Point | "impossible" | "unknown";

export interface Question {
  /** The last one is what the question is about. */
  readonly conditions: readonly Term[];
  /** More conditions, in the order of their path. They nearly always hold, so Z3 gets one only once it has failed. */
  readonly requirements?: readonly Term[];
  /** A point that meets most of the conditions. The answer stays close to it. */
  readonly near?: Point;
}

export interface Means {
  /** Without it, the solver only guesses. */
  readonly library?: Library;
  /** CPU time for all questions, and for the work between them. Without it, answers do not depend on the machine. */
  readonly seconds?: number;
  /** Z3's resource units for one `glance`. */
  readonly glanceWork?: number;
}

const GLANCE_WORK = 200_000;
/** Each new attempt at a hard question gets at most this many times the work of the last. */
const GROWTH = 6;
const REMEMBERED = 48;
const LAZY_ROUNDS = 3;
const MOST_TIDIED = 8;

/** Finds points that meet conditions: among earlier answers, by guessing, and only then with Z3. */
export class Solver {
  /** Every answer so far. */
  readonly points: Point[] = [new Point()];
  private deadline: number;
  private z3: Z3 | undefined;

  static with<Result>(means: Means, use: (solver: Solver) => Result): Result {
    const solver = new Solver(means);
    try {
      return use(solver);
    } finally {
      solver.z3?.close();
    }
  }

  private constructor(private readonly means: Means) {
    this.deadline = cpuSeconds() + (means.seconds ?? Infinity);
  }

  get outOfTime(): boolean {
    return this.deadline < Infinity && cpuSeconds() >= this.deadline;
  }

  /** Gives one stage of the work a share of the time that is left. */
  within<Result>(share: number, stage: () => Result): Result {
    const { deadline } = this;
    this.deadline = Math.min(deadline, cpuSeconds() + (deadline - cpuSeconds()) * share);
    try {
      return stage();
    } finally {
      this.deadline = deadline;
    }
  }

  /** Points to try before any search. */
  learn(points: readonly Point[]): void {
    this.points.push(...points);
  }

  /** For a question that can be left open. */
  glance(question: Question): Answer {
    return this.answer(question, "plain", this.means.glanceWork ?? GLANCE_WORK);
  }

  /** For a question that a verdict rests on. It may take all the time that is left. */
  solve(question: Question): Answer {
    let answer = this.glance(question);
    if (answer !== "unknown" || this.outOfTime) return answer;
    const lucky = this.firstOf(scattered(question.conditions, question.near ?? this.points[0]), question);
    if (lucky) return this.remember(lucky);
    // Z3 counts work, not time, and so the pace of each attempt sizes the next.
    for (let work = GLANCE_WORK, growth = GROWTH; answer === "unknown" && growth > 1; work *= growth) {
      const started = cpuSeconds();
      answer = this.answer(question, "thorough", work);
      const now = cpuSeconds();
      growth = work > 2 ** 31 ? 0 : Math.min(GROWTH, (this.deadline - now) / (now - started) / 2);
    }
    return answer;
  }

  private answer(question: Question, tactic: Tactic, work: number): Answer {
    const { conditions, requirements = [], near = this.points[0] } = question;
    if (conditions.some((condition) => condition.kind === "literal" && condition.value === "0")) return "impossible";
    const known = this.firstOf([near, ...this.points.slice(-REMEMBERED)], question);
    if (known) return known;
    if (this.outOfTime) return "unknown";
    const unmet = [...requirements, ...conditions].findLast((condition) => !near.holds(condition)) as Term;
    const guess = this.firstOf(guesses(unmet, near), question);
    if (guess) return this.remember(guess);
    if (!this.means.library) return "unknown";

    this.z3 ??= new Z3(this.means.library);
    const asked = [...conditions];
    for (let round = 1; ; round++) {
      const model = this.z3.check(asked, tactic, work);
      if (typeof model === "string") return model;
      const point = near.with(model);
      const failed = requirements.find((condition) => !point.holds(condition));
      if (!failed) return this.remember(tidied(point, model, near, question));
      if (round > LAZY_ROUNDS) return "unknown";
      asked.push(...(round < LAZY_ROUNDS ? [failed] : requirements));
    }
  }

  private firstOf(points: Iterable<Point>, question: Question): Point | undefined {
    for (const point of points) if (meets(point, question)) return point;
    return undefined;
  }

  private remember(point: Point): Point {
    this.points.push(point);
    return point;
  }
}

function meets(point: Point, { conditions, requirements = [] }: Question): boolean {
  const fails = (condition: Term): boolean => !point.holds(condition);
  return conditions.findLast(fails) === undefined && !requirements.some(fails);
}

/** Z3 gives arbitrary values to variables that do not matter. */
function tidied(point: Point, model: Model, near: Point, question: Question): Point {
  if (model.length > MOST_TIDIED) return point;
  return model.reduce((best, [name]) => {
    const simpler = best.with([[name, near.variable(name)]]);
    return meets(simpler, question) ? simpler : best;
  }, point);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
