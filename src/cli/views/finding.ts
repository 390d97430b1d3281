import { plural } from "../../base/text.js";
import type { Bug } from "../../store/bugs.js";
import { bestOf, type StoredFinding } from "../../store/findings.js";
import { commandsOf, contrast, inputOf, labelled, sourceOf } from "./failure.js";

export function findingDetails(finding: StoredFinding) {
  const best = bestOf(finding);
  return {
    finding: finding.id,
    version: finding.compiler.version,
    target: finding.compiler.triple,
    levels: finding.levels,
    commands: commandsOf(best),
    input: inputOf(best, best.observed) ?? null,
    ...contrast(best, { ...finding, observed: best.observed }),
    reduced: finding.reduced !== undefined,
    suspect: finding.suspect ?? null,
    recipe: finding.recipe ?? null,
    source: sourceOf(best),
  };
}

export function findingText(finding: StoredFinding, bug: Bug): string {
  const { commands, input, expected, actual, source } = findingDetails(finding);
  const { compiler, recipe } = finding;
  return [
    labelled([
      ["Bug", `${bug.id} (${bug.status}, ${plural(bug.findings, "finding")})`],
      ["Finding", `${finding.id}${recipe ? ` (${recipe.generator} generator, seed ${recipe.seed})` : ""}`],
      ["Kind", finding.kind],
      ["Suspect", finding.suspect],
      ["Compiler", compiler.banner || compiler.family],
      ["Target", compiler.triple],
      ["Fails at", finding.levels.join(" ")],
      ["Commands", commands.join("\n")],
      ["Input", input],
      ["Expected", expected],
      ["Actual", actual],
    ]),
    "",
    source.trimEnd(),
  ].join("\n");
}
