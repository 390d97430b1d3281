import { groupBy } from "../base/lists.js";
import { Random } from "../base/random.js";
import { splitWords } from "../base/words.js";
import { levelOf, type Pipeline } from "../core/pipeline.js";
import type { Subject } from "../store/plan.js";

const MOST_GROUPS = 5;

/** The pipelines of the unit that begins at a seed. Its random flags follow from that seed alone. */
export function pipelinesAt({ pipelines, randomFlags }: Subject, first: bigint): readonly Pipeline[] {
  if (!randomFlags) return pipelines;
  const random = new Random(first, "flags");
  const draw = (pipeline: Pipeline): Partial<Pipeline> => {
    const { machines, groups, lto } = randomFlags;
    const optimises = levelOf(pipeline) !== "-O0";
    const machine = machines.length > 0 && random.chance(0.6) ? [random.pick(machines)] : [];
    const drawn = optimises ? random.shuffled(groups).slice(0, random.below(MOST_GROUPS + 1)) : [];
    const flags = [...pipeline.flags, ...machine, ...drawn.flatMap((group) => splitWords(random.pick(group)))];
    return lto && optimises && random.chance(0.08) ? { flags: [...flags, "-flto"], callee: pipeline.cc } : { flags };
  };
  // The pipelines of one level get the same flags, so that those which differ only in their threads share a build.
  const levels = groupBy(pipelines, levelOf);
  const drawn = new Map([...levels].map(([level, [pipeline]]) => [level, draw(pipeline)]));
  return pipelines.map((pipeline) => ({ ...pipeline, ...drawn.get(levelOf(pipeline)) }));
}
