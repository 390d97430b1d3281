import type { SuiteRun } from "./index.js";
import type { Result } from "./plan.js";

const LABELS = { passed: "ok............", failed: "not ok........", skipped: "skipped......." };

/** The lines that PTS prints for a sub-test. */
export function describeResult({ status, name, address, output }: Result): string {
  return `${output}${status === "failed" ? `# task failed [${address}]\n` : ""}${LABELS[status]} ${name}`;
}

export function describeTotals({ passed, skipped, failed, seconds, results }: SuiteRun): string {
  return [
    `total time = ${seconds.toFixed(3)}`,
    "",
    "statistics:",
    `num total    = ${results.length}`,
    `num complete = ${passed}`,
    `num skipped  = ${skipped}`,
    `num failed   = ${failed}`,
  ].join("\n");
}

/** The document that `lit -o` writes. Its version is that of lit whose layout it follows. */
export function litDocument({ seconds, results }: SuiteRun): unknown {
  const codes = { passed: "PASS", failed: "FAIL", skipped: "UNSUPPORTED" };
  const tests = results.map(({ format, name, address, status, unbuilt, seconds, output, metrics }) => ({
    // One sub-test often runs several times, with different arguments.
    name: `${format} :: ${format === "pts" ? address : name}`,
    code: unbuilt ? "NOEXE" : codes[status],
    elapsed: seconds,
    output,
    metrics,
  }));
  return { __version__: [14, 0, 0], elapsed: seconds, tests };
}
