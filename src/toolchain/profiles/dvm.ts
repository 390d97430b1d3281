import type { CompilerProfile } from "../profile.js";

/** What `mpirun` adds to the output when a process dies. */
const OBITUARY = /\n?={40,}\n= +BAD TERMINATION[\s\S]*$/;

/** The driver of the DVM system. It converts DVMH to C, and builds that with the compiler that it was installed for. */
export const dvm: CompilerProfile = {
  family: "dvm",
  identifies: /DVM-system version is ([\d.]+)/,
  quietFlags: [],
  exactFloatFlags: [],
  safeFlags: [],
  hasOwnStdio: true,
  // Every failure exits with 1, so only the text tells a crash from a diagnostic.
  crashSignature: (output) =>
    /Internal error #\d+: [^'\n]*/.exec(output)?.[0] ??
    /Assertion [`'](.*)' failed/.exec(output)?.[1] ??
    /internal compiler error: (.*)/.exec(output)?.[1] ??
    /Segmentation fault|Aborted/.exec(output)?.[0],
  withoutNoise: (stdout) => {
    const text = stdout.toString("latin1");
    // The runtime ends its output with a space and a newline, unless it is killed.
    return Buffer.from(text.replace(OBITUARY.test(text) ? OBITUARY : / \n$/, ""), "latin1");
  },
};
