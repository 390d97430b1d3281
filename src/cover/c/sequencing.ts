/** C11 6.5: an object must not be changed and also used, with no sequence point between. Calls here have no effects. */
import type { Expression } from "../../ir/nodes.js";
import { operandsOf } from "../../ir/walk.js";
import { type Node, Refusal } from "./syntax.js";

interface Effects {
  /** Variables that are read or written. An array counts as one. */
  readonly used: readonly string[];
  readonly written: readonly string[];
}

export function checkSequencing(expression: Expression, at: Node): void {
  const refuse = (name: string | undefined): void => {
    if (name === undefined) return;
    const what = `an expression that changes ${name.replace(/\$\d+$/, "")} and also uses it, in no fixed order`;
    throw new Refusal(at, what, "Split it into two statements.");
  };
  const effectsOf = (node: Expression): Effects => {
    if (node.kind === "variable") return { used: [node.name], written: [] };
    const parts = operandsOf(node).map(effectsOf);
    const changed = node.kind === "assign" ? variableOf(node.target) : undefined;
    if (node.kind !== "logical" && node.kind !== "comma" && node.kind !== "conditional") {
      for (const part of parts) {
        refuse(part.written.find((name) => parts.some((other) => other !== part && other.used.includes(name))));
      }
    }
    const stored =
      node.kind === "builtin" && node.args[2]?.kind === "address" ? variableOf(node.args[2].operand) : changed;
    const all = (side: keyof Effects): string[] => [...new Set(parts.flatMap((part) => part[side]))];
    return { used: all("used"), written: stored ? [...all("written"), stored] : all("written") };
  };
  effectsOf(expression);
}

function variableOf(lvalue: Expression): string | undefined {
  return lvalue.kind === "index" ? variableOf(lvalue.base) : lvalue.kind === "variable" ? lvalue.name : undefined;
}
