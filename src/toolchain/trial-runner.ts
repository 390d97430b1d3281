import { chunks, groupBy, halves, sum, unique } from "../base/lists.js";
import { runFault } from "../core/execution.js";
import type { Pipeline } from "../core/pipeline.js";
import { trainingOf } from "../core/training.js";
import { type Fault, type Outcome, ok } from "../core/transformer.js";
import type { Program } from "../ir/nodes.js";
import type { Trial, Values } from "../ir/trial.js";
import { decodeOutputs, encodeHeader, encodeInputs, outputSize } from "../ir/wire.js";
import { hung } from "../process/ending.js";
import { Batch, POSITION_IN_NAME } from "./batch.js";
import type { Executable, Executor } from "./executor.js";
import { getsInput } from "./surroundings.js";

export interface BatchLimits {
  /** The limit on a build of these programs, before the batch adds a little for each. */
  readonly compileSecondsFor?: (programs: readonly Program[]) => number;
  /** The limit on one process. */
  readonly runSeconds?: number;
}

/** Under a pipeline that stops before the run, a trial that builds has no outputs. */
export type TrialOutcome = Outcome<readonly Values[]>;

interface Place {
  readonly executable: Executable;
  readonly position: number;
  readonly batch: Batch;
}

/** Where each program ended up: at a position in an executable, or nowhere. */
type Placements = Map<Program, Place | Fault>;

interface Turn extends Place {
  readonly trial: Trial;
  readonly settle: (outcome: TrialOutcome) => void;
}

/** Every pipeline gets the same bytes for a trial, and nearly always gives the same back. */
interface Wire {
  readonly input: Buffer;
  readonly outputSize: number;
  last?: { readonly bytes: Buffer; readonly outputs: readonly Values[] };
}

/** Of the usual limit, for the parts of a batch that hung. One that is given up too soon is only split again. */
const PATIENCE_AFTER_A_HANG = 0.15;

/** Runs trials through pipelines, many in a build and many in a process, and pins each fault on one of them. */
export class TrialRunner {
  private readonly batches: Batch[] = [];
  private readonly placements = new Map<Pipeline, Placements>();
  private readonly wires = new Map<Trial, Wire>();
  /** Programs that failed to build in some pipeline. They are likely to fail in the next, which builds them apart. */
  private readonly troublesome = new Set<Program>();
  /** Trials that have hung. Other pipelines run them first, where one wait is enough to blame them. */
  private readonly stuck = new Set<Trial>();
  /** Whether the build of one program alone has used up its whole limit. The next need not be waited for as long. */
  private hasSeenHang = false;

  /** The `risky` programs may well make a build hang. They get a batch of their own, which is quick to split. */
  constructor(
    private readonly executor: Executor,
    private readonly scratch: string,
    private readonly risky: ReadonlySet<Program> = new Set(),
  ) {}

  /** The builds that a pipeline has made, each with its programs by their positions. */
  buildsOf(pipeline: Pipeline): Map<Executable, Map<number, Program>> {
    const builds = new Map<Executable, Map<number, Program>>();
    for (const [program, place] of this.placements.get(pipeline) ?? []) {
      if ("executable" in place)
        builds.set(place.executable, (builds.get(place.executable) ?? new Map()).set(place.position, program));
    }
    return builds;
  }

  /** Builds the programs that the pipeline has not built yet. */
  async prepare(pipeline: Pipeline, trials: readonly Trial[], limits: BatchLimits = {}): Promise<Placements> {
    const placed: Placements = this.placements.get(pipeline) ?? new Map();
    this.placements.set(pipeline, placed);
    const unbuilt = unique(trials.map(({ program }) => program)).filter((program) => !placed.has(program));
    const companyOf = (program: Program) => (this.troublesome.has(program) ? program : this.risky.has(program));
    for (const programs of groupBy(unbuilt, companyOf).values()) {
      await this.build(pipeline, programs, { ...limits, trials }, placed);
    }
    return placed;
  }

  async run(pipeline: Pipeline, trials: readonly Trial[], limits: BatchLimits = {}): Promise<TrialOutcome[]> {
    const placed = await this.prepare(pipeline, trials, limits);
    const outcomes = new Array<TrialOutcome>(trials.length);
    const runnable: Turn[] = [];
    for (const [at, trial] of trials.entries()) {
      const placement = placed.get(trial.program) as Place | Fault;
      const settle = (outcome: TrialOutcome): void => {
        outcomes[at] = outcome;
      };
      if (!("executable" in placement)) settle({ kind: "fault", fault: placement });
      else if (pipeline.stopAt) settle(ok([]));
      else runnable.push({ trial, settle, ...placement });
    }
    const stuckness = ({ trial }: Turn): number => Number(this.stuck.has(trial));
    for (const turns of groupBy(runnable, ({ executable }) => executable).values()) {
      const ordered = turns.toSorted((a, b) => stuckness(b) - stuckness(a));
      for (let rest = ordered; rest.length > 0; ) rest = await this.launch(pipeline, rest, limits);
    }
    return outcomes;
  }

  /** Builds the programs, splitting a batch that fails. Says whether all were built. */
  private async build(
    pipeline: Pipeline,
    programs: readonly Program[],
    options: BatchLimits & { readonly trials: readonly Trial[]; readonly isAfterHang?: boolean },
    placed: Placements,
  ): Promise<boolean> {
    const batch = this.batchOf(programs);
    const placedIn = (trial: Trial) => ({ trial, position: programs.indexOf(trial.program) });
    const training =
      trainingOf(pipeline) && this.inputOf(options.trials.map(placedIn).filter(({ position }) => position >= 0));
    const patience = options.isAfterHang && (programs.length > 1 || this.hasSeenHang) ? PATIENCE_AFTER_A_HANG : 1;
    const seconds = options.compileSecondsFor && patience * options.compileSecondsFor(programs);
    const built = await batch.build(pipeline, seconds, training?.toString("latin1"));
    if (built.kind === "built") {
      for (const [position, program] of programs.entries()) {
        placed.set(program, { executable: built, position, batch });
      }
      return true;
    }
    const { fault } = built;
    if (programs.length === 1) {
      placed.set(programs[0], fault);
      this.troublesome.add(programs[0]);
      this.hasSeenHang ||= fault.kind === "compile-timeout";
      return false;
    }
    const parts = partsAfter(fault, programs);
    const forParts = { ...options, isAfterHang: fault.kind === "compile-timeout" };
    let allBuilt = true;
    for (const part of parts) allBuilt = (await this.build(pipeline, part, forParts, placed)) && allBuilt;
    // Time and memory add up over a batch, and a target may have a limit on a whole file.
    if (!allBuilt || fault.excuse || fault.kind === "compile-timeout" || /memory/.test(fault.signature))
      return allBuilt;
    // The fault needs several programs at once. One stands for them, and the caller looks for the others.
    placed.set(parts[0][0], fault);
    return false;
  }

  private batchOf(programs: readonly Program[]): Batch {
    const isSame = (batch: Batch): boolean =>
      batch.programs.length === programs.length && batch.programs.every((program, at) => program === programs[at]);
    const found = this.batches.find(isSame);
    return found ?? this.batches[this.batches.push(new Batch(programs, this.executor, this.scratch)) - 1];
  }

  /** Runs trials in one process until it ends, and returns those that are left. */
  private async launch(pipeline: Pipeline, turns: readonly Turn[], limits: BatchLimits): Promise<Turn[]> {
    const { runSeconds } = limits;
    const { batch } = turns[0];
    const sizes = turns.map(({ trial }) => this.wireOf(trial).outputSize);
    const input = this.inputOf(turns);
    const executable = (await getsInput(pipeline, this.executor))
      ? turns[0].executable
      : await batch.buildWith(input, pipeline, limits.compileSecondsFor?.(batch.programs));
    if (executable.kind === "fault") {
      // So many inputs may not fit in the target's memory.
      const [first, second] = halves(turns);
      if (turns.length > 1) return [...(await this.launch(pipeline, first, limits)), ...second];
      turns[0].settle({ kind: "fault", fault: executable.fault });
      return [];
    }
    const finished = await this.executor.launch(executable, { input, outputBytes: sum(sizes) + 2 ** 16, runSeconds });

    const { stdout } = finished;
    const metrics = {
      compileSeconds: executable.cpuSeconds / batch.programs.length,
      runSeconds: finished.cpuSeconds / turns.length,
    };
    let done = 0;
    for (let from = 0; done < turns.length && from + sizes[done] <= stdout.length; from += sizes[done++]) {
      // A process that fails after its last output, as under a sanitizer, still fails its last trial.
      if (done === turns.length - 1 && !finished.ok) break;
      turns[done].settle(ok(this.decode(turns[done].trial, stdout.subarray(from, from + sizes[done])), metrics));
    }
    // Only a trial that ran first is blamed: an earlier one may have used up the time, or damaged the process.
    if (done > 0) return turns.slice(done);
    if (hung(finished.ending)) this.stuck.add(turns[0].trial);
    turns[0].settle({ kind: "fault", fault: runFault(finished) });
    return turns.slice(1);
  }

  private inputOf(turns: readonly Pick<Turn, "trial" | "position">[]): Buffer {
    return Buffer.concat(
      turns.flatMap(({ trial, position }) => [encodeHeader(position, trial.inputs.length), this.wireOf(trial).input]),
    );
  }

  private wireOf(trial: Trial): Wire {
    const wire = this.wires.get(trial) ?? { input: encodeInputs(trial), outputSize: outputSize(trial) };
    this.wires.set(trial, wire);
    return wire;
  }

  private decode(trial: Trial, bytes: Buffer): readonly Values[] {
    const wire = this.wireOf(trial);
    if (!wire.last?.bytes.equals(bytes)) wire.last = { bytes, outputs: decodeOutputs(trial, bytes) };
    return wire.last.outputs;
  }
}

/** The program that the compiler names goes apart. Failing that, the batch is split blindly. */
function partsAfter({ kind, output }: Fault, programs: readonly Program[]): Program[][] {
  const named = Number(POSITION_IN_NAME.exec(output)?.[1]);
  if (named < programs.length) {
    const around = [programs.slice(named, named + 1), programs.slice(0, named), programs.slice(named + 1)];
    return around.filter((part) => part.length > 0);
  }
  // A build that hangs is far dearer than one that works, so more parts are cheaper.
  return chunks(programs, Math.ceil(programs.length / (kind === "compile-timeout" ? 6 : 2)));
}
