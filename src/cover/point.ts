import { BIT_OPERATIONS, conversion, type Fail, operation, unaryOperation } from "../ir/arithmetic.js";
import type { BitBuiltin, Expression } from "../ir/nodes.js";
import type { IntType } from "../ir/types.js";
import { operandsOf } from "../ir/walk.js";
import type { Term } from "./terms.js";

const UNDEFINED = Symbol();
const fail: Fail = () => {
  throw UNDEFINED;
};

/** A value for each input variable; zero for those not named. It evaluates terms with the interpreter's arithmetic. */
export class Point {
  private readonly cache = new Map<Expression, bigint | undefined>();

  constructor(private readonly variables: ReadonlyMap<string, bigint> = new Map()) {}

  with(changes: Iterable<readonly [string, bigint]>): Point {
    return new Point(new Map([...this.variables, ...changes]));
  }

  variable(name: string): bigint {
    return this.variables.get(name) ?? 0n;
  }

  /** Undefined where C gives the term no value. */
  value(term: Expression): bigint | undefined {
    if (this.cache.has(term)) return this.cache.get(term);
    const value = this.compute(term);
    this.cache.set(term, value);
    return value;
  }

  holds(condition: Term): boolean {
    return Boolean(this.value(condition));
  }

  private compute(term: Expression): bigint | undefined {
    if (term.kind === "literal") return BigInt(term.value);
    if (term.kind === "variable") return this.variable(term.name);
    const operands = operandsOf(term);
    const first = this.value(operands[0]);
    if (first === undefined) return undefined;
    if (term.kind === "conditional") return this.value(operands[first === 0n ? 2 : 1]);
    if (term.kind === "logical" && (first !== 0n) === (term.operator === "||")) return BigInt(first !== 0n);
    const last = this.value(operands[operands.length - 1]);
    if (last === undefined) return undefined;
    try {
      return apply(term, operands[0].type as IntType, first, last) as bigint;
    } catch (error) {
      if (error !== UNDEFINED) throw error;
      return undefined;
    }
  }
}

function apply(term: Expression, from: IntType, first: bigint, last: bigint): bigint | number {
  switch (term.kind) {
    case "binary":
      return operation(term.operator, from, fail)(first, last);
    case "unary":
      return unaryOperation(term.operator, from, fail)(first);
    case "builtin":
      return BIT_OPERATIONS[term.name as BitBuiltin](first, from, fail);
    case "logical":
      return BigInt(last !== 0n);
    default:
      return conversion(from, term.type as IntType, fail)(first);
  }
}
