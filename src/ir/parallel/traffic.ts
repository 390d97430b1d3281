import { unique } from "../../base/lists.js";
import type { Block } from "../nodes.js";
import { clausesOf } from "./directives.js";
import { changedIn, isDirected, mentionedIn } from "./mentions.js";
import { nestOf } from "./nest.js";

/** The variables that the loops of a DVMH region share with the host. */
export function trafficOf(loops: Block): { used: string[]; changed: string[] } {
  const shared = (namesIn: (block: Block) => Set<string>): string[] =>
    unique(
      loops.filter(isDirected).flatMap((loop) => {
        const own = [...clausesOf(loop.directive, "private"), ...nestOf(loop).map(({ index }) => index)];
        return [...namesIn([loop])].filter((name) => !own.some((one) => one.name === name));
      }),
    );
  return { used: shared(mentionedIn), changed: shared(changedIn) };
}
