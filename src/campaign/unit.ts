/** A unit is a fixed range of seeds. What it does follows from the plan and its position, never from jobs or timing. */
import type { ProgramGenerator } from "../../generators/generator.js";
import { generatorNamed } from "../../generators/index.js";
import { groupBy, range, unique } from "../base/lists.js";
import type { Counts } from "../store/campaigns.js";
import type { Finding } from "../store/finding.js";
import type { Plan, Subject } from "../store/plan.js";
import type { Guidance, Lesson } from "./predictor/guidance.js";
import { runGuided } from "./predictor/guided-unit.js";
import { testFiles } from "./test-files.js";
import { testTrials } from "./test-trials.js";

export interface Unit {
  readonly position: number;
  /** Less than the plan's size only where a budget of programs ends. */
  readonly size: number;
  /** From the predictor. With a filter, other seeds take the places of those that it drops. */
  readonly guidance?: Guidance;
}

export interface UnitResult extends Counts {
  /** The seeds of the programs that timed out. */
  readonly timedOut?: readonly string[];
  /** For a unit with guidance. */
  readonly lesson?: Lesson;
  /** The model that filtered it. */
  readonly model?: string;
}

export interface UnitContext {
  readonly signal?: AbortSignal;
  /** Gets each finding as soon as it is confirmed. */
  readonly found: (finding: Finding) => void;
  /** Hears of each failure that did not come again alone. */
  readonly unconfirmed?: (seed: string, what: string) => void;
}

/** Some seeds, and compilers that all get the same program for each. */
export interface Work {
  readonly plan: Plan;
  readonly subjects: readonly Subject[];
  readonly seeds: readonly bigint[];
}

export type Tested = Required<Pick<UnitResult, "checks" | "timedOut">>;

export function seedsOf({ seed, unitSize }: Plan, { position, size }: Unit): bigint[] {
  return range(size).map((offset) => BigInt.asUintN(64, BigInt(seed) + BigInt(position * unitSize + offset)));
}

export async function runUnit(plan: Plan, unit: Unit, context: UnitContext): Promise<UnitResult> {
  const seeds = seedsOf(plan, unit);
  if (unit.guidance) return runGuided(plan, seeds, unit.guidance, testSeeds, context);
  const tested = await testSeeds(plan, generatorNamed(plan.generator), seeds, context);
  return { programs: seeds.length, skipped: 0, timeouts: tested.timedOut.length, ...tested };
}

async function testSeeds(
  plan: Plan,
  generator: ProgramGenerator,
  seeds: readonly bigint[],
  context: UnitContext,
): Promise<Tested> {
  const dialectOf = ({ target, features, weights }: Subject): string =>
    JSON.stringify([target, generator.kind === "trials" && features, weights]);
  let checks = 0;
  const timedOut: string[] = [];
  for (const subjects of groupBy(plan.subjects, dialectOf).values()) {
    const work = { plan, subjects, seeds };
    const tested = await (generator.kind === "trials"
      ? testTrials(generator, work, context)
      : testFiles(generator, work, context));
    checks += tested.checks;
    timedOut.push(...tested.timedOut);
  }
  return { checks, timedOut: unique(timedOut) };
}
