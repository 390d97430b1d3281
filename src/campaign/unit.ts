/** A unit is a fixed range of seeds on one track. What it does follows from the plan and from itself, never from timing. */
import { sourceNamed } from "../../generators/index.js";
import { groupBy, range, sum, unique } from "../base/lists.js";
import type { Advice, Feedback } from "../core/advice.js";
import type { Candidate, Text, Tree } from "../core/candidate.js";
import type { Recipe } from "../ir/recipe.js";
import type { Counts } from "../store/campaigns.js";
import type { Finding } from "../store/finding.js";
import { type Plan, type Subject, strideOf, type Track } from "../store/plan.js";
import type { Executor } from "../toolchain/executor.js";
import { againstBaseline } from "../triage/baseline.js";
import { Bill, type Costs } from "./bill.js";
import { Listener } from "./listener.js";
import type { Guidance, Lesson } from "./predictor/guidance.js";
import { runGuided } from "./predictor/guided-unit.js";
import { selected } from "./select.js";
import { testText } from "./test-text.js";
import { testTrees } from "./test-trees.js";

export interface Unit {
  readonly position: number;
  /** Its place among the plan's tracks. */
  readonly track: number;
  /** Less than the track's size only where a budget of programs ends. */
  readonly size: number;
  /** From the predictor. With a filter, other seeds take the places of those that it drops. */
  readonly guidance?: Guidance;
  /** From the search. */
  readonly advice?: Advice;
}

export interface UnitResult extends Counts {
  /** The seeds of the programs that timed out. */
  readonly timedOut?: readonly string[];
  /** For a unit with guidance. */
  readonly lesson?: Lesson;
  /** For a unit with advice. */
  readonly feedback?: Feedback;
  readonly costs?: Costs;
  /** The model that filtered it. */
  readonly model?: string;
}

export interface Listeners {
  /** Gets each finding as soon as it is confirmed. */
  readonly found: (finding: Finding) => void;
  /** Hears of each failure that did not come again alone. */
  readonly unconfirmed?: (seed: string, what: string) => void;
}

export interface UnitContext extends Pick<Listeners, "unconfirmed"> {
  readonly executor: Executor;
  readonly advice?: Advice;
  readonly listener?: Listener;
  readonly bill: Bill;
  readonly found: (finding: Finding) => Promise<void>;
}

/** Some candidates, and compilers that all get the same ones. */
export interface Work<Body extends Tree | Text> {
  readonly track: Track;
  readonly subjects: readonly Subject[];
  readonly candidates: readonly Candidate<Body>[];
}

export type Tested = Required<Pick<UnitResult, "checks" | "refused" | "timedOut">> & { readonly skipped?: number };

export function seedsOf(plan: Plan, { position, size }: Pick<Unit, "position" | "size">): bigint[] {
  const first = BigInt(plan.seed) + BigInt(position * strideOf(plan));
  return range(size).map((offset) => BigInt.asUintN(64, first + BigInt(offset)));
}

export function recipeOf(track: Track, { target, features, weights }: Subject, seed: bigint): Recipe {
  const { generator, generatorVersion: version, size } = track;
  return {
    generator,
    version,
    seed: String(seed),
    target,
    features,
    ...(weights && { weights }),
    ...(size && { size }),
  };
}

export async function runUnit(plan: Plan, unit: Unit, executor: Executor, listeners: Listeners): Promise<UnitResult> {
  const { baseline } = plan;
  const bill = new Bill();
  const found = async (finding: Finding): Promise<void> => {
    bill.noteFinding(finding.recipe?.seed);
    listeners.found(baseline ? await againstBaseline(finding, baseline, executor) : finding);
  };
  const { advice, guidance } = unit;
  const listener = advice && new Listener(plan, advice, executor);
  const context = { ...listeners, executor, found, advice, listener, bill };
  const seeds = seedsOf(plan, unit);
  const track = plan.tracks[unit.track];
  const plainly = async (): Promise<UnitResult> => {
    const tested = await testSeeds(track, seeds, context);
    return { programs: seeds.length, timeouts: tested.timedOut.length, ...tested };
  };
  const result = await (guidance ? runGuided({ strategy: plan.strategy, track, seeds, guidance }, context) : plainly());
  return { ...result, costs: bill.costs(), feedback: listener?.feedback() };
}

/** `made` holds the candidates of the first subject, where a selector has made them already. */
export async function testSeeds(
  track: Track,
  seeds: readonly bigint[],
  context: UnitContext,
  made?: readonly Candidate[],
): Promise<Required<Tested>> {
  const source = sourceNamed(track.generator);
  const dialectOf = (subject: Subject): unknown =>
    source.kind === "text" && source.isTailored
      ? subject
      : JSON.stringify([subject.target, source.kind === "tree" && subject.features, subject.weights]);
  const parts: Tested[] = [];
  for (const subjects of groupBy(track.subjects, dialectOf).values()) {
    const [subject] = subjects;
    const recipes = seeds.map((seed) => recipeOf(track, subject, seed));
    const { executor, advice } = context;
    const own = subject === track.subjects[0] ? made : undefined;
    const { candidates, skipped } = await selected(source, recipes, { track, subject, executor, advice }, own);
    parts.push({ checks: 0, refused: 0, timedOut: [], skipped });
    const trees = candidates.filter((candidate): candidate is Candidate<Tree> => candidate.body.kind === "tree");
    const texts = candidates.filter((candidate): candidate is Candidate<Text> => candidate.body.kind === "text");
    if (trees.length > 0) parts.push(await testTrees({ track, subjects, candidates: trees }, context));
    if (texts.length > 0) parts.push(await testText({ track, subjects, candidates: texts }, context));
  }
  return together(parts);
}

export function together(parts: readonly Tested[]): Required<Tested> {
  return {
    skipped: sum(parts.map(({ skipped = 0 }) => skipped)),
    checks: sum(parts.map(({ checks }) => checks)),
    refused: sum(parts.map(({ refused }) => refused)),
    timedOut: unique(parts.flatMap(({ timedOut }) => timedOut)),
  };
}

/** Whether this worker has yet to report a refusal or the like. One of each is enough, since it is no bug. */
export async function isFirstOfItsKind(parts: readonly unknown[], executor: Executor): Promise<boolean> {
  const token = {};
  return (await executor.remember(["reported", ...parts], async () => token)) === token;
}
