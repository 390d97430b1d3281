import { Interpreter } from "../ir/interpret/interpreter.js";
import type { Expression } from "../ir/nodes.js";
import type { Trial } from "../ir/trial.js";
import { isScalar, type Scalar } from "../ir/types.js";

/** The first and the last value of each scalar expression that ran. */
export type Observations = ReadonlyMap<Expression, readonly [first: Scalar, last: Scalar]>;

export function observe({ program, inputs }: Trial): Observations {
  const seen = new Map<Expression, [Scalar, Scalar]>();
  const expression = (node: Expression) =>
    isScalar(node.type)
      ? (value: unknown): unknown => seen.set(node, [seen.get(node)?.[0] ?? (value as Scalar), value as Scalar])
      : undefined;
  const interpreter = new Interpreter(program, { watcher: { expression } });
  for (const input of inputs) interpreter.run(input);
  return seen;
}
