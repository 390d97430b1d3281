/** Finds out which of its profile's further flags a compiler takes, and which processors the host can stand in for. */
import { halves } from "../base/lists.js";
import { splitWords } from "../base/words.js";
import type { Pipeline } from "../core/pipeline.js";
import { run } from "../process/run.js";
import { buildAndRun } from "./build.js";
import { identify } from "./identity.js";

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
const TRIVIAL = "int main(void) { return 0; }\n";
const INSTRUCTION_SET =
  /^#define (__(?:S?SSE|AVX|BMI|FMA|F16C|LZCNT|POPCNT|MOVBE|ADX|XOP|TBM|GFNI|PRFCHW|APX)\w*__) 1$/gm;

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

async function works(pipeline: Pipeline, flags: readonly string[]): Promise<boolean> {
  const result = await buildAndRun({ ...pipeline, flags: ["-O2", "-Werror", ...flags.flatMap(splitWords)] }, [TRIVIAL]);
  return result.kind === "ran" && result.finished.ok;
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
  const extensions = async (machine: string): Promise<string[] | undefined> => {
    const { ok, stdout } = await run([...cc, ...cflags, `-march=${machine}`, "-dM", "-E", "-x", "c", "/dev/null"]);
    return ok ? [...stdout.toString().matchAll(INSTRUCTION_SET)].map(([, name]) => name) : undefined;
  };
  const host = await extensions("native");
  const runnable: string[] = [];
  for (const machine of host ? MACHINES : []) {
    if ((await extensions(machine))?.every((name) => host?.includes(name))) runnable.push(`-march=${machine}`);
  }
  return runnable;
}
