import { UserError } from "../base/errors.js";
import { joinWords, splitWords } from "../base/words.js";
import { flagsOf, type Pipeline } from "../core/pipeline.js";
import type { Compiler, Reproducer } from "../store/finding.js";
import { identify } from "../toolchain/identity.js";
import { checkPipeline, probeTarget } from "../toolchain/probe.js";
import { PROFILES } from "../toolchain/profiles/index.js";

export async function compilerOf({ cc }: Pipeline): Promise<Compiler> {
  const { profile, version, banner, triple } = await identify(cc);
  return { family: profile.family, version, banner, triple };
}

/**
 * A reproducer's pipeline with another compiler, and without the flags that belong to the first one's family alone.
 * Throws a `UserError` unless that builds and runs programs, for the target that the reproducer was made for.
 */
export async function withCompiler(
  reproducer: Reproducer,
  from: Compiler,
  to: Partial<Pipeline> & Pick<Pipeline, "cc">,
): Promise<Pipeline> {
  const { profile } = await identify(to.cc);
  const first = PROFILES.find(({ family }) => family === from.family);
  const own = first && first !== profile ? [...first.safeFlags.flat().flatMap(splitWords), "-flto"] : [];
  if (profile.exactFloatFlags.length === 0) own.push(...(first?.exactFloatFlags ?? []));
  const { flags, callee, cc } = reproducer.pipeline;
  const pipeline = {
    ...reproducer.pipeline,
    flags: flags.filter((flag) => !own.includes(flag)),
    callee: callee && (joinWords(callee) === joinWords(cc) ? to.cc : callee),
    ...to,
  };
  await checkPipeline(pipeline);
  const wanted = reproducer.trial?.program.target;
  if (!wanted) return pipeline;
  // With the finding's level, the bug itself could falsify the probe.
  const actual = await probeTarget({ ...pipeline, flags: [] });
  if (
    actual.longBits !== wanted.longBits ||
    actual.charSigned !== wanted.charSigned ||
    actual.littleEndian !== wanted.littleEndian
  ) {
    throw new UserError(
      `"${joinWords([...pipeline.cc, ...flagsOf(pipeline)])}" builds for another target than "${joinWords(cc)}" did, so the program would mean something else.`,
    );
  }
  return pipeline;
}
