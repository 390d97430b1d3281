import type { Fail } from "../arithmetic.js";
import type { Expression } from "../nodes.js";

/**
 * Ends a run that has undefined behaviour, or a result on which correct compilers may differ.
 * It is no `Error`, because it is thrown thousands of times a second and nobody reads its stack.
 */
export class Discard {
  constructor(
    readonly reason: string,
    readonly culprit?: Expression,
  ) {}
}

export function discard(reason: string): never {
  throw new Discard(reason);
}

export function blaming(culprit: Expression): Fail {
  return (reason) => {
    throw new Discard(reason, culprit);
  };
}
