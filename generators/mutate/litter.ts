/** The mutants of one parent. */
import { unique } from "../../src/base/lists.js";
import { Random } from "../../src/base/random.js";
import { COMPILED, editPart, RUN, type Starved } from "../../src/core/advice.js";
import type { Candidate, Edit, Text } from "../../src/core/candidate.js";
import { levelOf } from "../../src/core/pipeline.js";
import type { Recipe } from "../../src/ir/recipe.js";
import { drawKnobs, drawVerifiers } from "../../src/toolchain/draw-options.js";
import type { SourceContext } from "../source.js";
import {
  applyEdits,
  DENSITIES,
  drawEdits,
  drawKeepingEdits,
  MUTATORS,
  type Observations,
  type Outline,
} from "./edits/index.js";
import { larderOf } from "./larder.js";
import type { Parent } from "./parents.js";

export interface Family {
  readonly parent: Parent;
  readonly outline: Outline;
  readonly donors: readonly Outline[];
  /** What a run of the parent showed. With it, the mutants keep its meaning, and are run. */
  readonly observations?: Observations;
}

/** Most of a compiler is its optimiser. */
const LEVEL_WEIGHTS: Readonly<Record<string, number>> = { "-O0": 1, "-O1": 2, "-O2": 4, "-O3": 4 };
const MOST_KNOBS = 4;
const WEIGHTS = new Map(MUTATORS.map(({ name, weight }) => [name, weight]));

export async function mutantOf(
  recipe: Recipe,
  family: Family,
  { subject, executor, advice }: SourceContext,
): Promise<Candidate<Text>> {
  const { parent, outline, donors, observations } = family;
  const { path, file, language, isForeign } = parent;
  const [base] = subject.pipelines;
  const random = new Random(recipe.seed, "mutate");
  const larder = await larderOf(base, language, executor);
  const factorOf = (trait: string): number => advice?.weights?.[trait] ?? 1;
  const weightOf = observations
    ? undefined
    : (name: string) => (WEIGHTS.get(name) ?? 0) * factorOf(`edit ${language} ${name}`);
  const drawing = { random, donors, weightOf, has: (ingredient: string) => larder.has(ingredient) };
  // A search starts from equal shares.
  const density = random.weighted(DENSITIES, ({ name, weight }) =>
    advice?.weights ? factorOf(`density ${language} ${name}`) : weight,
  );
  const edits = observations
    ? drawKeepingEdits(outline, observations, drawing)
    : withoutStarved(
        drawEdits(outline, drawing, density),
        advice?.starvedEdits ?? [],
        new Random(recipe.seed, "starve"),
      );

  const levels = unique(subject.pipelines.map(levelOf));
  // A test that names a level was written for what happens there.
  const named = random.chance(0.5) ? parent.flags.findLast((flag) => levels.includes(flag)) : undefined;
  const level = named ?? random.weighted(levels, (each) => LEVEL_WEIGHTS[each] ?? 1.5);
  const own = parent.flags.filter((flag) => !flag.startsWith("-O"));
  const needs = [...own, ...unique(edits.flatMap((edit) => edit.flags ?? [])).filter((flag) => !own.includes(flag))];
  const allows = observations && (({ keepsMeaning }: { keepsMeaning: boolean }) => keepsMeaning);
  const drawn = await drawKnobs(
    base,
    { random, language, most: MOST_KNOBS, allows, factorOf: (family) => factorOf(`option ${family}`) },
    executor,
  );
  const knobs = drawn.flatMap(({ words }) => (words.length === 1 && needs.includes(words[0]) ? [] : words));
  const traits = [
    COMPILED,
    ...parent.traits,
    `density ${language} ${density?.name}`,
    ...edits.map(({ mutator }) => `edit ${language} ${mutator}`),
    ...drawn.map(({ family }) => `option ${family}`),
  ];

  const files = [{ ...file, text: applyEdits(file.text, edits) }];
  const common = { recipe, needs, descent: { path, text: file.text, edits } };
  const atLevel = (flags: readonly string[]): string[] => (level ? [level, ...flags] : [...flags]);
  if (observations) {
    return {
      ...common,
      traits: [RUN],
      body: { kind: "text", files, oracle: "self-check", isForeign },
      flags: atLevel(knobs),
    };
  }
  const flags = atLevel([...needs, ...knobs, ...(await drawVerifiers(base, random, executor))]);
  return { ...common, traits, body: { kind: "text", files, oracle: "compiles", isForeign }, flags };
}

/** Where the edits behind a known crash meet, one of them gives way. All the others are still put to the test. */
export function withoutStarved(drawn: readonly Edit[], starved: readonly Starved[], random: Random): readonly Edit[] {
  let edits = drawn;
  for (const { shape, share } of starved) {
    if (!shape.every((part) => edits.some((edit) => editPart(edit) === part)) || random.chance(share)) continue;
    const dropped = random.pick(shape);
    edits = edits.filter((edit) => editPart(edit) !== dropped);
  }
  return edits;
}
