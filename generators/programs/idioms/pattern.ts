/** The notation of idioms: C with metavariables. docs/extending.md lists them. */

/** An operator, a keyword, a cast such as `(U)`, a function, a metavariable or a number, and what it applies to. */
export interface Pattern {
  readonly head: string;
  readonly parts: readonly Pattern[];
}

/** Words that stand for one operator of a class. A digit after the word makes it a choice of its own. */
export const OPERATOR_CLASSES: Readonly<Record<string, readonly string[]>> = {
  log: ["&&", "||"],
  bit: ["&", "|", "^"],
  andor: ["&", "|"],
  join: ["|", "|", "^", "+"],
  eq: ["==", "!="],
  ord: ["<", "<=", ">", ">="],
  cmp: ["<", "<=", ">", ">=", "==", "!="],
  shift: ["<<", ">>"],
  add: ["+", "-"],
  div: ["/", "%"],
  arith: ["+", "-", "*"],
  op: ["+", "-", "*", "&", "|", "^"],
};

const LEVELS = [
  "|| log",
  "&&",
  "| bit andor join op",
  "^",
  "&",
  "== != eq",
  "< <= > >= ord cmp",
  "<< >> shift",
  "+ - add arith",
  "* / % div",
].map((level) => level.split(" "));

const CASTS = /^(T|U|S|W|WU|WS|N|NU|NS|I|F|int|bool)$/;
const TOKEN = /0x[\da-f]+|\d+(\.\d+)?|\w+=(?!=)|\w+|\+\+|--|&&|\|\||(<<|>>|[-+*/%&|^<>=!])=?|\S/g;

export const pattern = (head: string, ...parts: Pattern[]): Pattern => ({ head, parts });

export const classOf = (head: string): string => head.replace(/\d$/, "");

export function nodesOf(root: Pattern): Pattern[] {
  return [root, ...root.parts.flatMap(nodesOf)];
}

/** Parses an expression, or statements if the text has a semicolon. */
export function parsePattern(text: string): Pattern {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const accept = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const next = (): string => tokens.shift() ?? fail();
  const fail = (): never => {
    throw new SyntaxError(`bad idiom at "${tokens.join(" ")}": ${text}`);
  };
  const followedBy = <T>(parsed: T, token: string): T => (accept(token) ? parsed : fail());
  const parenthesised = (): Pattern => (accept("(") ? followedBy(expression(), ")") : fail());

  function statements(end?: string): Pattern {
    const parts: Pattern[] = [];
    while (end ? !accept(end) : tokens.length > 0) parts.push(statement());
    return pattern("{", ...parts);
  }

  function statement(): Pattern {
    if (accept("{")) return statements("}");
    if (accept("if")) return pattern("if", parenthesised(), statement(), accept("else") ? statement() : pattern("{"));
    if (accept("while")) return pattern("while", parenthesised(), statement());
    if (accept("do")) return followedBy(pattern("do", followedBy(statement(), "while"), parenthesised()), ";");
    return followedBy(accept("break") ? pattern("break") : expression(), ";");
  }

  function expression(): Pattern {
    const left = infix(0);
    if (accept("?")) return pattern("?", left, followedBy(expression(), ":"), expression());
    return tokens[0]?.endsWith("=") ? pattern(next(), left, expression()) : left;
  }

  function infix(level: number): Pattern {
    if (level === LEVELS.length) return prefix();
    let left = infix(level + 1);
    while (LEVELS[level].includes(classOf(tokens[0] ?? ""))) left = pattern(next(), left, infix(level + 1));
    return left;
  }

  function prefix(): Pattern {
    if (["-", "~", "!", "++", "--"].includes(tokens[0])) return pattern(`${next()}_`, prefix());
    if (tokens[0] === "(" && CASTS.test(tokens[1]) && tokens[2] === ")")
      return pattern(tokens.splice(0, 3).join(""), prefix());
    if (tokens[0] === "(") return parenthesised();
    const name = /^\w/.test(tokens[0] ?? "") ? next() : fail();
    if (tokens[0] === "++" || tokens[0] === "--") return pattern(`_${next()}`, pattern(name));
    if (!accept("(")) return pattern(name);
    const args = [expression()];
    while (accept(",")) args.push(expression());
    return followedBy(pattern(name, ...args), ")");
  }

  const parsed = text.includes(";") ? statements() : expression();
  return tokens.length === 0 ? parsed : fail();
}
