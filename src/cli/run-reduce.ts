import { UserError } from "../base/errors.js";
import { plural } from "../base/text.js";
import { joinWords } from "../base/words.js";
import { flagsOf } from "../core/pipeline.js";
import type { Reproducer } from "../store/finding.js";
import { bestOf } from "../store/findings.js";
import { using, Workspace } from "../store/workspace.js";
import { cviseReducer } from "../triage/cvise.js";
import { Triage } from "../triage/triage.js";
import type { ReduceOptions } from "./commands/reduce.js";
import { interruption, printResult } from "./output.js";
import { commandLine } from "./views/bugs.js";
import { sourceOf } from "./views/failure.js";

/** Node's timers overflow beyond this. */
const LONGEST_MILLISECONDS = 2 ** 31 - 1;

export async function reduce(id: string, options: ReduceOptions): Promise<void> {
  const { maxSeconds, jobs, dir } = options;
  const timer = maxSeconds ? [AbortSignal.timeout(Math.min(LONGEST_MILLISECONDS, Math.ceil(1000 * maxSeconds)))] : [];
  const signals = [interruption(), ...timer];
  await using(Workspace.read(dir), async (workspace) => {
    const finding = workspace.findingFor(id);
    const triage = new Triage(workspace, { signal: AbortSignal.any(signals) });
    const obstacle = await triage.obstacleFor(finding);
    if (obstacle) throw obstacle;
    const isStopped = (): boolean => signals.some(({ aborted }) => aborted);
    const reducer = finding.original.trial ? undefined : cviseReducer(jobs, console.error);
    const fails = await triage.reduce(finding.id, reducer).catch((error) => {
      if (!isStopped()) throw error;
      return true;
    });
    if (!fails)
      throw new UserError(`${finding.id} no longer fails, so there is nothing to reduce. Has the compiler changed?`);

    const result = workspace.findingFor(finding.id);
    const best = bestOf(result);
    const document = {
      finding: result.id,
      bug: result.bug,
      finished: !isStopped(),
      lines: { before: linesIn(finding.original), after: linesIn(best) },
      flags: flagsOf(best.pipeline),
      source: sourceOf(best),
    };
    console.error(
      `${isStopped() ? "Stopped. Reduced" : "Reduced"} ${result.id} from ${document.lines.before} to ${plural(document.lines.after, "line")}, ` +
        `with ${joinWords([...best.pipeline.cc, ...document.flags])}.\n` +
        `${isStopped() ? "To go on" : "The report"}: ${commandLine([isStopped() ? "reduce" : "show", result.id], dir)}`,
    );
    printResult(options, document, () => document.source.trimEnd());
  });
}

function linesIn({ files }: Reproducer): number {
  return files.flatMap((file) => file.split("\n")).filter((line) => line.trim()).length;
}
