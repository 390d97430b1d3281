/** What a tested program was worth. Each bug and each rare behaviour is one prize, shared among those that show it. */
import { featureIn } from "../src/base/magnitude.js";
import type { Example, TrainingSet } from "../src/store/examples.js";

/** A behaviour is rare if fewer programs than this share show it in plain order. */
const RARE_SHARE = 0.01;
/** A bug is worth this many rare behaviours. */
const BUG_PRIZE = 10;

export function commonBehaviours({ examples }: TrainingSet): Set<number> {
  const watched = examples.filter(({ isPlain, behaviours }) => isPlain && behaviours);
  const counts = countsOf(watched.flatMap(behavioursOf));
  return new Set(
    [...counts.keys()].filter((name) => (counts.get(name) as number) > Math.max(2, RARE_SHARE * watched.length)),
  );
}

/** Only findings count where no common behaviours are given. A prize that is won often is worth little each time. */
export function rewardsOf(examples: readonly Example[], common?: ReadonlySet<number>): number[] {
  const prizes = examples.map((example): (string | number)[] => [
    ...example.bugs,
    ...(common ? behavioursOf(example).filter((name) => !common.has(name)) : []),
  ]);
  const winners = countsOf(prizes.flat());
  return prizes.map((won) =>
    won.reduce<number>(
      (total, prize) => total + (typeof prize === "string" ? BUG_PRIZE : 1) / ((winners.get(prize) as number) + 1),
      0,
    ),
  );
}

function behavioursOf({ behaviours }: Example): number[] {
  return Array.from(behaviours ?? [], featureIn);
}

function countsOf<Item>(items: readonly Item[]): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
