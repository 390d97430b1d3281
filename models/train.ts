/** From a training set to a model: a forest for each label, thresholds, and what they promise on held-out examples. */
import { range, sum } from "../src/base/lists.js";
import { Random } from "../src/base/random.js";
import type { Example, TrainingSet } from "../src/store/examples.js";
import { digest } from "../src/store/finding.js";
import type { Estimate } from "../src/store/predictor.js";
import { SETTING, SIZE } from "./features.js";
import { crossValidate, unpack } from "./folds.js";
import { importances, scoreOf } from "./forest.js";
import { estimateOf } from "./gain.js";
import { type Garden, type Grown, grow, type Row, wary } from "./grow.js";
import { areaUnderCurve, ratesAt } from "./metrics.js";
import { type Classifier, MODEL_FORMAT, type Model, type Quality } from "./model.js";
import { commonBehaviours, type Worth, worthByBehaviour, worthByFindings } from "./rewards.js";
import { type Prediction, STRATEGIES, STRATEGY_NAMES } from "./strategy.js";

export interface TrainingOptions {
  /** Leaves rare behaviour out of the bug forest's label. */
  readonly findingsOnly?: boolean;
  /** Deals the outcomes out at random among the examples. Nothing is left to learn, so any promise is a false one. */
  readonly shuffled?: boolean;
}

/** A forest needs this many examples of each class in plain order. */
export const FEWEST_OF_A_CLASS = 6;
/**
 * The shares of candidates that a forest may be set to flag. A narrower search would find the same few bugs again: below
 * 0.3 the sum of rare behaviour still rises, but some kinds all but vanish, and distinct ones come more slowly.
 */
const SHARES: Readonly<Record<Quality["label"], readonly number[]>> = {
  "rare behaviour": [0.3, 0.4, 0.55, 0.7, 0.85],
  finding: [0.05, 0.075, 0.1, 0.125, 0.15, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85],
  "time-out": [0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5],
};
/** Steering lets through this share of the reward that the bug forest would keep. */
const STEERING_RECALL = 0.95;
const TELLING = 10;
const DEPTH = 5;

type Lesson = Example & Worth;

interface Learnt {
  readonly classifier: Classifier;
  readonly quality: Quality;
  /** What it said of each example while that was held out. */
  readonly said: readonly boolean[];
}

export function train(given: TrainingSet, { findingsOnly, shuffled }: TrainingOptions = {}): Model {
  const random = new Random(BigInt(given.examples.length), "training");
  const set = shuffled ? withShuffledFeatures(given, random) : given;
  const common = commonBehaviours(set.examples);
  const byBehaviour = !findingsOnly && common.size > 0;
  const lessons = lessonsOf(set, byBehaviour);
  const timed = lessonsOf(set, false);
  const trees = Math.round(Math.min(60, Math.max(24, lessons.length / 100)));
  const garden = { names: set.names, allowed: set.names.map(() => true), trees, depth: DEPTH, random };

  const rewarded = (lesson: Lesson): number => lesson.yield;
  const completed = (lesson: Lesson): number => Number(!lesson.timedOut);
  const bug = learn(lessons, garden, {
    label: byBehaviour ? "rare behaviour" : "finding",
    // With the other class drawn by cost, the forest's odds are those of reward for each CPU second.
    rowOf: ({ features, reward, weight, cost }) => ({ features, pro: reward, contra: weight * cost.testing }),
    isPositive: (lesson) => lesson.yield > 0,
    gainOf: (said) => promiseOf(lessons, said, rewarded),
  });
  const timeoutTask: Task = {
    label: "time-out",
    rowOf: ({ features, timedOut, weight }) => ({ features, pro: Number(timedOut), contra: timedOut ? 0 : weight }),
    isPositive: ({ timedOut }) => timedOut,
    gainOf: (said) =>
      promiseOf(
        timed,
        said.map((slow) => !slow),
        completed,
      ),
  };
  const timeout = [garden, wary(garden, timed)]
    .flatMap((one) => learn(timed, one, timeoutTask) ?? [])
    .sort((a, b) => b.quality.areaUnderCurve - a.quality.areaUnderCurve)
    .at(0);

  const predictions = lessons.map((_, at): Prediction => ({ bug: bug?.said[at], timeout: timeout?.said[at] }));
  const promises = STRATEGY_NAMES.flatMap((name) => {
    const kept = predictions.map(STRATEGIES[name].keeps);
    if (kept.every(Boolean)) return [];
    const seeksBugs = bug && !STRATEGIES[name].keeps({ bug: false, timeout: false });
    const measure = !seeksBugs ? "programs" : byBehaviour ? "behaviours" : "findings";
    return [
      [name, { ...(seeksBugs ? promiseOf(lessons, kept, rewarded) : promiseOf(timed, kept, completed)), measure }],
    ];
  });
  const filter = { bug: bug?.classifier, timeout: timeout?.classifier, steering: bug && steer(lessons, bug, garden) };
  return {
    format: MODEL_FORMAT,
    id: `M${digest(7, filter)}`,
    fit: set.fit,
    trainedAt: new Date().toISOString(),
    examples: set.examples.length,
    quality: { bug: bug?.quality, timeout: timeout?.quality },
    promise: Object.fromEntries(promises),
    filter,
    common: [...common].map((behaviour) => set.names[behaviour]),
  };
}

function withShuffledFeatures(set: TrainingSet, random: Random): TrainingSet {
  const others = random.shuffled(set.examples);
  return { ...set, examples: set.examples.map((example, at) => ({ ...example, features: others[at].features })) };
}

/** Behaviour is known only of the programs that were watched, so there each stands for itself and the rest for none. */
function lessonsOf({ examples }: TrainingSet, byBehaviour: boolean): Lesson[] {
  const worth = (byBehaviour ? worthByBehaviour : worthByFindings)(examples);
  return examples.map((example, at) => ({
    ...example,
    ...worth[at],
    weight: byBehaviour ? Number(example.behaviours !== undefined) : example.weight,
  }));
}

interface Task {
  readonly label: Quality["label"];
  readonly rowOf: (lesson: Lesson) => Row;
  readonly isPositive: (lesson: Lesson) => boolean;
  readonly gainOf: (said: readonly boolean[]) => Estimate;
}

/** Filtered programs are no fair sample, so a forest learns from them but is judged on those in plain order alone. */
function learn(
  lessons: readonly Lesson[],
  garden: Garden,
  { label, rowOf, isPositive, gainOf }: Task,
): Learnt | undefined {
  const rows = lessons.map(rowOf);
  const plain = range(lessons.length).filter((at) => lessons[at].isPlain && lessons[at].weight > 0);
  const positives = plain.filter((at) => isPositive(lessons[at])).length;
  const isOneSided = label !== "rare behaviour" && plain.length - positives < FEWEST_OF_A_CLASS;
  if (positives < FEWEST_OF_A_CLASS || isOneSided) return undefined;

  const grown = crossValidate(rows, garden, label === "rare behaviour" && garden.names.includes(SIZE));
  const { forest, weights, scores } = grown;
  const judged = plain.map((at) => ({
    score: scores[at],
    isPositive: isPositive(lessons[at]),
    weight: lessons[at].weight,
  }));
  const ranked = judged.map(({ score }) => score).sort((a, b) => b - a);
  const options = SHARES[label].map((share) => {
    const threshold = ranked[Math.floor(share * ranked.length)];
    const said = scores.map((score) => score >= threshold);
    const { low, value } = gainOf(said);
    return { threshold, said, merit: low + value };
  });
  const { threshold, said } = options.reduce((best, option) => (option.merit > best.merit ? option : best));
  const quality = {
    label,
    examples: plain.length,
    positives,
    ...ratesAt(judged, threshold),
    areaUnderCurve: areaUnderCurve(judged),
    telling: tellingOf(grown),
  };
  return { classifier: { forest, weights, threshold }, quality, said };
}

function tellingOf({ forest, correlations }: Grown): Quality["telling"] {
  return [...importances(forest)]
    .sort(([, a], [, b]) => b - a)
    .slice(0, TELLING)
    .map(([name]) => ({ name, correlation: correlations.get(name) as number }));
}

/** The yield for each CPU second if only these were tested, over that of testing all. Every candidate is probed. */
function promiseOf(
  lessons: readonly Lesson[],
  kept: readonly boolean[],
  yieldOf: (lesson: Lesson) => number,
): Estimate {
  const terms = lessons.flatMap((lesson, at) => {
    const { making, probing, testing } = lesson.cost;
    const [yielded, chosen] = [yieldOf(lesson), Number(kept[at])];
    const parts = [chosen * yielded, making + testing, yielded, making + probing + chosen * testing];
    return lesson.isPlain ? [parts.map((part) => lesson.weight * part)] : [];
  });
  const [a, b, c, d] = range(4).map((place) => sum(terms.map((term) => term[place])));
  if (a === 0) return { value: 0, low: 0, high: 0 };
  const variance = sum(terms.map((term) => (term[0] / a + term[1] / b - term[2] / c - term[3] / d) ** 2));
  return estimateOf((a * b) / (c * d), variance);
}

/** Teaches a small forest to foresee the bug forest from swarm settings, so most rejects are never drafted. */
function steer(lessons: readonly Lesson[], { said }: Learnt, garden: Garden): Classifier | undefined {
  const allowed = garden.names.map((name) => name.startsWith(SETTING));
  const rows = lessons.flatMap(({ features, isPlain, reward }, at) =>
    isPlain ? [{ features, pro: said[at] ? reward : 0, contra: Number(!said[at]) }] : [],
  );
  const wanted = rows.filter(({ pro }) => pro > 0);
  if (!allowed.includes(true) || wanted.length === 0 || rows.every(({ contra }) => contra === 0)) return undefined;
  const { forest } = grow(rows, { ...garden, allowed, trees: 8 });
  const ranked = wanted
    .map(({ features, pro }) => ({ pro, score: scoreOf(forest, unpack(features, garden.names, allowed)) }))
    .sort((a, b) => b.score - a.score);
  let missing = STEERING_RECALL * sum(ranked.map(({ pro }) => pro));
  const last = ranked.find(({ pro }) => {
    missing -= pro;
    return missing <= 0;
  });
  return { forest, threshold: last?.score ?? 0 };
}
