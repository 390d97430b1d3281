import type { CompilerProfile } from "../profile.js";
import { clangSchedule } from "./clang-passes.js";

const llvm = (...options: string[]): string[] => options.map((option) => `-mllvm -${option}`);

/** A frame's function, without its return type, its template arguments or its parameters. */
const FRAME = /^ *#?\d+ +(?:\S+ +)?0x[\da-f]+ (?:[^(\n]*? )??((?:\w+::)*~?\w+)[(<]/gm;
/** The frames between the fault and the printing of the stack. */
const HANDLING =
  /^llvm::(sys::|report_?fatal|llvm_unreachable)|CrashRecovery|SignalHandler|LLVMErrorHandler|^_|^(abort|raise|gsignal|pthread_kill)$/i;

export const clang: CompilerProfile = {
  family: "clang",
  identifies: /clang version/,
  quietFlags: ["-w", "-fno-crash-diagnostics"],
  exactFloatFlags: ["-ffp-contract=off"],
  safeFlags: [
    ["-fverify-intermediate-code"],
    ["-fwrapv"],
    ["-funroll-loops", "-fno-unroll-loops"],
    ["-fvectorize", "-fno-vectorize"],
    ["-fslp-vectorize", "-fno-slp-vectorize"],
    ["-fno-inline"],
    ["-fno-jump-tables"],
    ["-fPIC", "-g"],
    ["-mprefer-vector-width=128", "-mprefer-vector-width=512"],
    // A forced width counts as a loop hint, and by default a hint is leave to reorder a floating-point sum.
    [2, 4, 16].map((width) => llvm(`force-vector-width=${width}`, "hints-allow-reordering=false").join(" ")),
    llvm("force-vector-interleave=1", "force-vector-interleave=2"),
    llvm("slp-threshold=-10", "slp-threshold=-100"),
    llvm("prefer-predicate-over-epilogue=predicate-else-scalar-epilogue"),
    llvm("enable-masked-interleaved-mem-accesses"),
    llvm("enable-interleaved-mem-accesses"),
    llvm("vectorizer-maximize-bandwidth"),
    llvm("enable-loop-distribute"),
    llvm("unroll-runtime"),
  ],
  schedule: clangSchedule,
  crashSignature: (output) => {
    if (
      !/PLEASE submit a bug report|frontend command failed|error in backend|command failed due to signal/.test(output)
    ) {
      return undefined;
    }
    const stated = /Assertion [`'](.*)' failed|error in backend: (.*)|(UNREACHABLE executed at \S+?):\d+/.exec(output);
    const pass = [...output.matchAll(/Running pass ['"]([^'"<(]+)/g)].at(-1)?.[1];
    const frames = [...output.replaceAll("(anonymous namespace)::", "").matchAll(FRAME)].map(([, name]) => name);
    const frame = frames.find((name) => !HANDLING.test(name));
    const message = stated
      ?.slice(1)
      .find(Boolean)
      ?.replace(/0x[\da-f]+|\bt\d+\b/g, "N")
      .replace(/(?<=executed at )\S*\//, "")
      .replace(/ = ([^\s<]+).*/, " = $1");
    return [message ?? frame ?? "crash", pass && `in ${pass}`].filter(Boolean).join(" ");
  },
};
