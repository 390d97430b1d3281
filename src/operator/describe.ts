import { table } from "../base/text.js";
import type { Result } from "../core/property.js";
import { show } from "../core/values.js";
import type { Failure, Judgement } from "./judge.js";

const SHOWN_LINES = 12;

export function describeFailure({ input, results, reason }: Failure<unknown, unknown>, compiler: string): string {
  const okays = results.filter((result) => result.kind === "ok");
  // A plain property gives no reason, and it may be about the metrics.
  const metrics = reason ? [] : okays.filter((result) => "codeLines" in result.metrics);
  const outputs = results.flatMap((result) => (result.kind === "fault" && result.fault.output.trim()) || []);
  return [
    reason ?? "the property is false",
    table([
      ["input", show(input)],
      ...results.map((result) => [result.transformer, describeResult(result)]),
      ...metrics.map((result) => [`metrics of ${result.transformer}`, show(result.metrics)]),
      ["under test", compiler],
    ]),
    ...[...new Set(outputs)].flatMap((output) => output.split("\n").slice(0, SHOWN_LINES)),
  ].join("\n");
}

/** One line. */
export function describeJudgement(judgement: Judgement<unknown, unknown>): string {
  const outcome = judgement.kind === "discarded" ? judgement.reason : judgement.results.map(describeResult).join(" | ");
  return `${judgement.kind} ${show(judgement.input)}: ${outcome}`;
}

function describeResult(result: Result<unknown>): string {
  return result.kind === "ok" ? show(result.value) : `${result.fault.kind}: ${result.fault.signature}`;
}
