/** The graph-analytic model of each function, for Graphviz: condition, formula and join vertices. */
import { groupBy, unique } from "../../base/lists.js";
import type { Cover } from "../cover.js";
import { SIDES } from "../equivalence.js";
import { type Account, type BySide, formulaName } from "./account.js";

/** Laying out a larger graph takes minutes, and nobody could read it. */
export const MOST_DRAWN_PATHS = 128;

export function graphOf(covers: readonly Cover[], account: Account, titles: BySide<string>): string {
  const clusters = SIDES.map((side, at) => {
    const lines = [`label=${quoted(`${side}: ${titles[side]}`)}`, ...modelOf(side, covers[at], account)];
    return `  subgraph cluster_${side} {\n${lines.map((line) => `    ${line};\n`).join("")}  }\n`;
  });
  return `digraph {\n  fontname="Helvetica";\n  node [fontname="Courier"];\n  edge [fontname="Courier"];\n${clusters.join("")}}\n`;
}

function modelOf(side: string, cover: Cover, { predicates, formulas }: Account): string[] {
  type Edge = readonly [label: string, to: string];
  const vertices = new Map<string, { id: string; attributes: string; edges: readonly Edge[] }>();
  /** Ways that go on alike share their vertices. */
  const vertex = (shape: string, label: string, edges: readonly Edge[]): string => {
    const attributes = `shape=${shape}, label=${quoted(label)}`;
    const key = `${attributes} ${edges}`;
    const found = vertices.get(key) ?? { id: `${side}${vertices.size}`, attributes, edges };
    vertices.set(key, found);
    return found.id;
  };
  const rest = (entries: Cover, depth: number): string => {
    const [{ decisions, formula }] = entries;
    if (depth === decisions.length) {
      const name = formulaName(formula);
      return vertex("box", `${name}: ${formulas[name]}`, [["", vertex("oval", "result", [])]]);
    }
    const arms = groupBy(entries, (entry) => entry.decisions[depth][1]);
    // A condition that can go only one way decides nothing.
    if (arms.size === 1) return rest(entries, depth + 1);
    const edges = [...arms].map(([value, arm]): Edge => [String(Number(value)), rest(arm, depth + 1)]);
    return vertex("diamond", Object.entries(predicates)[decisions[depth][0]].join(": "), edges);
  };
  if (cover.length > 0) rest(cover.slice(0, MOST_DRAWN_PATHS), 0);

  const targets = [...vertices.values()].flatMap(({ edges }) => edges.map(([, to]) => to));
  const joins = unique(targets.filter((to, at) => targets.indexOf(to) !== at));
  return [
    ...[...vertices.values()].map(({ id, attributes }) => `${id} [${attributes}]`),
    ...joins.flatMap((id) => [`${id}_join [shape=point, width=0.12]`, `${id}_join -> ${id}`]),
    ...[...vertices.values()].flatMap(({ id, edges }) =>
      edges.map(([label, to]) => `${id} -> ${joins.includes(to) ? `${to}_join` : to} [label="${label}"]`),
    ),
  ];
}

/** Graphviz reads both backslashes and character entities in a label. */
function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(/&(?=#?\w+;)/g, "&amp;")}"`;
}
