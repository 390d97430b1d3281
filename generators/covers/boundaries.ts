/** More inputs for a trial: on both sides of each branch boundary that an input can reach. */
import { edgesIn, sideAtEdge } from "../../src/cover/boundary.js";
import { Domain } from "../../src/cover/domain.js";
import { conditionsOf } from "../../src/cover/paths.js";
import type { Point } from "../../src/cover/point.js";
import type { Question, Solver } from "../../src/cover/solver/solver.js";
import type { Site } from "../../src/cover/symbolic/machine.js";
import { type Trace, trace } from "../../src/cover/symbolic/trace.js";
import { type Term, Terms } from "../../src/cover/terms.js";
import { Interpreter, trialOf } from "../../src/ir/interpret/interpreter.js";
import type { Trial } from "../../src/ir/trial.js";

const LIMITS = { statements: 400, decisions: 24 };
const MOST_TRACES = 12;
/** Comparisons that are no branches get the questions that the branches leave. */
const MOST_QUESTIONS = 16;
const STEP_LIMIT = 2500;

export function withBoundaries(trial: Trial, solver: Solver): Trial {
  const { program, inputs } = trial;
  const terms = new Terms();
  const domain = new Domain(terms, program);
  const known = inputs.map((input) => domain.pointOf(input));
  solver.learn(known);

  const found = new Set<Point>();
  const queue = [known[0]];
  const asked = new Set<Site | Term>();
  for (let next = 0; next < Math.min(queue.length, MOST_TRACES); next++) {
    const traced = trace(program, domain, queue[next], LIMITS);
    for (const [at, step] of traced.steps.entries()) {
      if (step.kind !== "decision" || !step.site || asked.has(step.site)) continue;
      asked.add(step.site);
      for (const value of [true, false]) {
        const point = sideOf(traced, at, value, terms, solver);
        if (point) found.add(point);
        if (point && value !== step.holds) queue.push(point);
      }
    }
    const { conditions, requirements } = conditionsOf(traced.steps, terms);
    const edges = traced.ending.kind === "returned" ? edgesIn(traced.ending.formulas, terms) : [];
    for (const edge of edges.filter((term) => !asked.has(term)).slice(0, Math.max(0, MOST_QUESTIONS - asked.size))) {
      asked.add(edge);
      const answer = solver.glance({ conditions: [...conditions, edge], requirements, near: traced.point });
      if (typeof answer !== "string") found.add(answer);
    }
  }
  for (const point of known) found.delete(point);
  if (found.size === 0) return trial;
  // Globals keep their values from one run to the next, so the interpreter has the last word.
  const interpreter = new Interpreter(program, { stepLimit: STEP_LIMIT });
  const all = [...inputs, ...[...found].map((point) => domain.inputAt(point, inputs[0]))];
  return trialOf(
    program,
    all.map((input) => [input, interpreter.run(input)]),
  );
}

/** A point that comes to a decision as the trace did, and takes it one way: at the boundary, if one can. */
function sideOf({ steps, point }: Trace, at: number, value: boolean, terms: Terms, solver: Solver): Point | undefined {
  const { conditions, requirements } = conditionsOf(steps.slice(0, at), terms);
  const { condition } = steps[at];
  const ask = (goal: Term): Question => ({ conditions: [...conditions, goal], requirements, near: point });
  const side = terms.is(condition, value);
  const edge = sideAtEdge(condition, value, terms);
  for (const goal of edge ? [edge, side] : [side]) {
    const answer = solver.glance(ask(goal));
    if (typeof answer !== "string") return answer;
  }
  return undefined;
}
