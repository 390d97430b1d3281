/** Programs in the IR: each pipeline must build them, and where they run, compute just what the interpreter does. */
import { exact, type Inexact } from "../../properties/oracles/exact.js";
import { ToolFailure } from "../base/errors.js";
import { groupBy, unique } from "../base/lists.js";
import type { Candidate, Tree } from "../core/candidate.js";
import { levelOf, mostAmbitious, nameOf, type Pipeline } from "../core/pipeline.js";
import { isApart, isSlow, type Kind } from "../core/symptom.js";
import { FEATURES } from "../ir/features.js";
import { expectedOf } from "../ir/interpret/interpreter.js";
import type { Program } from "../ir/nodes.js";
import { withScratch } from "../process/scratch.js";
import type { Subject } from "../store/plan.js";
import { POSITION_IN_NAME } from "../toolchain/batch.js";
import { unlessLinkerDies } from "../toolchain/faults.js";
import { TrialRunner } from "../toolchain/trial-runner.js";
import { confirm } from "../triage/confirm.js";
import { patientLimits, runnerLimits } from "../triage/limits.js";
import type { Failing } from "../triage/reproducer.js";
import { everyKinOf, holdsKin } from "../triage/shape.js";
import { vote } from "../triage/vote.js";
import type { Ear } from "./ears.js";
import { pipelinesAt, plainOf } from "./flags.js";
import type { Listener } from "./listener.js";
import { isFirstOfItsKind, type Tested, type UnitContext, type Work } from "./unit.js";

/** How a candidate seemed to fail in a batch. */
interface Miss extends Inexact {
  readonly subject: Subject;
  readonly pipeline: Pipeline;
}

/** Where this many programs of a unit fail only in their batch, and most do, it is the batch that does not work. */
const MOST_UNCONFIRMED = 10;

export async function testTrees(work: Work<Tree>, context: UnitContext): Promise<Tested> {
  const { executor, listener } = context;
  const candidates = work.candidates.filter(({ body }) => expectedOf(body.trial));
  const programs = candidates.map(({ body }) => body.trial.program);
  const misses = new Map<Candidate<Tree>, Miss[]>();
  const refused = new Set<Candidate<Tree>>();
  let checks = 0;
  await withScratch(async (scratch) => {
    const runner = new TrialRunner(executor, scratch, likelyToHang(programs, context));
    for (const subject of work.subjects) {
      let left = candidates;
      const pipelines = [...(await pipelinesAt(subject, BigInt(work.candidates[0].recipe.seed), executor))];
      const watched = mostAmbitious(pipelines);
      for (const pipeline of pipelines) {
        const ear = pipeline === watched ? await listener?.earFor(pipeline) : undefined;
        const reporting = ear ? { ...pipeline, flags: [...pipeline.flags, ...ear.flags] } : pipeline;
        const trials = left.map(({ body }) => body.trial);
        const running = runner.run(reporting, trials, runnerLimits(pipeline));
        const outcomes = await (subject.pipelines.includes(pipeline) ? running : unlessLinkerDies(running));
        if (!outcomes) {
          pipelines.push(plainOf(pipeline, subject));
          continue;
        }
        if (ear && listener) await listen(runner, reporting, left, ear, listener);
        left = left.filter((candidate, at) => {
          const { trial } = candidate.body;
          const miss = exact(trial, outcomes[at], pipeline);
          checks += pipeline.stopAt ? 1 : trial.inputs.length;
          if (miss) misses.set(candidate, [...(misses.get(candidate) ?? []), { ...miss, subject, pipeline }]);
          // What a target lacks at one level it lacks at the next, and each refusal costs a split of the batch.
          const isRefused = !!miss && kindFor(subject, miss.kind) === "unsupported";
          if (isRefused) refused.add(candidate);
          // Each further pipeline would wait for a hang again, and one is enough to report it.
          return !isRefused && !(miss && isSlow(miss.kind));
        });
      }
    }
  });

  let unconfirmed = 0;
  for (const candidate of misses.keys()) listener?.failed(candidate);
  const stalled = candidates.filter((candidate) => misses.get(candidate)?.some(({ kind }) => isSlow(kind)));
  listener?.stalled(
    programs,
    stalled.map(({ body }) => body.trial.program),
  );
  const spared = await notWorthWaitingFor(
    stalled.filter((each) => misses.get(each)?.every(({ kind }) => isSlow(kind))),
    context,
  );
  for (const candidate of candidates.filter((each) => misses.has(each) && !spared.includes(each))) {
    const reporting = () => report(candidate, misses.get(candidate) ?? [], programs, context);
    if (await context.bill.charge(candidate.recipe.seed, reporting)) continue;
    if (++unconfirmed >= MOST_UNCONFIRMED && misses.size > candidates.length / 2) {
      throw new ToolFailure("most programs fail in their batch and pass alone, so nothing was tested.");
    }
  }
  return { checks, refused: refused.size, timedOut: stalled.map(({ recipe }) => recipe.seed) };
}

function likelyToHang(programs: readonly Program[], { advice }: UnitContext): Set<Program> {
  const constructs = advice?.starved?.filter(({ isSlow }) => isSlow) ?? [];
  const hasOne = (parts: readonly string[]): boolean => constructs.some(({ shape }) => holdsKin(parts, shape));
  return new Set(constructs.length > 0 ? programs.filter((program) => hasOne(everyKinOf(program))) : []);
}

/**
 * To confirm a hang takes ten times as long as to meet it. So a search confirms one in a unit, and none that shares a
 * starved construct with an earlier one. The others count only as time-outs.
 */
async function notWorthWaitingFor(stalled: readonly Candidate<Tree>[], { advice, executor }: UnitContext) {
  if (!advice?.sparesHangs) return [];
  const earlier = await executor.remember(["hangs waited for"], async (): Promise<(readonly string[])[]> => []);
  const known = advice.starved?.filter(
    ({ isSlow, shape }) => isSlow && earlier.some((parts) => holdsKin(parts, shape)),
  );
  const partsOf = ({ body }: Candidate<Tree>): readonly string[] => everyKinOf(body.trial.program);
  const odd = stalled.find((candidate) => !known?.some(({ shape }) => holdsKin(partsOf(candidate), shape)));
  if (odd) earlier.push(partsOf(odd));
  return stalled.filter((candidate) => candidate !== odd);
}

async function listen(
  runner: TrialRunner,
  pipeline: Pipeline,
  candidates: readonly Candidate<Tree>[],
  ear: Ear,
  listener: Listener,
) {
  const byProgram = new Map(candidates.map((candidate) => [candidate.body.trial.program, candidate]));
  for (const [built, programs] of runner.buildsOf(pipeline)) {
    const heard = await ear.read(built);
    if (!heard) continue;
    const fired = groupBy(heard, ([symbol]) => Number(POSITION_IN_NAME.exec(symbol)?.[1]));
    for (const [position, program] of programs) {
      const signals = fired.get(position)?.flatMap(([, some]) => some) ?? [];
      await listener.hear(byProgram.get(program) as Candidate, signals, pipeline);
    }
  }
}

/** Says false if none of its misses came again alone. */
async function report(
  { recipe, traits, body: { trial } }: Candidate<Tree>,
  misses: readonly Miss[],
  programs: readonly Program[],
  { executor, found, unconfirmed }: UnitContext,
): Promise<boolean> {
  const neighbours = programs.filter((program) => program !== trial.program);
  let isExplained = false;
  for (const [subject, ofSubject] of groupBy(misses, (miss) => miss.subject)) {
    const without = FEATURES.filter((feature) => !subject.features.includes(feature));
    // Misses of two kinds may turn out to be one failure.
    const reported = new Set<Kind>();
    for (const alike of groupBy(ofSubject, ({ kind }) => kind).values()) {
      const [{ pipeline, kind, signature }] = alike;
      if (isApart(kindFor(subject, kind)) && !(await isFirstOfItsKind([subject.compiler, signature], executor))) {
        isExplained = true;
        continue;
      }
      const options = { ...patientLimits(pipeline, [trial]), without };
      let failing: Failing | undefined;
      for (const miss of alike) failing ??= await confirm({ ...miss, trial, neighbours }, executor, options);
      if (!failing) unconfirmed?.(recipe.seed, `${kind} with ${nameOf(pipeline)}`);
      if (!failing || reported.has(failing.symptom.kind)) continue;
      isExplained = true;
      reported.add(failing.symptom.kind);
      const { reproducer } = failing;
      const symptom = { ...failing.symptom, kind: kindFor(subject, failing.symptom.kind) };
      const shownAt = alike.findIndex((miss) => levelOf(miss.pipeline) === levelOf(reproducer.pipeline));
      await found({
        kind: symptom.kind,
        signature: symptom.signature,
        compiler: subject.compiler,
        levels: unique(alike.slice(shownAt).map((miss) => levelOf(miss.pipeline))).filter(Boolean),
        recipe,
        traits,
        original: reproducer,
        suspect: await vote({ symptom, reproducer }, subject.target, executor, options),
      });
    }
  }
  return isExplained;
}

function kindFor({ mayRefuse }: Subject, kind: Kind): Kind {
  return mayRefuse && kind === "rejects-valid" ? "unsupported" : kind;
}
