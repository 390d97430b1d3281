/** Another program with the same results: its decisions in another order, and other code where no input can go. */
import type { Random } from "../../src/base/random.js";
import type { Solver } from "../../src/cover/solver/solver.js";
import { binary, conditional, literal, logical, unary } from "../../src/ir/build.js";
import { branch } from "../../src/ir/build-statement.js";
import { expectedOf } from "../../src/ir/interpret/interpreter.js";
import {
  type Block,
  COMPARISONS,
  type Expression,
  isComparison,
  type Program,
  type Statement,
} from "../../src/ir/nodes.js";
import type { Trial } from "../../src/ir/trial.js";
import { rewriteProgram, statementsIn } from "../../src/ir/walk.js";
import { isPredicate, Predicates } from "./predicates.js";

type If = Statement<"if">;

/** A longer block is not copied, so that a variant stays about the size of its original. */
const MOST_COPIED = 6;
const GUARDS_TRIED = 3;

export function variantOf(trial: Trial, random: Random, solver: Solver): Trial {
  const predicates = new Predicates(solver);
  const changes = [reordered, filled];
  // A condition that is tested earlier may be undefined for an input, and then that change is left out.
  return changes.reduce((current, change) => {
    const changed = { program: change(current.program, random, predicates), inputs: current.inputs };
    return expectedOf(changed) ? changed : current;
  }, trial);
}

function canBeCopied(block: Block): boolean {
  const statements = statementsIn(block);
  return statements.length <= MOST_COPIED && statements.every(({ kind }) => kind !== "label");
}

function reordered(program: Program, random: Random, predicates: Predicates): Program {
  return rewriteProgram(program, {
    expression: (node) => {
      if (node.kind === "logical" && isPredicate(node.left) && isPredicate(node.right) && random.chance(0.7)) {
        return logical(node.operator, node.right, node.left);
      }
      if (node.kind !== "conditional" || !random.chance(0.5)) return node;
      return conditional(unary("!", node.condition), node.alternative, node.consequent);
    },
    statement: (node) => {
      if (node.kind !== "if") return node;
      const inverse = branch(unary("!", node.condition), node.alternative, node.consequent) as If;
      return innerFirst(node, predicates) ?? innerFirst(inverse, predicates) ?? (random.chance(0.5) ? inverse : node);
    },
  });
}

/** `if (a) S else if (b) T else U`, with `b` tested first. If ab = 11 is a don't-care, nothing is left of that case. */
function innerFirst({ condition: a, consequent, alternative }: If, predicates: Predicates): Statement | undefined {
  const [inner] = alternative;
  if (alternative.length !== 1 || inner.kind !== "if" || !isPredicate(a) || !isPredicate(inner.condition))
    return undefined;
  const otherwise = [branch(a, consequent, inner.alternative)];
  if (predicates.exclude(a, inner.condition)) return branch(inner.condition, inner.consequent, otherwise);
  return canBeCopied(consequent)
    ? branch(inner.condition, [branch(a, consequent, inner.consequent)], otherwise)
    : undefined;
}

function filled(program: Program, random: Random, predicates: Predicates): Program {
  /** Puts a copy of the other arm, or of this one, behind a guard that cannot hold where this arm runs. */
  const fill = (holds: Expression, compared: Expression, arm: Block, other: Block): Block => {
    const code = [other, arm].find((block) => block.length > 0 && canBeCopied(block));
    const guards = code && random.chance(0.6) ? random.shuffled(guardsLike(compared)).slice(0, GUARDS_TRIED) : [];
    const guard = guards.find((candidate) => predicates.exclude(holds, candidate));
    return guard && code ? [branch(guard, code), ...arm] : arm;
  };
  return rewriteProgram(program, {
    statement: (node) => {
      if (node.kind !== "if" || !isPredicate(node.condition)) return node;
      const { condition, consequent, alternative } = node;
      return branch(
        condition,
        fill(condition, condition, consequent, alternative),
        fill(unary("!", condition), condition, alternative, consequent),
      );
    },
  });
}

/** Comparisons of the same operands, or against a constant that is off by one. They are defined where the condition is. */
function guardsLike(condition: Expression): Expression[] {
  if (condition.kind === "logical") return guardsLike(condition.left);
  if (condition.kind === "unary" && condition.operator === "!") return guardsLike(condition.operand);
  const compares = condition.kind === "binary" && isComparison(condition.operator);
  const [left, right] = compares ? [condition.left, condition.right] : [condition, undefined];
  const { type } = left;
  if (type.kind !== "int") return [];
  const centre = right === undefined ? 0n : right.kind === "literal" ? BigInt(right.value) : undefined;
  const bounds =
    centre === undefined
      ? [right as Expression]
      : [-1n, 0n, 1n].map((offset) => literal(type.declared ?? type, centre + offset));
  return bounds.flatMap((bound) => COMPARISONS.map((operator) => binary(operator, left, bound)));
}
