/** A function's body is run once, on symbolic values, and each operation that it calls adds a statement here. */
import { UserError } from "../base/errors.js";
import { unary, variable } from "../ir/build.js";
import { builtin } from "../ir/build-builtin.js";
import { branch, countUp, declare, perform } from "../ir/build-statement.js";
import type { Block, Expression, Statement, Variable } from "../ir/nodes.js";
import { INT } from "../ir/types.js";
import { blocksOf, mapStatement } from "../ir/walk.js";

interface Trace {
  block: Statement[];
  names: number;
}

let current: Trace | undefined;

/** The block that was open when each variable was made. It is used only there, or in blocks within. */
const homes = new WeakMap<Expression, Block>();
const open = new Set<Block>();
const guardReasons = new WeakMap<Statement | Expression, string>();

function trace(): Trace {
  if (!current) throw new UserError("the operations of the DSL work only inside the body of fn(…)");
  return current;
}

/** The statements of a whole function. */
export function traced(body: () => void): Block {
  const outer = current;
  const outerBlocks = [...open];
  current = { block: [], names: 0 };
  open.clear();
  try {
    return nested(body);
  } finally {
    current = outer;
    for (const block of outerBlocks) open.add(block);
  }
}

/** The statements that `body` adds, as a block of their own. Giving a block goes on with that one. */
export function nested(body: () => void, block: Statement[] = []): Statement[] {
  const state = trace();
  const outer = state.block;
  state.block = block;
  open.add(block);
  try {
    body();
    return block;
  } finally {
    open.delete(block);
    state.block = outer;
  }
}

export function openBlock(): Statement[] {
  return trace().block;
}

export function emit(statement: Statement): void {
  trace().block.push(statement);
}

export function freshName(prefix = "v"): string {
  return `${prefix}${trace().names++}`;
}

/** Ties a value to the open block. */
export function local(node: Expression): Expression {
  homes.set(node, openBlock());
  return node;
}

export function demandInScope(node: Expression): Expression {
  const home = homes.get(node);
  if (!home || open.has(home)) return node;
  throw new UserError("a value is used outside the function, branch or loop that made it. Return it from there.");
}

/** Computes a value once, here. */
export function bind(value: Expression): Expression {
  if (value.kind === "literal" || value.kind === "variable") return value;
  const declared: Variable = { name: freshName(), type: value.type };
  emit(declare(declared, value));
  return local(variable(declared));
}

export function repeat(count: Expression, body: (index: Expression) => void): void {
  const counter = { name: freshName("i"), type: INT };
  const block = nested(() => body(local(variable(counter))));
  emit(countUp(counter, count, block));
}

/** Discards the input unless the condition holds. Only the interpreter checks: compiled code never gets such inputs. */
export function guard(condition: Expression, reason: string): void {
  const stop = builtin("unreachable", []);
  const check = branch(unary("!", condition), [perform(stop)]);
  guardReasons.set(stop, reason).set(check, reason);
  emit(check);
}

export function reasonOfGuard(culprit: Expression | undefined): string | undefined {
  return culprit && guardReasons.get(culprit);
}

export function withoutGuards(block: Block): Block {
  return block
    .filter((statement) => !guardReasons.has(statement))
    .map((statement) =>
      blocksOf(statement).length > 0 ? mapStatement(statement, (node) => node, withoutGuards) : statement,
    );
}
