import type { CompilerProfile } from "../profile.js";
import { gccSchedule } from "./gcc-passes.js";

const either = (name: string): string[] => [`-f${name}`, `-fno-${name}`];

export const gcc: CompilerProfile = {
  family: "gcc",
  identifies: /Free Software Foundation/,
  quietFlags: ["-w"],
  exactFloatFlags: ["-ffp-contract=off"],
  safeFlags: [
    ["-fchecking"],
    ["-fwrapv", "-fno-strict-overflow"],
    ["-funroll-loops", "-funroll-all-loops", "-fpeel-loops"],
    ["-fvect-cost-model=unlimited", "-fvect-cost-model=dynamic", "-fvect-cost-model=cheap"],
    ["-fPIC", "-g"],
    ["-mprefer-vector-width=128", "-mprefer-vector-width=512"],
    ["-fschedule-insns", "-fselective-scheduling2", "-fmodulo-sched"],
    ["--param=vect-epilogues-nomask=0", "--param=vect-partial-vector-usage=1", "--param=vect-partial-vector-usage=2"],
    ["--param=max-completely-peel-times=1", "--param=max-unroll-times=3"],
    ["--param=logical-op-non-short-circuit=0", "--param=case-values-threshold=2"],
    ..."tree-vectorize tree-loop-distribution tree-loop-if-convert loop-interchange loop-unroll-and-jam split-loops split-paths unswitch-loops predictive-commoning ipa-cp-clone inline-functions"
      .split(" ")
      .map(either),
    ..."ipa-pta tracer web rename-registers gcse-las gcse-sm live-range-shrinkage no-trapping-math non-call-exceptions"
      .split(" ")
      .map((name) => [`-f${name}`]),
    ..."tree-ccp tree-forwprop tree-fre tree-pre tree-dce tree-dse tree-ch tree-vrp tree-sra tree-sink tree-ter tree-copy-prop tree-reassoc tree-dominator-opts tree-loop-im tree-loop-ivcanon tree-scev-cprop ivopts if-conversion inline thread-jumps code-hoisting guess-branch-probability"
      .split(" ")
      .map((name) => [`-fno-${name}`]),
  ],
  schedule: gccSchedule,
  crashSignature: (output) => {
    const message = /internal compiler error: (.*)/.exec(output)?.[1];
    if (message === undefined) return undefined;
    // Line numbers and the suffix of source files change from one release to the next.
    const place = message
      .replace(/, at \S+$/, "")
      .replace(/ signal terminated program \S+/, "")
      .trim();
    const pass = /during \w+ pass: ([\w*-]*[a-z])/.exec(output)?.[1];
    const frames = [...output.matchAll(/^0x[\da-f]+ ([\w:~]+)/gm)].map(([, name]) => name);
    const frame = frames.find((name) => !/crash_signal|internal_error|fancy_abort|diagnostic|^_/.test(name));
    const detail = place.startsWith("in ") ? undefined : (frame ?? pass);
    return detail ? `${place} in ${detail}` : place;
  },
};
