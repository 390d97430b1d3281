/** Finds out which of its profile's further flags a compiler takes, and which processors the host can stand in for. */

import { halves } from "../base/lists.js";
import { splitWords } from "../base/words.js";
import type { Pipeline } from "../core/pipeline.js";
import { lackingFor } from "./host.js";
import { identify } from "./identity.js";
import { runsTrivially } from "./probe.js";
import { PROFILES } from "./profiles/index.js";

const MACHINES = [
  "x86-64-v2",
  "x86-64-v3",
  "x86-64-v4",
  "core2",
  "nehalem",
  "sandybridge",
  "haswell",
  "skylake-avx512",
  "icelake-server",
  "znver2",
  "znver4",
];

export interface ExtraFlags {
  readonly machines: readonly string[];
  readonly groups: readonly (readonly string[])[];
  readonly lto: boolean;
}

export async function probeExtraFlags(pipeline: Pipeline): Promise<ExtraFlags> {
  const { safeFlags } = (await identify(pipeline.cc)).profile;
  if (safeFlags.length === 0) return { machines: [], groups: [], lto: false };
  const known = new Set(await accepted(pipeline, safeFlags.flat()));
  const groups = safeFlags.map((group) => group.filter((flag) => known.has(flag))).filter((group) => group.length > 0);
  const lto = !pipeline.steps && (await works(pipeline, ["-flto"]));
  return { machines: await runnableMachines(pipeline), groups, lto };
}

function works(pipeline: Pipeline, flags: readonly string[]): Promise<boolean> {
  return runsTrivially({ ...pipeline, flags: ["-O2", "-Werror", ...flags.flatMap(splitWords)] });
}

async function accepted(pipeline: Pipeline, flags: readonly string[]): Promise<readonly string[]> {
  if (await works(pipeline, flags)) return flags;
  if (flags.length === 1) return [];
  const [first, second] = halves(flags);
  return [...(await accepted(pipeline, first)), ...(await accepted(pipeline, second))];
}

/** Those whose every extension the host has. Under an emulator, or where the user chose one, there are none. */
async function runnableMachines({ cc, cflags = [], runUnder }: Pipeline): Promise<string[]> {
  if (runUnder || [...cc, ...cflags].some((word) => word.startsWith("-march"))) return [];
  const runnable: string[] = [];
  for (const flag of MACHINES.map((machine) => `-march=${machine}`)) {
    if ((await lackingFor([...cc, ...cflags, flag]))?.length === 0) runnable.push(flag);
  }
  return runnable;
}

/** Splits a list of words into flags that may go one by one. A drawn flag of several words is safe only as a whole. */
export function wholeFlags(words: readonly string[]): string[][] {
  if (words.length === 0) return [];
  const drawn = PROFILES.flatMap(({ safeFlags }) => safeFlags.flat().map(splitWords));
  const first = drawn.find((flag) => flag.every((word, at) => word === words[at])) ?? [words[0]];
  return [first, ...wholeFlags(words.slice(first.length))];
}
