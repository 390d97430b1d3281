/** A unit's candidates under advice: neighbours of kept programs come in, and the constructs of known bugs go out. */
import { large } from "../../generators/programs/large.js";
import { neighbourOf } from "../../generators/programs/neighbours.js";
import { candidatesOf, type Source, type SourceContext } from "../../generators/source.js";
import { sum } from "../base/lists.js";
import { Random } from "../base/random.js";
import { isEditPart, NEIGHBOUR, type Starved } from "../core/advice.js";
import type { Candidate } from "../core/candidate.js";
import type { Recipe } from "../ir/recipe.js";
import { decodeTrial } from "../ir/trial.js";
import { everyKinOf, holdsKin } from "../triage/shape.js";
import { MOST_ROUNDS, seedInRound } from "./predictor/rounds.js";

/**
 * A starved candidate is replaced this often at most, by seeds from rounds that no filter reaches. In a young compiler,
 * two programs in three may have the construct of some known bug.
 */
const REPLACEMENTS = 20;
/** To make a program costs half as much as a small compiler's test. Below this share, that is dearer than rare repeats. */
const LEAST_KEPT = 0.3;

/** `made` holds the candidates of these recipes, where they have been made already. */
export async function selected(
  source: Source,
  recipes: readonly Recipe[],
  context: SourceContext,
  made?: readonly Candidate[],
): Promise<{ candidates: Candidate[]; skipped: number }> {
  const candidates: Candidate[] = [];
  let skipped = 0;
  let drawn = made ?? (await drawAll(source, recipes, context));
  const constructs = affordable(context.advice?.starved ?? [], drawn);
  for (let round = 1; drawn.length > 0; round++) {
    const starved = round <= REPLACEMENTS ? drawn.filter((candidate) => isStarved(candidate, constructs)) : [];
    candidates.push(...drawn.filter((candidate) => !starved.includes(candidate)));
    skipped += starved.length;
    const later = (seed: string): bigint => seedInRound(BigInt(seed), round === 1 ? MOST_ROUNDS : 1);
    drawn = await drawAll(
      source,
      starved.map(({ recipe }) => ({ ...recipe, seed: String(later(recipe.seed)) })),
      context,
    );
  }
  return { candidates, skipped };
}

async function drawAll(source: Source, recipes: readonly Recipe[], context: SourceContext): Promise<Candidate[]> {
  const { of = [], share = 0, reveals } = context.advice?.neighbours ?? {};
  const trees = of.flatMap((kept) => (kept.kind === "tree" ? decodeTrial(kept.trial) : []));
  const near = new Map<Recipe, Candidate>();
  for (const recipe of trees.length > 0 ? recipes : []) {
    const random = new Random(recipe.seed, "neighbour");
    const trial = random.chance(share) && neighbourOf(random.pick(trees), random, reveals);
    if (trial) near.set(recipe, { recipe, body: { kind: "tree", trial }, traits: [NEIGHBOUR] });
  }
  const fresh = recipes.filter((recipe) => !near.has(recipe));
  return [...(fresh.length > 0 ? await candidatesOf(source, fresh, context) : []), ...near.values()];
}

/** Those of the starved constructs that leave enough of these candidates. Hangs and the first are starved at any cost. */
function affordable(starved: readonly Starved[], sample: readonly Candidate[]): Starved[] {
  const admitted: Starved[] = [];
  let kept = sample.map(() => 1);
  for (const construct of starved.filter(({ shape }) => !shape.some(isEditPart))) {
    const fewer = kept.map((share, at) => Math.min(share, shareOf(sample[at], [construct])));
    if (!construct.isSlow && admitted.some(({ isSlow }) => !isSlow) && sum(fewer) < LEAST_KEPT * sample.length)
      continue;
    admitted.push(construct);
    kept = fewer;
  }
  return admitted;
}

function isStarved(candidate: Candidate, starved: readonly Starved[]): boolean {
  return starved.length > 0 && !new Random(candidate.recipe.seed, "starve").chance(shareOf(candidate, starved));
}

/** The chance that a candidate is tested. */
function shareOf({ recipe, body }: Candidate, starved: readonly Starved[]): number {
  // A large program has nearly every construct, and so would its replacement.
  if (body.kind !== "tree" || recipe.generator === large.name) return 1;
  const isHeld = ({ shape }: Starved): boolean => holdsKin(everyKinOf(body.trial.program), shape);
  return Math.min(1, ...starved.filter(isHeld).map(({ share }) => share));
}
