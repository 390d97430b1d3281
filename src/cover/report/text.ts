/** What `fuzz equiv` prints. The verdict comes last, where a reader's eye is. */
import { plural, table } from "../../base/text.js";
import { FEW_PREDICATES } from "../dont-cares.js";
import { SIDES } from "../equivalence.js";
import type { Account, BySide, Input, Side } from "./account.js";

const MOST_ROWS = 24;

const FATES = {
  "no input": "cannot occur",
  "same values": "the formulas are equal there",
  differs: "the results differ",
  open: "not settled",
};

export function inputText(input: Input): string {
  return (
    Object.entries(input)
      .map(([name, value]) => `${name} = ${value}`)
      .join(", ") || "no parameters"
  );
}

/** `titles` name the functions, and `compiler` what built them. */
export function accountText(account: Account, titles: BySide<string>, compiler: string): string {
  const { predicates, formulas, covers, dontCares, overlaps, subtractions, tests, crossTesting, karnaughMap } = account;
  const names = Object.keys(predicates);
  const order = names[0] === "P1" ? `P1 to P${names.length}` : names.join("");
  const over = order && `, over ${order}`;
  const digits = (cube: string): string => cube || "always";
  const partial = !covers.A.complete || !covers.B.complete;
  const cover = (side: Side): string => {
    const { cubes, complete, folded } = covers[side];
    const notes = [
      complete ? "" : " (paths are missing)",
      folded ? " (branches that meet again are in the formulas)" : "",
    ];
    return section(
      `Cover of ${side}${over}${notes.join("")}`,
      cubes.map(({ cube, formula }) => [digits(cube), formula]),
    );
  };
  const subtraction = (side: Side, at: number): string =>
    section(
      `${side} # ${SIDES[1 - at]}`,
      subtractions[side].map(({ cube, formula }) => [digits(cube), formula]),
      partial ? "not known" : "empty",
    );
  const testsOf = (side: Side): string =>
    section(
      `Tests of ${side}`,
      tests[side].map(({ cube, formula, input, pairedOn }) => [
        digits(cube),
        formula,
        inputText(input),
        pairedOn ? `pair on ${pairedOn}` : "",
      ]),
    );
  const { agree, differ, skipped } = crossTesting;
  return [
    SIDES.map((side) => `${side}: ${titles[side]}`).join("\n"),
    section("Predicates", Object.entries(predicates)),
    section("Formulas", Object.entries(formulas)),
    ...SIDES.map(cover),
    section(
      "Don't-cares",
      dontCares.map((cube) => [cube]),
      names.length > FEW_PREDICATES ? "none found" : "none",
    ),
    section(
      "Cubes with different formulas",
      overlaps.map(({ cube, formulas: { A, B }, fate }) => [digits(cube), `${A}/${B}`, FATES[fate]]),
    ),
    ...SIDES.map(subtraction),
    ...(karnaughMap
      ? [`Karnaugh map (A/B where they differ, - for a don't-care, ? for no formula)\n${indented(karnaughMap)}`]
      : []),
    ...SIDES.map(testsOf),
    `Cross-testing, built with ${compiler}: ${plural(agree + differ, "input")}, of which ${differ} gave different results` +
      (skipped > 0 ? `; ${skipped} more left out, since only one function has a result there` : ""),
    undefinedText(account),
    verdictText(account),
  ].join("\n\n");
}

function undefinedText({ undefinedBehaviour: { found, complete } }: Account): string {
  const rows = found.map(({ side, reason, input, alone }) => [
    side,
    reason,
    inputText(input),
    alone ? `only in ${side}` : "",
  ]);
  const title = `Undefined behaviour${complete || found.length === 0 ? "" : " (there may be more)"}`;
  return section(title, rows, complete ? "none" : "none found");
}

function verdictText({ verdict, counterexample, results, reason, undefinedBehaviour }: Account): string {
  if (counterexample)
    return `different: for ${inputText(counterexample)}, A gives ${results?.A} and B gives ${results?.B}`;
  if (reason) return `unknown: ${reason}`;
  return undefinedBehaviour.found.length > 0 ? `${verdict}, on the inputs on which both are defined` : verdict;
}

function section(title: string, rows: readonly (readonly string[])[], empty = "none"): string {
  if (rows.length === 0) return `${title}: ${empty}`;
  const rest = rows.length > MOST_ROWS ? "\n… (--json lists more)" : "";
  return `${title}\n${indented(table(rows.slice(0, MOST_ROWS)) + rest)}`;
}

function indented(text: string): string {
  return text.replace(/^/gm, "  ");
}
