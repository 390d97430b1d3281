/** Puts the predictor between a campaign and its lanes. */
import { existsSync } from "node:fs";
import { mutate } from "../../generators/mutate/index.js";
import { native } from "../../generators/programs/index.js";
import type { Model } from "../../models/model.js";
import { UserError } from "../base/errors.js";
import { splitWords } from "../base/words.js";
import type { Lane } from "../campaign/lane.js";
import type { Setup } from "../campaign/predictor/setup.js";
import { tapped } from "../campaign/predictor/tapped.js";
import { anchored, which } from "../process/which.js";
import type { Campaign } from "../store/campaigns.js";
import type { Plan } from "../store/plan.js";
import type { Workspace } from "../store/workspace.js";
import type { Executor } from "../toolchain/executor.js";
import type { PredictorOptions, SourceOptions } from "./predictor-options.js";

export interface Prepared {
  readonly setup: Setup;
  readonly model?: Model;
}

export interface Prediction {
  readonly guide: (lane: Lane) => Lane;
  readonly close: () => Promise<void>;
}

export async function setupOf(
  plan: Plan,
  { features, instrumentedCc }: SourceOptions,
  executor: Executor,
): Promise<Setup> {
  const { setUp } = await import("../campaign/predictor/setup.js");
  const source = features ?? (instrumentedCc === undefined ? "shape" : "gcov");
  if (source !== "gcov" || instrumentedCc === undefined) return setUp(plan, source, executor);
  const [program = "", ...words] = splitWords(instrumentedCc);
  if (!which(program)) throw new UserError(`cannot find the compiler "${program}" that --instrumented-cc names.`);
  return setUp(plan, source, executor, anchored([program, ...words]));
}

/** Refuses a source or a model that cannot work. Plain order needs neither. */
export async function prepare(
  plan: Plan,
  options: PredictorOptions & { dir: string; queue?: string },
  executor: Executor,
): Promise<Prepared | undefined> {
  const isAsked = [options.model, options.features, options.instrumentedCc].some((option) => option !== undefined);
  const [{ generator }, ...others] = plan.tracks;
  // Among several tracks, the choice of the track gains more than a forest on the first would, and costs nothing.
  // Among mutants a forest only picks those with fewer edits, and to measure one costs as much as to test it.
  if (plan.strategy === "QO" || (!isAsked && (others.length > 0 || generator === mutate.name))) return undefined;
  const setup = await setupOf(plan, options, executor);
  // Among native programs it leans to the kinds that it has seen, and distinct bugs come later than they do without it.
  const isBetterWithout = plan.strategy === "BP" && generator === native.name;
  const { modelPath } = await import("../campaign/predictor/setup.js");
  if (isBetterWithout && !isAsked && !existsSync(modelPath(options.dir, setup))) return undefined;
  if (options.queue !== undefined && setup.sensor.instrumented) {
    throw new UserError("--features gcov does not work with --queue. Use shape or counters.");
  }
  return { setup, model: options.model === undefined ? undefined : await givenModel(options.model, setup) };
}

export async function givenModel(path: string, { fit }: Setup): Promise<Model> {
  const { readModel } = await import("../../models/file.js");
  try {
    return readModel(path, fit);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`${error.message.replace(/\.?$/, ".")} Leave out --model, or make another with "fuzz train".`);
  }
}

export async function predictionFor(
  { id }: Campaign,
  prepared: Prepared | undefined,
  workspace: Workspace,
  say: (line: string) => void,
): Promise<Prediction> {
  const noteTimeouts = (lane: Lane): Lane =>
    tapped(lane, (unit) => ({
      unit,
      finish: (result) => {
        if (unit.track === 0) workspace.predictor.addTimeouts(id, result.timedOut ?? []);
        return result;
      },
    }));
  if (!prepared) return { guide: noteTimeouts, close: async () => {} };
  const { Predictor } = await import("../campaign/predictor/predictor.js");
  const predictor = new Predictor(prepared.setup, { workspace, campaign: id, model: prepared.model, say });
  return { guide: (lane) => noteTimeouts(tapped(lane, predictor.tap)), close: () => predictor.close() };
}
