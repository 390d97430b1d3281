/** Terms as bit-vectors. Where C gives an operation no result, it has SMT-LIB's; a path's requirements rule that out. */
import type { Z3_ast, Z3_context, Z3Core } from "z3-solver";
import { range } from "../../base/lists.js";
import type { BinaryOperator, BitBuiltin, Expression } from "../../ir/nodes.js";
import { type IntType, isBool } from "../../ir/types.js";
import { isBoolean, type Term } from "../terms.js";

/** Z3's function for unsigned operands, and for signed ones where that is another. */
const OPERATORS = {
  "+": ["mk_bvadd"],
  "-": ["mk_bvsub"],
  "*": ["mk_bvmul"],
  "/": ["mk_bvudiv", "mk_bvsdiv"],
  "%": ["mk_bvurem", "mk_bvsrem"],
  "&": ["mk_bvand"],
  "|": ["mk_bvor"],
  "^": ["mk_bvxor"],
  "<<": ["mk_bvshl"],
  ">>": ["mk_bvlshr", "mk_bvashr"],
  "<": ["mk_bvult", "mk_bvslt"],
  "<=": ["mk_bvule", "mk_bvsle"],
  ">": ["mk_bvugt", "mk_bvsgt"],
  ">=": ["mk_bvuge", "mk_bvsge"],
  "==": ["mk_eq"],
  "!=": ["mk_eq"],
} as const satisfies Record<BinaryOperator, readonly (keyof Z3Core)[]>;

export class Encoder {
  private readonly vectors = new Map<Expression, Z3_ast>();
  private readonly truths = new Map<Expression, Z3_ast>();

  constructor(
    private readonly z3: Z3Core,
    private readonly context: Z3_context,
  ) {}

  vector(term: Expression): Z3_ast {
    const ast = this.vectors.get(term) ?? this.newVector(term as Term);
    this.vectors.set(term, ast);
    return ast;
  }

  truth(term: Expression): Z3_ast {
    const ast = this.truths.get(term) ?? this.newTruth(term as Term);
    this.truths.set(term, ast);
    return ast;
  }

  private newTruth(term: Term): Z3_ast {
    const { z3, context } = this;
    if (term.kind === "logical") {
      return z3[term.operator === "&&" ? "mk_and" : "mk_or"](context, [this.truth(term.left), this.truth(term.right)]);
    }
    if (term.kind === "unary" && term.operator === "!") return z3.mk_not(context, this.truth(term.operand));
    if (term.kind === "binary" && isBoolean(term)) {
      return term.operator === "!=" ? z3.mk_not(context, this.binary(term)) : this.binary(term);
    }
    return z3.mk_not(context, z3.mk_eq(context, this.vector(term), this.number(0, term.type.bits)));
  }

  private newVector(term: Term): Z3_ast {
    const { z3, context } = this;
    const { bits } = term.type;
    const zeroOrOne = (of: Expression): Z3_ast =>
      z3.mk_ite(context, this.truth(of), this.number(1, bits), this.number(0, bits));
    if (isBoolean(term)) return zeroOrOne(term);
    switch (term.kind) {
      case "literal":
        return this.number(BigInt(term.value), bits);
      case "variable":
        return z3.mk_const(context, z3.mk_string_symbol(context, term.name), z3.mk_bv_sort(context, bits));
      case "unary":
        return z3[term.operator === "-" ? "mk_bvneg" : "mk_bvnot"](context, this.vector(term.operand));
      case "binary":
        return this.binary(term);
      case "conditional":
        return z3.mk_ite(
          context,
          this.truth(term.condition),
          this.vector(term.consequent),
          this.vector(term.alternative),
        );
      case "convert":
        return isBool(term.type) ? zeroOrOne(term.operand) : this.resized(term.operand, bits);
      case "builtin":
        return this.bitOperation(term.name as BitBuiltin, term.args[0] as Term, bits);
      default:
        throw new Error(`a ${term.kind} expression is no term`);
    }
  }

  private binary({ operator, left, right }: Expression<"binary">): Z3_ast {
    const { bits, signed } = left.type as IntType;
    const names = OPERATORS[operator];
    return this.z3[names[signed ? names.length - 1 : 0]](this.context, this.vector(left), this.resized(right, bits));
  }

  private resized(term: Expression, to: number): Z3_ast {
    const { z3, context } = this;
    const { bits, signed } = term.type as IntType;
    if (to === bits) return this.vector(term);
    if (to < bits) return z3.mk_extract(context, to - 1, 0, this.vector(term));
    return z3[signed ? "mk_sign_ext" : "mk_zero_ext"](context, to - bits, this.vector(term));
  }

  private number(value: bigint | number, bits: number): Z3_ast {
    const { z3, context } = this;
    return z3.mk_numeral(context, String(BigInt.asUintN(bits, BigInt(value))), z3.mk_bv_sort(context, bits));
  }

  private bitOperation(name: BitBuiltin, operand: Term, resultBits: number): Z3_ast {
    const { z3, context } = this;
    const value = this.vector(operand);
    const upward = range(operand.type.bits);
    const top = upward.length - 1;
    const bit = (at: number): Z3_ast => z3.mk_extract(context, at, at, value);
    const isSet = (at: number): Z3_ast => z3.mk_eq(context, bit(at), this.number(1, 1));
    /** The answer for the last of the positions that passes the test. */
    const scan = (positions: number[], passes: typeof isSet, answer: (at: number) => number, none: number): Z3_ast =>
      positions.reduce(
        (rest, at) => z3.mk_ite(context, passes(at), this.number(answer(at), resultBits), rest),
        this.number(none, resultBits),
      );
    const widened = (one: Z3_ast): Z3_ast => z3.mk_zero_ext(context, resultBits - 1, one);
    switch (name) {
      case "popcount":
        return upward.map((at) => widened(bit(at))).reduce((a, b) => z3.mk_bvadd(context, a, b));
      case "parity":
        return widened(upward.map(bit).reduce((a, b) => z3.mk_bvxor(context, a, b)));
      case "clz":
        return scan(upward, isSet, (at) => top - at, 0);
      case "ctz":
        return scan(upward.toReversed(), isSet, (at) => at, 0);
      case "ffs":
        return scan(upward.toReversed(), isSet, (at) => at + 1, 0);
      case "clrsb": {
        const differsFromSign = (at: number): Z3_ast => z3.mk_xor(context, isSet(at), isSet(top));
        return scan(upward, differsFromSign, (at) => top - 1 - at, top);
      }
      case "abs":
        return z3.mk_ite(context, isSet(top), z3.mk_bvneg(context, value), value);
      case "bswap":
        return range(upward.length / 8)
          .map((byte) => z3.mk_extract(context, 8 * byte + 7, 8 * byte, value))
          .reduce((high, low) => z3.mk_concat(context, high, low));
    }
  }
}
