/** A unit under the predictor: it chooses its programs, tests them, and reports what can be learnt from them. */
import { setImmediate } from "node:timers/promises";
import type { ProgramGenerator } from "../../../generators/generator.js";
import { type Filter, keeps, says } from "../../../models/model.js";
import { strategyNamed } from "../../../models/strategy.js";
import { sum } from "../../base/lists.js";
import { cpuSecondsSoFar } from "../../process/usage.js";
import type { Plan } from "../../store/plan.js";
import type { Tested, UnitContext, UnitResult } from "../unit.js";
import { type Candidate, Candidates, charge, sizeOf, timed } from "./candidates.js";
import { type Guidance, studyQuota } from "./guidance.js";
import { MOST_ROUNDS, seedInRound } from "./rounds.js";

type Test = (
  plan: Plan,
  generator: ProgramGenerator,
  seeds: readonly bigint[],
  context: UnitContext,
) => Promise<Tested>;

export async function runGuided(
  plan: Plan,
  seeds: readonly bigint[],
  { filter, study, watch, ...sensor }: Guidance,
  test: Test,
  context: UnitContext,
): Promise<UnitResult> {
  const started = cpuSecondsSoFar();
  const candidates = new Candidates(plan, sensor, context.signal);
  const quota = studyQuota(sensor, seeds.length);
  const screening = await timed(async () =>
    filter
      ? screen(plan, seeds, candidates, { filter, quota, signal: context.signal })
      : { chosen: seeds.map((seed) => candidates.of(seed)), skipped: 0 },
  );
  const { chosen, skipped } = screening.result;

  await candidates.make(chosen);
  const generator = candidates.remembering(chosen);
  const failed = new Set<string | undefined>();
  const found: UnitContext["found"] = (finding) => {
    failed.add(finding.recipe?.seed);
    context.found(finding);
  };
  const tested: Tested[] = [];
  for (const batch of generator.kind === "trials" ? [chosen] : chosen.map((one) => [one])) {
    const batchSeeds = batch.map(({ seed }) => seed);
    tested.push(await charge(batch, "testing", () => test(plan, generator, batchSeeds, { ...context, found }), sizeOf));
  }

  const timedOut = tested.flatMap((part) => part.timedOut);
  const isNotable = ({ recipe: { seed } }: Candidate): boolean => failed.has(seed) || timedOut.includes(seed);
  const studied = chosen
    .filter((candidate, at) => (study === "all" && at < quota) || (study && isNotable(candidate)))
    .slice(0, 2 * quota);
  const probing = await timed(async () => {
    await candidates.measure(studied);
    return watch ? candidates.behavioursOf(chosen) : undefined;
  });
  const observations = chosen.map((candidate, at) => ({
    seed: candidate.recipe.seed,
    timedOut: timedOut.includes(candidate.recipe.seed),
    cost: candidate.cost,
    features: studied.includes(candidate) ? [...(candidate.features ?? [])] : undefined,
    behaviours: probing.result && [...probing.result[at]],
  }));
  const cpuSeconds = { total: cpuSecondsSoFar() - started, screening: screening.seconds, probing: probing.seconds };
  return {
    programs: chosen.length,
    skipped,
    timeouts: timedOut.length,
    checks: sum(tested.map(({ checks }) => checks)),
    timedOut,
    lesson: { observations, cpuSeconds },
  };
}

/** Fills every place of a unit with a candidate that the strategy keeps, so that batches stay as large as ever. */
async function screen(
  plan: Plan,
  seeds: readonly bigint[],
  candidates: Candidates,
  { filter, quota, signal }: { filter: Filter; quota: number; signal?: AbortSignal },
): Promise<{ chosen: Candidate[]; skipped: number }> {
  const strategy = strategyNamed(plan.strategy);
  const { steering } = filter;
  const chosen: Candidate[] = [];
  let drawn = 0;
  const draw = (): Candidate => {
    const place = drawn++;
    return candidates.of(seedInRound(seeds[place % seeds.length], Math.floor(place / seeds.length)));
  };
  const isExhausted = (): boolean => drawn >= (MOST_ROUNDS - 1) * seeds.length;
  // A probe that takes a whole batch in one process is given whole batches. Any other probes no more than is needed.
  const wanted = (): number => (candidates.isBatched ? seeds.length : Math.min(quota, seeds.length - chosen.length));

  while (chosen.length < seeds.length && !isExhausted()) {
    const batch: Candidate[] = [];
    while (batch.length < wanted() && !isExhausted()) {
      const candidate = draw();
      if (!steering || says(steering, candidates.settingsOf(candidate))) batch.push(candidate);
    }
    await candidates.measure(batch);
    chosen.push(...batch.filter(({ features }) => features && keeps(strategy, filter, features)));
    for (const candidate of chosen.slice(quota)) candidate.features = undefined;
    await setImmediate();
    signal?.throwIfAborted();
  }
  // A filter that keeps next to nothing must not bring the campaign to a halt.
  while (chosen.length < seeds.length) chosen.push(draw());
  return { chosen: chosen.slice(0, seeds.length), skipped: drawn - seeds.length };
}
