/** Calls of the file's own functions, and of those that compilers know. */
import { address, call, comma, convert, functionAddress } from "../../ir/build.js";
import { builtin } from "../../ir/build-builtin.js";
import type { BitBuiltin, Expression, OverflowBuiltin } from "../../ir/nodes.js";
import { INT, INT64, longType, UINT, UINT16, UINT64, withSign } from "../../ir/types.js";
import { readValue } from "./expressions.js";
import type { Scope } from "./scope.js";
import { field, type Node, Refusal, withoutParentheses } from "./syntax.js";

export function readCall(node: Node, scope: Scope): Expression {
  const callee = withoutParentheses(field(node, "function"));
  const args = field(node, "arguments").namedChildren;
  if (callee.type !== "identifier") throw new Refusal(node, "a call through a pointer");
  const meaning = scope.find(callee.text, node);
  if (meaning?.kind === "function") {
    return call(
      functionAddress(meaning.definition),
      args.map((arg) => readValue(arg, scope)),
    );
  }
  const known = knownCall(callee.text, args, scope);
  if (!known) throw new Refusal(node, `a call of ${callee.text}, which the file does not define`);
  return known;
}

function knownCall(name: string, args: readonly Node[], scope: Scope): Expression | undefined {
  const sizes = { "": INT, l: longType(scope.unit.target), ll: INT64 };
  const sizeOf = (letters: string) => sizes[letters as keyof typeof sizes];
  const argument = (at: number): Expression => readValue(args[at], scope);

  const count = /^__builtin_(popcount|parity|clz|ctz|clrsb|ffs)(l{0,2})$/.exec(name);
  if (count) return builtin(count[1] as BitBuiltin, [convert(withSign(sizeOf(count[2]), false), argument(0))]);
  const abs = /^(?:__builtin_)?(l{0,2})abs$/.exec(name);
  if (abs) return convert(sizeOf(abs[1]), builtin("abs", [convert(sizeOf(abs[1]), argument(0))]));
  const swapped = [UINT16, UINT, UINT64].find(({ bits }) => name === `__builtin_bswap${bits}`);
  if (swapped) return builtin("bswap", [convert(swapped, argument(0))]);
  const overflow = /^__builtin_((?:add|sub|mul)_overflow)$/.exec(name);
  if (overflow) {
    const result = withoutParentheses(args[2]);
    const place = result.text.startsWith("&") ? address(readValue(field(result, "argument"), scope)) : argument(2);
    return builtin(overflow[1] as OverflowBuiltin, [argument(0), argument(1), place]);
  }
  if (name === "__builtin_expect") return comma(argument(1), convert(sizes.l, argument(0)));
  return name === "__builtin_unreachable" ? builtin("unreachable", []) : undefined;
}
