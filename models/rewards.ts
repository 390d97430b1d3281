/** What a tested program was worth. */
import { sum } from "../src/base/lists.js";
import { featureIn } from "../src/base/magnitude.js";
import type { Example } from "../src/store/examples.js";

/** A behaviour is rare if no more than this share of programs show it in plain order. */
const RARE_SHARE = 0.01;
/** Those that are only uncommon have the same causes, and far more examples to learn from. */
const UNCOMMON_SHARE = 0.03;
/** A bug is worth this many behaviours. */
const BUG_PRIZE = 10;
/** What was seen once or twice is not as rare as it looks. */
const SMOOTHING = 5;
/** The behaviours of one program often have one cause, so their sum counts to this power. */
const OVERLAP = 0.7;

export interface Worth {
  /** What is learnt. Each bug and each uncommon behaviour is one prize, shared among the programs that show it. */
  readonly reward: number;
  /** What a gain is counted in: rare behaviours, or shares of bugs. */
  readonly yield: number;
}

export function commonBehaviours(examples: readonly Example[], share = RARE_SHARE): Set<number> {
  const watched = examples.filter(({ isPlain, behaviours }) => isPlain && behaviours);
  const counts = countsOf(watched.flatMap(behavioursOf));
  return new Set([...counts].flatMap(([name, count]) => (count > Math.max(2, share * watched.length) ? [name] : [])));
}

export function worthByFindings(examples: readonly Example[]): Worth[] {
  return prizeShares(examples.map(({ bugs }) => bugs)).map((reward) => ({ reward, yield: reward }));
}

export function worthByBehaviour(examples: readonly Example[]): Worth[] {
  const beyond = (common: ReadonlySet<number>): number[][] =>
    examples.map((example) => behavioursOf(example).filter((name) => !common.has(name)));
  const rare = beyond(commonBehaviours(examples));
  const behaviours = prizeShares(beyond(commonBehaviours(examples, UNCOMMON_SHARE)));
  return worthByFindings(examples).map(({ reward }, at) => ({
    reward: (behaviours[at] + BUG_PRIZE * reward) ** OVERLAP,
    yield: rare[at].length,
  }));
}

/** A prize that is won often is worth little each time, so the search moves on to others. */
function prizeShares<Prize>(won: readonly (readonly Prize[])[]): number[] {
  const winners = countsOf(won.flat() as Prize[]);
  return won.map((prizes) => sum(prizes.map((prize) => 1 / ((winners.get(prize) as number) + SMOOTHING))));
}

function behavioursOf({ behaviours }: Example): number[] {
  return Array.from(behaviours ?? [], featureIn);
}

function countsOf<Item>(items: readonly Item[]): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
