/** A unit's candidates under advice: neighbours of kept programs come in, and the constructs of known bugs go out. */
import { large } from "../../generators/programs/large.js";
import { neighbourOf } from "../../generators/programs/neighbours.js";
import type { Source, SourceContext, TreeSource } from "../../generators/source.js";
import { sum } from "../base/lists.js";
import { Random } from "../base/random.js";
import { type Advice, NEIGHBOUR, type Starved } from "../core/advice.js";
import type { Candidate, Tree } from "../core/candidate.js";
import type { Program } from "../ir/nodes.js";
import type { Recipe } from "../ir/recipe.js";
import { decodeTrial } from "../ir/trial.js";
import { everyKinOf, holdsKin } from "../triage/shape.js";
import { MOST_ROUNDS, seedInRound } from "./predictor/rounds.js";

/** A starved candidate is replaced this often at most, by seeds from rounds that no filter reaches. */
const REPLACEMENTS = 60;
/** A draft costs a twentieth of a small compiler's test. Below this share, drafting is dearer than rare repeats. */
const LEAST_KEPT = 0.1;

/** A candidate that is made only as far as it takes to judge it. Its draft shows nearly all of its constructs. */
class Draw {
  private drafted?: Program;

  constructor(
    private readonly source: TreeSource,
    readonly recipe: Recipe,
    private made?: Candidate<Tree>,
  ) {}

  get draft(): Program {
    this.drafted ??= (!this.made && this.source.outline?.draft(this.recipe)) || this.candidate.body.trial.program;
    return this.drafted;
  }

  get candidate(): Candidate<Tree> {
    this.made ??= { recipe: this.recipe, body: { kind: "tree", trial: this.source.generate(this.recipe) } };
    return this.made;
  }

  isStarved(constructs: readonly Starved[]): boolean {
    if (constructs.length === 0) return false;
    const luck = new Random(this.recipe.seed, "starve").fraction();
    return luck >= shareOf(this.draft, constructs) || luck >= shareOf(this.candidate.body.trial.program, constructs);
  }
}

/** `made` holds the candidates of these recipes, where they have been made already. */
export async function selected(
  source: Source,
  recipes: readonly Recipe[],
  context: SourceContext,
  made?: readonly Candidate[],
): Promise<{ candidates: readonly Candidate[]; skipped: number }> {
  if (source.kind === "text") return { candidates: made ?? (await source.make(recipes, context)), skipped: 0 };
  await source.prepare?.();
  const draw = drawing(source, context.advice?.neighbours);
  const firsts = made?.map((each) => new Draw(source, each.recipe, each as Candidate<Tree>)) ?? recipes.map(draw);
  // A large program has nearly every construct, and so would its replacement.
  const constructs = source === large ? [] : affordable(context.advice?.starved ?? [], firsts);
  let skipped = 0;
  const candidates = firsts.map((first) => {
    let drawn = first;
    for (let round = 0; round < REPLACEMENTS && drawn.isStarved(constructs); round++, skipped++)
      drawn = draw({ ...first.recipe, seed: String(seedInRound(BigInt(first.recipe.seed), MOST_ROUNDS + round)) });
    return drawn.candidate;
  });
  return { candidates, skipped };
}

function drawing(source: TreeSource, neighbours: Advice["neighbours"]): (recipe: Recipe) => Draw {
  const { of = [], share = 0, reveals } = neighbours ?? {};
  const trees = of.flatMap((kept) => (kept.kind === "tree" ? decodeTrial(kept.trial) : []));
  return (recipe) => {
    const random = new Random(recipe.seed, "neighbour");
    const trial = trees.length > 0 && random.chance(share) && neighbourOf(random.pick(trees), random, reveals);
    return new Draw(source, recipe, trial ? { recipe, body: { kind: "tree", trial }, traits: [NEIGHBOUR] } : undefined);
  };
}

/** Those of the starved constructs that leave enough of these candidates. Hangs and the first are starved at any cost. */
function affordable(starved: readonly Starved[], sample: readonly Draw[]): Starved[] {
  const admitted: Starved[] = [];
  let kept = sample.map(() => 1);
  for (const construct of starved) {
    const fewer = kept.map((share, at) => Math.min(share, shareOf(sample[at].draft, [construct])));
    if (!construct.isSlow && admitted.some(({ isSlow }) => !isSlow) && sum(fewer) < LEAST_KEPT * sample.length)
      continue;
    admitted.push(construct);
    kept = fewer;
  }
  return admitted;
}

/** The chance that a program is tested. */
function shareOf(program: Program, starved: readonly Starved[]): number {
  const kin = everyKinOf(program);
  return Math.min(1, ...starved.filter(({ shape }) => holdsKin(kin, shape)).map(({ share }) => share));
}
