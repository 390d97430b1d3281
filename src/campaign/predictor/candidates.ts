/** Seeds on their way to a test: what can be measured of each, and what that costs. */
import type { ProgramGenerator, TrialGenerator } from "../../../generators/generator.js";
import { generatorNamed } from "../../../generators/index.js";
import { bump, type Features, type Probe, SETTING, SIZE_OF_NOTHING, type Specimen } from "../../../models/features.js";
import { countersProbe } from "../../../models/sources/counters.js";
import { gcovProbe } from "../../../models/sources/gcov.js";
import { shapeOf } from "../../../models/sources/shape.js";
import { sum } from "../../base/lists.js";
import { levelOf, type Pipeline } from "../../core/pipeline.js";
import type { Block, Expression } from "../../ir/nodes.js";
import type { Recipe } from "../../ir/recipe.js";
import type { Trial } from "../../ir/trial.js";
import { blocksOf, expressionsOf, operandsOf } from "../../ir/walk.js";
import { cpuSecondsSoFar } from "../../process/usage.js";
import type { Plan } from "../../store/plan.js";
import { recipeOf } from "../plan.js";
import type { Sensor } from "./guidance.js";

export interface Candidate {
  readonly seed: bigint;
  readonly recipe: Recipe;
  /** Null where the generator fails on the seed. */
  made?: Trial | readonly string[] | null;
  features?: Features;
  readonly cost: { making: number; probing: number; testing: number };
}

/** The most ambitious level of the first compiler. */
export function watchedPipeline({ subjects: [{ pipelines }] }: Plan): Pipeline {
  const rank = (pipeline: Pipeline): number =>
    ["-O0", "-Og", "-O", "-O1", "-Oz", "-Os", "-O2", "-O3", "-Ofast"].indexOf(levelOf(pipeline));
  return pipelines.reduce((best, pipeline) => (rank(pipeline) > rank(best) ? pipeline : best));
}

export class Candidates {
  private readonly generator: ProgramGenerator;
  private readonly probe: Probe;

  constructor(
    private readonly plan: Plan,
    private readonly sensor: Sensor,
    private readonly signal?: AbortSignal,
  ) {
    this.generator = generatorNamed(plan.generator);
    this.probe = sensor.instrumented
      ? gcovProbe(sensor.instrumented)
      : sensor.source === "counters"
        ? countersProbe(watchedPipeline(plan))
        : async (specimens) => specimens.map(shapeOf);
  }

  /** Whether one process probes many candidates. */
  get isBatched(): boolean {
    return this.sensor.source === "counters" && this.generator.kind === "trials";
  }

  /** Where it is set, a candidate is measured as a draft. Beside a gcov probe, finishing it costs nothing. */
  get outline(): TrialGenerator["outline"] {
    return this.generator.kind === "trials" && !this.sensor.instrumented ? this.generator.outline : undefined;
  }

  of(seed: bigint): Candidate {
    const recipe = recipeOf(this.plan, this.plan.subjects[0], seed);
    return { seed, recipe, cost: { making: 0, probing: 0, testing: 0 } };
  }

  settingsOf({ recipe }: Candidate): Features {
    const features: Features = new Map();
    const settings = this.generator.kind === "trials" ? this.generator.outline?.settings(recipe) : undefined;
    for (const [name, count] of settings ?? []) if (count > 0) bump(features, SETTING + name, count);
    return features;
  }

  /** Gives features to those that have none yet. A draft needs no inputs or expected values. */
  async measure(all: readonly Candidate[]): Promise<void> {
    const { outline, signal } = this;
    const some = all.filter(({ features }) => !features);
    if (!outline) await this.make(some);
    await charge(some, "probing", async () => {
      const specimens = some.map((candidate) => (outline ? outline.draft(candidate.recipe) : specimenOf(candidate)));
      const measured = await probeEach(this.probe, specimens, signal);
      for (const [at, candidate] of some.entries()) {
        candidate.features = measured[at];
        for (const [name, count] of this.settingsOf(candidate)) measured[at].set(name, count);
      }
    });
  }

  /** What the compiler under test does to each. */
  async behavioursOf(some: readonly Candidate[]): Promise<Features[]> {
    await this.make(some);
    return probeEach(countersProbe(watchedPipeline(this.plan)), some.map(specimenOf), this.signal);
  }

  async make(all: readonly Candidate[]): Promise<void> {
    const some = all.filter(({ made }) => made === undefined);
    if (this.generator.kind === "trials") await this.generator.prepare?.();
    await charge(
      some,
      this.outline ? "testing" : "making",
      async () => {
        for (const candidate of some) {
          candidate.made = (await this.generator.generate(candidate.recipe, this.signal)) ?? null;
        }
      },
      sizeOf,
    );
  }

  /** The plan's generator, which does not make these a second time. */
  remembering(some: readonly Candidate[]): ProgramGenerator {
    const { generator } = this;
    const made = new Map(some.map((candidate) => [JSON.stringify(candidate.recipe), candidate.made]));
    const generate = (recipe: Recipe, signal?: AbortSignal) =>
      made.get(JSON.stringify(recipe)) ?? generator.generate(recipe, signal);
    return { ...generator, generate } as ProgramGenerator;
  }
}

/** Where the generator gave nothing, there are no features. */
async function probeEach(
  probe: Probe,
  specimens: readonly (Specimen | undefined)[],
  signal?: AbortSignal,
): Promise<Features[]> {
  const measured = await probe(
    specimens.filter((specimen) => specimen !== undefined),
    signal,
  );
  return specimens.map((specimen) => (specimen !== undefined && measured.shift()) || new Map());
}

function specimenOf({ made }: Candidate): Specimen | undefined {
  return made ? ("program" in made ? made.program : made[0]) : undefined;
}

/** In proportion to what a program takes to test. A node in a loop is unrolled and vectorised, and counts twice. */
export function sizeOf(candidate: Candidate): number {
  const specimen = specimenOf(candidate) ?? "";
  if (typeof specimen === "string") return 1 + specimen.length;
  const nodesIn = (block: Block, weight: number): number =>
    sum(
      block.map((statement) => {
        const own = statement.kind === "for" || statement.kind === "do" ? 2 : weight;
        const nested = blocksOf(statement).map((inner) => nodesIn(inner, own));
        return own * sum(expressionsOf(statement).map(nodesOf)) + sum(nested);
      }),
    );
  return SIZE_OF_NOTHING + sum(specimen.functions.map(({ body }) => nodesIn(body, 1)));
}

function nodesOf(node: Expression): number {
  return 1 + sum(operandsOf(node).map(nodesOf));
}

/** Shares the CPU time of some work among the candidates that it was for. */
export async function charge<T>(
  some: readonly Candidate[],
  part: keyof Candidate["cost"],
  work: () => Promise<T>,
  weightOf: (candidate: Candidate) => number = () => 1,
): Promise<T> {
  const { result, seconds } = await timed(work);
  const weights = some.map(weightOf);
  const total = sum(weights);
  for (const [at, { cost }] of some.entries()) cost[part] += (seconds * weights[at]) / total;
  return result;
}

export async function timed<T>(work: () => Promise<T>): Promise<{ result: T; seconds: number }> {
  const before = cpuSecondsSoFar();
  const result = await work();
  return { result, seconds: cpuSecondsSoFar() - before };
}
