/** The other spellings of an idiom, which an optimiser should match, and its near misses, which it must not. */
import type { Random } from "../../../src/base/random.js";
import { classOf, nodesOf, OPERATOR_CLASSES, type Pattern, pattern } from "./pattern.js";

const MIRRORED: Readonly<Record<string, string>> = {
  ...{ "<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!=" },
  ...{ "+": "+", "*": "*", "&": "&", "|": "|", "^": "^" },
};
const NEGATED: Readonly<Record<string, string>> = {
  "<": ">=",
  ">": "<=",
  "<=": ">",
  ">=": "<",
  "==": "!=",
  "!=": "==",
};

const LOOKALIKES = [
  ["<", "<=", ">", ">=", "==", "!="],
  ["<", "<="],
  [">", ">="],
  ["&", "|", "^"],
  ["+", "-"],
  ["+", "|", "^"],
  ["/", "%"],
  ["&&", "||"],
  ["-_", "~_", "!_"],
  ["min", "max"],
  ["x", "y", "z"],
  ["C", "D"],
  ["K", "L"],
  ["(U)", "(S)", "(I)"],
  ["(W)", "(WU)", "(WS)", "(T)"],
  ["(N)", "(NU)", "(NS)", "(T)"],
];

const isConstant = ({ head }: Pattern): boolean => /^[A-Z\d]/.test(head);
const isAssignment = ({ head }: Pattern): boolean => /\+\+|--/.test(head) || (head.endsWith("=") && !(head in NEGATED));

/** One instance of an idiom: each class of operators settled, operands in either order, and perhaps one thing amiss. */
export function vary(idiom: Pattern, random: Random): Pattern {
  const choices = new Map<string, string>();
  const settled = (head: string): string => {
    const [word, assigns] = /^\w+=$/.test(head) ? [head.slice(0, -1), "="] : [head, ""];
    const members = OPERATOR_CLASSES[classOf(word)];
    if (!members) return head;
    if (!choices.has(word)) choices.set(word, random.pick(members));
    return choices.get(word) + assigns;
  };
  const amiss = random.chance(0.35) ? random.pick(nodesOf(idiom)) : undefined;
  const copy = (node: Pattern, isTarget: boolean): Pattern => {
    const parts = node.parts.map((part, at) => copy(part, at === 0 && isAssignment(node)));
    const spelled = respelled(pattern(settled(node.head), ...parts), random);
    return node === amiss && !isTarget ? nearMiss(spelled, random) : spelled;
  };
  return copy(idiom, false);
}

function respelled(node: Pattern, random: Random): Pattern {
  const { head } = node;
  const [a, b, c] = node.parts;
  if (head === "min" || head === "max") return node;
  if (head in MIRRORED && random.chance(isConstant(b) ? 0.06 : 0.3)) return pattern(MIRRORED[head], b, a);
  if (head === "?" && a.head in NEGATED && random.chance(0.3))
    return pattern("?", pattern(NEGATED[a.head], ...a.parts), c, b);
  return node;
}

function nearMiss(node: Pattern, random: Random): Pattern {
  const { head, parts } = node;
  if (/^(\{|if|while|do|break)$/.test(head) || isAssignment(node)) return node;
  if (isConstant(node)) return pattern(random.pick(["+", "-"]), node, pattern("1"));
  const groups = LOOKALIKES.filter((group) => group.includes(head));
  if (groups.length > 0 && random.chance(0.65))
    return pattern(random.pick(random.pick(groups).filter((other) => other !== head)), ...parts);
  if (head.startsWith("(") && random.chance(0.5)) return parts[0];
  return pattern(random.pick(["(U)", "(S)", "(N)", "(W)", "(I)", "(T)"]), node);
}
