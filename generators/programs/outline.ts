/** What a seed shows of its program long before that is finished. Neither changes what the seed gives. */
import { Random } from "../../src/base/random.js";
import { FEATURES } from "../../src/ir/features.js";
import type { Recipe } from "../../src/ir/recipe.js";
import { Draft } from "./draft.js";

/** The draft that `generateNative` begins with. */
export function firstDraft(recipe: Recipe): Draft {
  return new Draft(recipe, new Random(recipe.seed, "native"));
}

export function settingsOf(recipe: Recipe): [string, number][] {
  const { swarm, room } = firstDraft(recipe);
  return [
    ...FEATURES.filter((feature) => swarm.uses(feature)).map((feature): [string, number] => [feature, 1]),
    ...swarm.palette.map(({ name }): [string, number] => [name, 1]),
    ["room", room],
    ["hidden", Math.round(10 * swarm.hidden)],
    ["spelled out", Math.round(10 * swarm.spelledOut)],
  ];
}
