/** Constant expressions. A compiler evaluates those with code of its own, which must agree with the code that it emits. */
import { constantValue } from "../../src/ir/arithmetic.js";
import { binary, conditional, convert, int, logical, unary, variable } from "../../src/ir/build.js";
import { COMPARISONS, type Expression } from "../../src/ir/nodes.js";
import { plain, promoted, type ScalarType } from "../../src/ir/types.js";
import type { Draft } from "./draft.js";
import { observe } from "./observe.js";
import type { Emitter } from "./statements.js";
import { production } from "./swarm.js";
import { constant, scalarType } from "./types.js";

/** Defined in every part, and finite: some compilers refuse anything else. */
function constantExpression(draft: Draft, depth: number): Expression {
  const { random } = draft;
  if (depth === 0) return constant(draft, scalarType(draft));
  const [a, b] = [constantExpression(draft, depth - 1), constantExpression(draft, random.below(depth))];
  const integral = Number(a.type.kind === "int" && b.type.kind === "int");
  const made = random.oneOf(
    [3, () => binary(random.pick(["+", "-", "*", "/"]), a, b)],
    [integral * 3, () => binary(random.pick(["%", "&", "|", "^"]), a, b)],
    [integral * 2, () => binary(random.pick(["<<", ">>"]), a, int(random.below(promoted(a.type as ScalarType).bits)))],
    [2, () => binary(random.pick(COMPARISONS), a, b)],
    [1, () => unary(random.pick(integral ? ["-", "~", "!"] : ["-", "!"]), a)],
    [0.5, () => logical(random.pick(["&&", "||"]), a, b)],
    [1, () => conditional(constantExpression(draft, 0), a, b)],
    [2, () => convert(plain(scalarType(draft)), a)],
  );
  return Number.isFinite(Number(constantValue(made))) ? made : a;
}

export const CONSTANTS: readonly Emitter[] = [
  production("constant-expression", 0.25, [], (scope) => {
    const { draft, random } = scope;
    const initial = constantExpression(draft, random.between(1, 3));
    if (random.chance(0.4)) return observe(scope, initial);
    const global = { name: draft.name("g"), type: initial.type, initial, isStatic: random.chance(0.5) };
    return observe(scope, variable(draft.global(global)));
  }),
];
