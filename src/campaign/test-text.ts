/** Programs that are text. Each is tested by the oracle that it names. */
import { judge } from "../../properties/oracles/index.js";
import { groupBy } from "../base/lists.js";
import { joinWords } from "../base/words.js";
import type { Candidate, Text } from "../core/candidate.js";
import type { Execution } from "../core/execution.js";
import { type Job, type TimeLimits, withFlags } from "../core/job.js";
import { levelOf, nameOf, type Pipeline } from "../core/pipeline.js";
import { behaviourOf, isApart, isAtRun, isSameBehaviour } from "../core/symptom.js";
import { withScratch } from "../process/scratch.js";
import { cpuSecondsSoFar } from "../process/usage.js";
import { isPlaced } from "../store/finding.js";
import { compileOnly } from "../toolchain/back-ends.js";
import { unlessLinkerDies } from "../toolchain/faults.js";
import { ifHostIsFit } from "../toolchain/host.js";
import { NOT_CLAIMED } from "../triage/compiler.js";
import { buildFindings, judgeRuns, type Run } from "../triage/disagreement.js";
import { replay } from "../triage/replay.js";
import { pipelinesAt, plainOf } from "./flags.js";
import { isFirstOfItsKind, type Tested, together, type UnitContext, type Work } from "./unit.js";

interface Outcome extends Tested {
  /** Whether it crashed in a way that this worker has seen before. Nothing if it did not crash. */
  readonly isRepeat?: boolean;
}

type Test = (candidate: Candidate<Text>, work: Work<Text>, context: UnitContext) => Promise<Outcome>;

/** A mutant may ask for a billion initialisers, so one that is slow or greedy says nothing against the compiler. */
const MUTANT_LIMITS: TimeLimits = { compileSeconds: 2, runSeconds: 1 };
const EXHAUSTED = /out of memory|^over the /;

const TESTS: Readonly<Record<Text["oracle"], Test>> = {
  compiles,
  "self-check": async (...args) => (await unlessLinkerDies(ifHostIsFit(checksItself(...args)))) ?? outcome(),
  agreement: agrees,
};

export async function testText(work: Work<Text>, context: UnitContext): Promise<Tested> {
  const parts: Tested[] = [];
  for (const candidate of work.candidates) {
    const before = cpuSecondsSoFar();
    const { isRepeat, ...tested } = await context.bill.charge(candidate.recipe.seed, () =>
      TESTS[candidate.body.oracle](candidate, work, context),
    );
    const isWasted = isRepeat || tested.refused > 0 || tested.timedOut.length > 0;
    const ground = isWasted ? 0 : (candidate.descent?.edits.length ?? 0);
    const seconds = Math.max(0, cpuSecondsSoFar() - before);
    // The time that it takes to confirm a new crash is no mark against the traits that led to it.
    if (isRepeat !== false)
      context.listener?.count(candidate, { programs: 1, seconds, ground, repeats: isRepeat ? 1 : 0 });
    parts.push(tested);
  }
  return together(parts);
}

const outcome = (changes: Partial<Outcome> = {}): Outcome => ({ checks: 1, refused: 0, timedOut: [], ...changes });

function jobOf({ body: { files, isForeign } }: Candidate<Text>, pipeline: Pipeline): Job {
  return { pipeline, files, ...(isForeign && { isForeign }) };
}

function isEndless({ execution }: Run): boolean {
  return execution.kind === "ran" && execution.finished.ending.kind === "limit";
}

/** It may be invalid or undefined, so only a crash counts. */
async function compiles(
  candidate: Candidate<Text>,
  { subjects: [subject] }: Work<Text>,
  context: UnitContext,
): Promise<Outcome> {
  const { recipe, descent, flags = [] } = candidate;
  const { executor, found, unconfirmed } = context;
  const job = jobOf(candidate, { ...(await compileOnly(subject.pipelines[0], executor)), flags });
  const first = judge(await listenedTo(candidate, job, context), job);
  if (!first) return outcome();
  const { kind, signature } = first;
  if (kind === "compile-timeout" || EXHAUSTED.test(signature)) return outcome({ timedOut: [recipe.seed] });
  if (kind === "rejects-valid") return outcome({ refused: 1 });
  const confirmed = await executor.remember(["confirmed", job.pipeline.cc], async () => new Set<string>());
  const isRepeat = confirmed.has(signature);
  const result = outcome(kind === "crash" ? { isRepeat } : { refused: 1 });
  if (isApart(kind) && !(await isFirstOfItsKind([subject.compiler, signature], executor))) return result;

  // The same place in a second program needs no second look, unless the flags for listening may have had a part in it.
  const isSure = isRepeat && isPlaced(first) && !context.advice?.listens;
  const again = isSure ? first : await replay(job, executor, MUTANT_LIMITS);
  if (again?.kind !== kind || again.signature !== signature)
    unconfirmed?.(recipe.seed, `${kind} with ${nameOf(job.pipeline)}`);
  else {
    confirmed.add(signature);
    const original = { ...job, limits: MUTANT_LIMITS, descent, observed: again.observed };
    const [levels, suspect] = [[levelOf(job.pipeline)].filter(Boolean), isApart(kind) ? NOT_CLAIMED[kind] : undefined];
    await found({
      kind,
      signature,
      compiler: subject.compiler,
      levels,
      recipe,
      traits: candidate.traits,
      original,
      suspect,
    });
  }
  return result;
}

async function listenedTo(
  candidate: Candidate,
  job: Job,
  { executor, listener, advice }: UnitContext,
): Promise<Execution> {
  const ear = await listener?.earFor(job.pipeline);
  return withScratch(async (scratch) => {
    const built = await executor.build(withFlags(job, ear?.flags ?? []), {
      compileSeconds: Math.min(MUTANT_LIMITS.compileSeconds, advice?.patience ?? Infinity),
      scratch,
      isVerbose: !!ear,
    });
    const heard = built.kind === "built" && (await ear?.read(built));
    if (heard) await listener?.hear(candidate, [...heard.values()].flat(), job.pipeline);
    return built;
  });
}

/** Its parent exits with 0, and its edits keep the meaning. Tests may rest on what C leaves open, so no suspect is kept. */
async function checksItself(candidate: Candidate<Text>, work: Work<Text>, context: UnitContext): Promise<Outcome> {
  const { recipe, descent, flags = [], needs = [] } = candidate;
  const { executor, found } = context;
  const [base] = work.subjects[0].pipelines;
  const job = jobOf(candidate, { ...base, flags, cflags: [...(base.cflags ?? []), ...needs] });
  const execution = await executor.execute(job, MUTANT_LIMITS);
  if (execution.kind === "fault") return compiles({ ...candidate, flags: [...flags, ...needs] }, work, context);
  if (!judge(execution, job)) return outcome();

  const unoptimised = { ...job.pipeline, flags: ["-O0"] };
  const runs = [
    { pipeline: unoptimised, execution: await executor.execute({ ...job, pipeline: unoptimised }, MUTANT_LIMITS) },
    { pipeline: job.pipeline, execution },
  ];
  // Then an edit is the likeliest cause, and to make sure would take a wait for every screener and witness.
  if (runs.every(isEndless)) return outcome({ timedOut: [recipe.seed] });
  const { findings, standard } = await judgeRuns({ ...job, pipeline: unoptimised }, runs, executor, {
    limits: MUTANT_LIMITS,
  });
  const ending = standard?.behaviour.ending;
  for (const finding of ending?.kind === "exit" && ending.code === 0 ? findings : []) {
    const isSure = isAtRun(finding.kind) && !finding.suspect && !finding.warning;
    if (isSure)
      await found({ ...finding, recipe, traits: candidate.traits, original: { ...finding.original, descent } });
  }
  return outcome();
}

/** It is written to mean the same to every compiler, so all pipelines must agree. */
async function agrees(
  candidate: Candidate<Text>,
  { track, subjects, candidates }: Work<Text>,
  context: UnitContext,
): Promise<Tested> {
  const { executor, found } = context;
  const { recipe } = candidate;
  const limits = { compileSeconds: Math.max(30, track.timeoutSeconds), runSeconds: track.timeoutSeconds };
  const runs: Run[] = [];
  for (const subject of subjects) {
    for (const drawn of await pipelinesAt(subject, BigInt(candidates[0].recipe.seed), executor)) {
      const runIn = async (pipeline: Pipeline): Promise<Run> => ({
        pipeline,
        execution: await executor.execute(jobOf(candidate, pipeline), limits),
      });
      const run = (await unlessLinkerDies(runIn(drawn))) ?? (await runIn(plainOf(drawn, subject)));
      // A program that does not end in the first build is the generator's fault, and the other builds are spared.
      if (isEndless(run) && runs.length === 0) return outcome({ checks: 0, timedOut: [recipe.seed] });
      runs.push(run);
    }
  }
  const behaviours = runs.flatMap(({ execution }) => (execution.kind === "ran" ? behaviourOf(execution.finished) : []));
  const allAgree =
    runs.every(({ execution }) => execution.kind !== "fault") &&
    behaviours.every((behaviour) => isSameBehaviour(behaviour, behaviours[0]));
  for (const own of allAgree ? [] : groupBy(runs, ({ pipeline }) => joinWords(pipeline.cc)).values()) {
    const job = jobOf(candidate, own[0].pipeline);
    const findings = job.pipeline.stopAt
      ? await buildFindings(job, own, executor, { limits, rejection: {} })
      : (await judgeRuns(job, own, executor, { limits, mustBuild: true })).findings;
    for (const finding of findings) await found({ ...finding, recipe });
  }
  return outcome({ checks: runs.length });
}
