import { range } from "../../src/base/lists.js";
import { entryOf } from "../../src/base/magnitude.js";
import { Random } from "../../src/base/random.js";

export const FIT = {
  source: "shape",
  generator: "native",
  generatorVersion: 1,
  compilers: ["cc 1.0"],
  flags: ["-O2"],
  language: ["loops"],
  probe: "",
  timeoutSeconds: 30,
};

export const NAMES = ["rotate", "endless", "swarm loops", ...range(60).map((at) => `noise ${at}`)];

/** Programs with "rotate" often fail, and need "swarm loops". Those with "endless" mostly time out. */
export function madeUpSet(size, seed = 1n) {
  const random = new Random(seed);
  const examples = range(size).map((at) => {
    const loops = random.chance(0.4);
    const [rotates, isEndless] = [loops && random.chance(0.3), random.chance(0.12)];
    const counts = [rotates, isEndless, loops, ...range(60).map(() => random.below(4))].map(Number);
    const timedOut = random.chance(isEndless ? 0.9 : 0.01);
    const hasFailed = random.chance(rotates ? 0.5 : 0.004);
    return {
      seed: String(at),
      isPlain: true,
      weight: 1,
      timedOut,
      hasFailed,
      bugs: hasFailed ? [`B${random.below(3)}`] : [],
      cost: { making: 0, probing: 0.02, testing: timedOut ? 10 : 1 },
      features: Uint32Array.from(counts.flatMap((count, feature) => (count ? [entryOf(feature, count)] : []))),
    };
  });
  return { fit: FIT, names: NAMES, examples };
}
