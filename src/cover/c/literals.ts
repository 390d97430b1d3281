import { fits } from "../../ir/arithmetic.js";
import { convert, literal, unary } from "../../ir/build.js";
import type { Expression } from "../../ir/nodes.js";
import { charType, INT, INT64, longType, type Target, withSign } from "../../ir/types.js";
import { type Node, Refusal } from "./syntax.js";

/** C11 6.4.4.1: a constant has the first type that it fits, among those that its base and suffix allow. */
export function readNumber(node: Node, target: Target): Expression {
  const parts = /^([-+]?)(0x[\da-f]+|0b[01]+|\d+)([ul]*)$/.exec(node.text.toLowerCase().replaceAll("'", ""));
  if (!parts) throw new Refusal(node, `the floating constant ${node.text}`);
  const [, sign, digits, suffix] = parts;
  const value = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  const signs = suffix.includes("u") ? [false] : digits.startsWith("0") ? [true, false] : [true];
  const type = [INT, longType(target), INT64]
    .slice(suffix.replace("u", "").length)
    .flatMap((size) => signs.map((signed) => withSign(size, signed)))
    .find((candidate) => fits(candidate, value));
  if (!type) throw new Refusal(node, `the constant ${node.text}, which fits no type`, "Give it the suffix U.");
  // tree-sitter counts a sign as part of the constant, and C does not.
  return sign === "-" ? unary("-", literal(type, value)) : literal(type, value);
}

const ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };

/** C11 6.4.4.4: an `int`, with the value that a `char` would have. */
export function readCharacter(node: Node, target: Target): Expression {
  const parts = /^'(?:\\x([\da-fA-F]+)|\\([0-7]{1,3})|\\([ -~])|([\t -~]))'$/.exec(node.text);
  if (!parts) throw new Refusal(node, `the wide character constant ${node.text}`);
  const [, hexadecimal, octal, escaped, plain] = parts;
  const code = hexadecimal
    ? Number.parseInt(hexadecimal, 16)
    : octal
      ? Number.parseInt(octal, 8)
      : (ESCAPES[escaped] ?? (escaped ?? plain).charCodeAt(0));
  return convert(INT, literal(charType(target), code));
}
