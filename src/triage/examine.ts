/** Learns what can be learnt of one finding: its pass, a smaller form, and its history. It stores nothing. */
import { decodeTrial } from "../ir/trial.js";
import type { Evidence, Finding, Reproducer } from "../store/finding.js";
import type { Executor } from "../toolchain/executor.js";
import { type Blame, blame } from "./blame.js";
import type { History } from "./history.js";
import { limitsFor } from "./limits.js";
import { shapeOfMutant } from "./mutant-shape.js";
import { isIntermittent } from "./rate.js";
import { reduceFinding } from "./reduce.js";
import type { Finisher } from "./reduce-text.js";
import type { ReduceOptions } from "./reduce-trial.js";
import type { Releases } from "./releases.js";
import { rootOf } from "./root.js";
import { INTERMITTENT, kinOf, shapeOf } from "./shape.js";
import { Specimen } from "./specimen.js";
import { vote, voterFor } from "./vote.js";

export interface Examination {
  readonly evidence: Evidence;
  readonly reduced?: Reproducer;
  /** Where another compiler has had a vote on the reduced program: why the finding is suspect, if it is. */
  readonly vote?: { readonly suspect?: string };
}

export interface ExamineOptions extends Omit<ReduceOptions, "cure"> {
  /** What is known of this finding already. */
  readonly evidence?: Evidence;
  /** What is known of other bugs, which is tried first. */
  readonly known?: readonly Evidence[];
  readonly releases?: Releases;
  readonly history?: History;
  readonly finisher?: Finisher;
  /** Hears the evidence of the program as it is, and says whether to reduce it. By default it is reduced. */
  readonly wantsReduction?: (evidence: Evidence) => boolean;
}

/** The finding's `original` is the form to start from. Gives nothing if that no longer fails. */
export async function examine(
  finding: Finding,
  executor: Executor,
  options: ExamineOptions = {},
): Promise<Examination | undefined> {
  const { kind, original } = finding;
  const { known = [], wantsReduction = () => true } = options;
  const specimen = new Specimen(kind, original, executor);
  const first = options.evidence ? undefined : await blame(specimen, known);
  const found = options.evidence ?? (first && (await evidenceOf(first, !original.trial)));
  if (!found) return undefined;
  const evidence = await dated(found, specimen, finding, options);
  if (!wantsReduction(evidence)) return { evidence };

  const before = first ?? (await blame(specimen, [evidence]));
  if (!before) return undefined;
  const reducing = { ...options, cure: await before.cure() };
  const reduced = await reduceFinding(finding, executor, reducing);
  options.onBetter?.(reduced);
  const smaller = new Specimen(kind, reduced, executor);
  const after = await blame(smaller, [before]);
  if (!after) return undefined;
  // What was learnt of the larger program stands until it can be learnt of this one.
  const { releases, commits } = evidence;
  const learnt = {
    ...(await evidenceOf(after, true)),
    isReduced: true,
    shape: shapeOfFailure(await rootOf({ ...finding, original: reduced }, executor, reducing), after.pass),
    releases,
    commits,
  };
  return {
    evidence: await dated(learnt, smaller, finding, options, true),
    reduced,
    vote: await voteAgain(finding, reduced, executor),
  };
}

/** With no pass to go by, every detail of a tree counts. */
export function shapeOfFailure(reproducer: Reproducer, pass: string | undefined): string[] | undefined {
  const { trial, rate, descent } = reproducer;
  if (descent) return shapeOfMutant(reproducer, descent);
  const shape = trial && shapeOf(decodeTrial(trial).program);
  return shape && [...(pass ? kinOf(shape) : shape), ...(isIntermittent(rate) ? [INTERMITTENT] : [])];
}

/** The search for a cure is spared where the program will not be shown. */
async function evidenceOf({ pass, made, cure, stopBefore }: Blame, withCure: boolean): Promise<Evidence> {
  return { pass, made, cure: withCure ? ((await cure()) ?? stopBefore) : undefined };
}

async function dated(
  evidence: Evidence,
  specimen: Specimen,
  { compiler }: Finding,
  { releases, history, known = [] }: ExamineOptions,
  isNewForm = false,
): Promise<Evidence> {
  const isDated = !isNewForm && evidence.releases?.among === releases?.key;
  return {
    ...evidence,
    releases: (isDated ? undefined : await releases?.span(specimen, compiler)) ?? evidence.releases,
    commits: (await history?.span(specimen, known)) ?? evidence.commits,
  };
}

/** A large program may meet another bug in the voter, and a reduced one may have drifted. It is the one that is shown. */
async function voteAgain({ kind, signature, recipe }: Finding, reproducer: Reproducer, executor: Executor) {
  // The first vote may have been taken on another machine, and stands where this one has no voter.
  if (!reproducer.trial || !recipe || !(await voterFor(reproducer.pipeline, recipe.target, executor))) return undefined;
  const failing = { symptom: { kind, signature, observed: reproducer.observed }, reproducer };
  return { suspect: await vote(failing, recipe.target, executor, limitsFor(reproducer)) };
}
