/** What a stock compiler did to each program of a batch: its optimiser's own counts, and the instructions it chose. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { halves } from "../../src/base/lists.js";
import type { Pipeline } from "../../src/core/pipeline.js";
import type { Program } from "../../src/ir/nodes.js";
import { Names } from "../../src/ir/print/names.js";
import { printPrograms } from "../../src/ir/print/program.js";
import { withScratch } from "../../src/process/scratch.js";
import { POSITION_IN_NAME } from "../../src/toolchain/batch-build.js";
import { build } from "../../src/toolchain/build.js";
import { identify } from "../../src/toolchain/identity.js";
import { bump, type Features, PROBE_FAILED, type Probe, SIZE, type Specimen } from "../features.js";
import { operationsIn } from "./llvm-operations.js";

type Event = readonly [inFunction: string, name: string, count: number];

interface Reporter {
  /** The arguments of each run of the compiler. They print its report, and leave `test.s`. */
  readonly runs: readonly (readonly string[])[];
  readonly events: (report: string, read: (file: string) => string) => Event[];
}

const REMARKS = ["-fsave-optimization-record", "-foptimization-record-file=-"];

/** These counters say no more than that their pass changed something. */
const BOOKKEEPING = /^RPO |SSA|VAR_DECL|iterations/;

const REPORTERS: Readonly<Record<string, Reporter>> = {
  gcc: {
    runs: [["-fdump-statistics=stdout", "-S", "{source}", "-o", "test.s"]],
    events: (report) =>
      [...report.matchAll(/^(\d+) (.+?) "(.*?)(?: == \d+)?" "(.*)" (\d+)$/gm)].map(
        ([, place, pass, counter, inFunction, count]) =>
          BOOKKEEPING.test(counter)
            ? [inFunction, `${pass} (pass ${place})`, 1]
            : [inFunction, `${pass} (pass ${place}): ${counter}`, Number(count)],
      ),
  },
  clang: {
    // Stopping at the IR costs next to nothing. Having one run print it on the way doubles the time.
    runs: [
      [...REMARKS, "-S", "-emit-llvm", "{source}", "-o", "test.ll"],
      [...REMARKS, "-S", "-Xclang", "-disable-llvm-passes", "-x", "ir", "test.ll", "-o", "test.s"],
    ],
    events: (report, read) => [
      ...[...report.matchAll(/^--- !(\w+)\nPass: +(.*)\nName: +(.*)\n(?:DebugLoc:[^}]*}\n)?Function: +(.*)$/gm)].map(
        ([, verdict, pass, name, inFunction]): Event => [inFunction, `${pass}: ${name} (${verdict.toLowerCase()})`, 1],
      ),
      ...operationsIn(read("test.ll")).map(([inFunction, name]): Event => [inFunction, `operation ${name}`, 1]),
    ],
  },
};

const SAMPLE = "int f_0(int *a, int n) { int s = 0; while (n--) s += *a++; return s; }\n";

/** Whether the pipeline optimises, and its compiler reports on that. */
export async function hasCounters(pipeline: Pipeline, signal?: AbortSignal): Promise<boolean> {
  return !pipeline.flags.includes("-O0") && (await eventsOf(SAMPLE, pipeline, signal)) !== undefined;
}

export function countersProbe(pipeline: Pipeline): Probe {
  const probe: Probe = async (specimens, signal) => {
    if (specimens.length === 0) return [];
    const text = textOf(specimens);
    const events = text === undefined ? undefined : await eventsOf(text, pipeline, signal);
    if (!events) {
      if (specimens.length === 1) return [new Map([[PROBE_FAILED, 1]])];
      const [first, second] = halves(specimens);
      return [...(await probe(first, signal)), ...(await probe(second, signal))];
    }
    const features = specimens.map((): Features => new Map());
    for (const [inFunction, name, count] of events) {
      const owner = features[specimens.length === 1 ? 0 : Number(POSITION_IN_NAME.exec(inFunction)?.[1])];
      if (owner) bump(owner, name, count);
    }
    return features;
  };
  return probe;
}

/** Programs in the IR share a file. C text cannot. */
function textOf(specimens: readonly Specimen[]): string | undefined {
  if (typeof specimens[0] === "string") return specimens.length === 1 ? specimens[0] : undefined;
  return printPrograms(specimens.map((program, at) => new Names(program as Program, `_${at}`))).files[0];
}

async function eventsOf(text: string, pipeline: Pipeline, signal?: AbortSignal): Promise<Event[] | undefined> {
  const { profile } = await identify(pipeline.cc);
  const reporter = REPORTERS[profile.family];
  if (!reporter) return undefined;
  const steps = reporter.runs.map((words) => ["{cc}", "{flags}", ...profile.quietFlags, ...words]);
  return withScratch(async (scratch) => {
    const built = await build({ ...pipeline, steps }, [text], { scratch, signal });
    if (built.kind === "fault") return undefined;
    const read = (file: string): string => readFileSync(join(built.folder, file), "latin1");
    return [...reporter.events(built.log, read), ...instructionsIn(read("test.s"))];
  });
}

function instructionsIn(assembly: string): Event[] {
  const events: Event[] = [];
  let inFunction = "";
  for (const [, label, mnemonic] of assembly.matchAll(/^(?:([A-Za-z_][\w.]*):|\t([a-z][\w.]*))/gm)) {
    if (label) inFunction = label;
    else events.push([inFunction, `instruction ${mnemonic}`, 1], [inFunction, SIZE, 1]);
  }
  return events;
}
