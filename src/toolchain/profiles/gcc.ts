import type { CompilerProfile } from "../profile.js";
import { gccSchedule } from "./gcc-passes.js";

const either = (name: string): string[] => [`-f${name}`, `-fno-${name}`];

const QUOTED = /['‘]([^'’]*)['’]/g;
const TREE_CODE = /^[a-z_]+_(expr|ref|name|decl|cst)$/;
const RTL_CODE = /\(([a-z_]+)[ :/]/g;
const RTL_PLUMBING = /^(\w*insn|set|parallel|clobber|reg|subreg|mem|const_\w+|symbol_ref|expr_list)$/;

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
  crashSignature,
};

function crashSignature(output: string): string | undefined {
  // After an error, a release build gives these last words in place of those of an internal error.
  const crash = /internal compiler error: (.*)|confused by earlier errors, bailing out/.exec(output);
  if (!crash) return undefined;
  const before = output.slice(0, crash.index);
  // All that a verifier or the recogniser of instructions refuses ends in one place, so the complaint tells more.
  const complaint = /: error: (.*)/.exec(before)?.[1];
  if (complaint !== undefined || crash[1] === undefined) {
    const operation = [...before.matchAll(RTL_CODE)].map(([, code]) => code).find((code) => !RTL_PLUMBING.test(code));
    const text = (complaint ?? crash[0]).replace(QUOTED, (_, word) => (TREE_CODE.test(word) ? word : "'…'"));
    return /insn/.test(text) && operation ? `${text} ${operation}` : text;
  }
  // Line numbers, quotation marks and the suffix of source files change from one release to the next.
  const place = crash[1]
    .replace(/, at \S+$/, "")
    .replace(/ signal terminated program \S+| \(program \S+\)/, "")
    .replace(QUOTED, "$1")
    .trim();
  const pass = /during \w+ pass: ([\w*-]*[a-z])/.exec(output)?.[1];
  const frames = [...output.matchAll(/^0x[\da-f]+ ([\w:~]+)/gm)].map(([, name]) => name);
  const frame = frames.find((name) => !/crash_signal|internal_error|fancy_abort|diagnostic|^_/.test(name));
  // An assertion in a header, such as that of a vector's bounds, serves every pass.
  const isShared = /, at \S+\.h:\d+$/.test(crash[1]);
  const detail = isShared ? pass : place.startsWith("in ") ? undefined : (frame ?? pass);
  return detail ? `${place} in ${detail}` : place;
}
