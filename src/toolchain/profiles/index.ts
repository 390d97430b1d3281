import type { CompilerProfile } from "../profile.js";
import { clang } from "./clang.js";
import { gcc } from "./gcc.js";

export const PROFILES: readonly CompilerProfile[] = [gcc, clang];

/** For any other compiler, of which nothing is assumed but `cc FILE -o OUT`. */
export function genericProfile(family: string): CompilerProfile {
  return {
    family,
    identifies: /^/,
    quietFlags: [],
    exactFloatFlags: [],
    safeFlags: [],
    crashSignature: (output) =>
      /(?:internal (?:compiler )?error|compiler error|(?<!static )assertion).*/i.exec(output)?.[0],
  };
}
