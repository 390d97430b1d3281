import { table } from "../../base/text.js";
import { joinWords } from "../../base/words.js";
import type { Bug } from "../../store/bugs.js";
import type { FindingSummary } from "../../store/findings.js";
import { DEFAULT_DIR } from "../options.js";

/** What to type, in this workspace. */
export function commandLine(words: readonly string[], dir: string): string {
  return joinWords(["fuzz", ...words, ...(dir === DEFAULT_DIR ? [] : ["--dir", dir])]);
}

export function headline({ id, kind, status, compiler, flags, signature, seed }: Bug): string {
  const details = [signature, seed && `seed ${seed}`, status !== "new" && status].filter(Boolean).join(", ");
  return `${id}: ${kind} with ${joinWords([compiler, ...flags])}${details && ` (${details})`}`;
}

/** Suspects stand apart, since the compiler may be innocent of those. */
export function bugTables(bugs: readonly Bug[]): string {
  const row = ({ id, status, kind, compiler, flags, findings, pass, signature }: Bug): string[] => [
    id,
    status,
    kind,
    joinWords([compiler, ...flags]),
    String(findings),
    [pass, signature].filter(Boolean).join(": "),
  ];
  const tableOf = (some: readonly Bug[]): string =>
    table([["BUG", "STATUS", "KIND", "COMPILER", "FINDINGS", "WHERE"], ...some.map(row)]);
  const suspects = bugs.filter(({ status }) => status === "suspect");
  const others = bugs.filter(({ status }) => status !== "suspect");
  return [
    ...(others.length > 0 ? [tableOf(others)] : []),
    ...(suspects.length > 0 ? [`Suspect, so perhaps no fault of the compiler:\n${tableOf(suspects)}`] : []),
  ].join("\n\n");
}

export function findingTable(findings: readonly FindingSummary[]): string {
  return table([
    ["FINDING", "BUG", "KIND", "COMPILER", "SEED"],
    ...findings.map(({ id, bug, kind, compiler, flags, seed }) => [
      id,
      bug,
      kind,
      [compiler, ...flags].join(" "),
      seed ?? "",
    ]),
  ]);
}

/** A finding in the form of a bug that has only it. */
export function findingDocument({ cpuSeconds, foundAt, campaign, ...finding }: FindingSummary, bug: Bug): object {
  const { status, pass, firstBad, firstGood } = bug;
  return {
    ...finding,
    findings: 1,
    status,
    firstSeenCpuSeconds: cpuSeconds,
    firstSeenAt: foundAt,
    pass,
    firstBad,
    firstGood,
  };
}
