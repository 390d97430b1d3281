/** Whether a smaller file from elsewhere still shows the same bug, and is still a sound program. */
import type { Pipeline } from "../core/pipeline.js";
import type { Kind, Reproducer } from "../store/finding.js";
import { buildAndRun } from "../toolchain/build.js";
import { behaviourOf } from "../toolchain/faults.js";
import type { TimeLimits } from "./limits.js";
import { replay } from "./replay.js";
import { type Screener, screen } from "./screen.js";
import { Specimen } from "./specimen.js";

/** What must stay true. It is plain data, since each of C-Vise's tests is a process of its own. */
export interface Interest {
  readonly kind: Kind;
  readonly signature: string;
  readonly pipeline: Pipeline;
  readonly limits: TimeLimits;
  /** Flags that make it pass. */
  readonly cure?: readonly string[];
  /** For a program that must run: who says what it prints, and whether `-fno-strict-aliasing` hid the bug at first. */
  readonly oracle?: { readonly screener: Screener; readonly mayAlias: boolean };
}

/** The tests that fail most often, and cost least, come first. */
export async function stillShows(
  interest: Interest,
  files: readonly string[],
  signal?: AbortSignal,
): Promise<Reproducer | undefined> {
  const { kind, signature, pipeline, limits, cure, oracle } = interest;
  const options = { ...limits, signal };
  const right = oracle && (await buildAndRun(oracle.screener.plain, files, options));
  if (right && (right.kind === "fault" || right.finished.ending.kind !== "exit")) return undefined;
  const expected = right && behaviourOf(right.finished);
  const symptom = await replay({ pipeline, files, expected }, options);
  if (symptom?.kind !== kind || symptom.signature !== signature) return undefined;

  const reproducer = { pipeline, files, expected, limits, observed: symptom.observed };
  const specimen = new Specimen(kind, reproducer, signal);
  // Without an oracle the program need not link, so a cure only has to get it past the compiler.
  const despiteCure = cure ? await specimen.failsWith(cure) : false;
  if (despiteCure || (oracle && despiteCure === undefined)) return undefined;
  if (!oracle) return reproducer;
  if (!oracle.mayAlias && (await specimen.failsWith(["-fno-strict-aliasing"])) === false) return undefined;
  const screening = await screen(files, oracle.screener, options);
  return screening.kind === "clean" && !screening.doubt ? reproducer : undefined;
}
