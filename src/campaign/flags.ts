import { Random } from "../base/random.js";
import { splitWords } from "../base/words.js";
import { levelOf, type Pipeline } from "../core/pipeline.js";
import type { Subject } from "../store/plan.js";

const MOST_GROUPS = 5;

/** The pipelines of the unit that begins at a seed. Its random flags follow from that seed alone. */
export function pipelinesAt({ pipelines, randomFlags }: Subject, first: bigint): readonly Pipeline[] {
  if (!randomFlags) return pipelines;
  const random = new Random(first, "flags");
  return pipelines.map((pipeline) => {
    const { machines, groups, lto } = randomFlags;
    const optimises = levelOf(pipeline) !== "-O0";
    const machine = machines.length > 0 && random.chance(0.6) ? [random.pick(machines)] : [];
    const drawn = optimises ? random.shuffled(groups).slice(0, random.below(MOST_GROUPS + 1)) : [];
    const flags = [...pipeline.flags, ...machine, ...drawn.flatMap((group) => splitWords(random.pick(group)))];
    return lto && optimises && random.chance(0.08)
      ? { ...pipeline, flags: [...flags, "-flto"], callee: pipeline.cc }
      : { ...pipeline, flags };
  });
}
