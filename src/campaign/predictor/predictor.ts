/** The predictor in a campaign: it guides each unit, learns from what comes back, and keeps itself honest. */
import { Worker } from "node:worker_threads";
import { writeModel } from "../../../models/file.js";
import { filterFor, type Model } from "../../../models/model.js";
import { STRATEGIES, type StrategyName, strategyNamed } from "../../../models/strategy.js";
import type { Trained } from "../../../models/trainer.js";
import { messageOf } from "../../base/errors.js";
import { plural } from "../../base/text.js";
import type { Examples } from "../../store/examples.js";
import { type Finding, idOf } from "../../store/finding.js";
import type { PredictorSummary } from "../../store/predictor.js";
import type { Workspace } from "../../store/workspace.js";
import type { Guidance, Lesson, Observation } from "./guidance.js";
import { rewardsIn } from "./rewards.js";
import { type Arm, Scoreboard, type Yield } from "./scoreboard.js";
import { modelPath, type Setup, storedModel } from "./setup.js";
import type { Tap } from "./tapped.js";
import { examplesIn, warmUpSize } from "./warm-up.js";
import { gainText, MEASURE_TEXTS } from "./wording.js";

/** One unit in this many bypasses the filter. */
const CONTROL_EVERY = 10;
/** After the warm-up, the shares of CPU time that may go to probing tested programs, and to training. */
const ALLOWANCE = { probing: 0.04, training: 0.03 };
/** After this many control units, a gain below 1 stops the filter even if its interval reaches above. */
const VERDICT_UNITS = 10;
/** So many new examples are worth training on, as a share of the last set; and so many findings or time-outs. */
const NEWS = { share: 0.5, events: 5 };
const TRIM_EVERY = 500;

const TRAINER = new URL("../../../models/trainer.js", import.meta.url);

export interface PredictorOptions {
  readonly workspace: Workspace;
  readonly campaign: number;
  /** A model of the user's, which is used as it is and never retrained. */
  readonly model?: Model;
  readonly say: (line: string) => void;
}

export class Predictor {
  private readonly strategy: StrategyName;
  private readonly examples: Examples;
  private readonly path: string;
  /** The whole of this run, for the summary; and the latest stretch of it, to decide by. */
  private readonly whole = new Scoreboard();
  private lately = new Scoreboard();
  private model?: Model;
  private common = new Set<string>();
  private state: PredictorSummary["state"] = "learning";
  private trainer?: Worker;
  /** Examples still to be asked for before the first model, and still to come back. */
  private readonly warmUp: { toAsk: number; toGet: number };
  private sinceTraining = { examples: 0, events: 0, allSeconds: 0, cost: 0 };
  private sinceStudy = 0;
  private sinceTrim = TRIM_EVERY;
  private sinceControl = 0;

  constructor(
    private readonly setup: Setup,
    private readonly options: PredictorOptions,
  ) {
    const { workspace } = options;
    this.strategy = strategyNamed(setup.plan.strategy);
    this.examples = workspace.examples(setup.fit);
    this.path = modelPath(workspace.dir, setup);
    const model = options.model ?? storedModel(workspace.dir, setup, options.say);
    const missing = model ? 0 : Math.max(0, warmUpSize(setup.plan) - this.examples.count());
    this.warmUp = { toAsk: missing, toGet: missing };
    if (model) this.adopt(model, "Using");
    else options.say(`${this.strategy} has no model for this set-up yet, and runs in plain order while it learns.`);
  }

  readonly tap: Tap = (unit) => {
    const { model } = this;
    const isControl = this.state === "filtering" && this.sinceControl++ % CONTROL_EVERY === 1;
    const arm = isControl ? "control" : this.state === "filtering" ? "filtered" : "plain";
    const { cpuSeconds, allSeconds } = this.lately;
    const study =
      isControl ||
      this.warmUp.toAsk > 0 ||
      this.isUnmeasured(arm) ||
      cpuSeconds.probing < ALLOWANCE.probing * allSeconds;
    this.warmUp.toAsk -= unit.size;
    const guidance: Guidance = {
      ...this.setup.sensor,
      filter: model && arm === "filtered" ? filterFor(this.strategy, model.filter) : undefined,
      study: study ? "all" : "failures",
      watch: study && this.setup.canWatch && STRATEGIES[this.strategy].asks.includes("bug"),
    };
    return {
      unit: { ...unit, guidance },
      finish: ({ lesson, ...result }, findings) => {
        if (lesson) this.learn(arm, study, lesson, findings);
        return { ...result, model: guidance.filter && model?.id };
      },
    };
  };

  summary(): PredictorSummary {
    const { programs, cpuSeconds } = this.whole;
    return {
      source: this.setup.fit.source,
      state: this.state,
      model: this.model?.id ?? null,
      measure: this.model?.promise[this.strategy]?.measure ?? null,
      gains: this.whole.gains(),
      programs,
      cpuSeconds,
    };
  }

  /** A model that is still in training is given up. Its examples stay. */
  async close(): Promise<void> {
    await this.trainer?.terminate();
    if (this.whole.allSeconds > 0) this.options.workspace.predictor.setSummary(this.options.campaign, this.summary());
  }

  /** The unit before each control is studied too, so that there is something to set against it. */
  private isUnmeasured(arm: Arm): boolean {
    return arm === "filtered" && this.sinceControl % CONTROL_EVERY === 1;
  }

  private learn(arm: Arm, isStudied: boolean, lesson: Lesson, findings: readonly Finding[]): void {
    const { workspace, campaign } = this.options;
    const before = ownSeconds();
    const rewards = findings.length > 0 ? rewardsIn(workspace) : undefined;
    const findingsOf = (seed: string): string[] => findings.filter(({ recipe }) => recipe?.seed === seed).map(idOf);
    const yieldOf = ({ seed, timedOut, behaviours }: Observation): Yield => ({
      findings: findingsOf(seed).filter((id) => rewards?.has(id)).length,
      behaviours: this.common.size > 0 ? behaviours?.filter(([name]) => !this.common.has(name)).length : undefined,
      programs: Number(!timedOut),
    });
    for (const board of [this.whole, this.lately]) board.add(arm, lesson, yieldOf);

    const { observations } = lesson;
    if (arm !== "filtered") this.sinceStudy += observations.length;
    const weight = arm === "filtered" ? 1 : this.sinceStudy / observations.length;
    if (isStudied && arm !== "filtered") this.sinceStudy = 0;
    const examples = examplesIn(lesson, findings, { isPlain: arm !== "filtered", weight });
    this.examples.add(examples);
    this.sinceTrim += examples.length;
    if (this.sinceTrim >= TRIM_EVERY) {
      this.examples.trim();
      this.sinceTrim = 0;
    }
    this.warmUp.toGet -= examples.length;
    this.sinceTraining.examples += examples.length;
    this.sinceTraining.events += findings.length + observations.filter(({ timedOut }) => timedOut).length;
    this.spend("probing", ownSeconds() - before);

    if (this.state === "filtering") this.judge();
    if (this.isTrainingDue()) this.train();
    workspace.predictor.setSummary(campaign, this.summary());
  }

  private judge(): void {
    const measure = this.model?.promise[this.strategy]?.measure;
    const gain = measure && this.lately.programs.filtered > 0 ? this.lately.gains()[measure] : undefined;
    const { controlUnits } = this.lately;
    if (!measure || !gain || controlUnits < 2 || (controlUnits < VERDICT_UNITS ? gain.high : gain.value) >= 1) return;
    this.state = "not paying";
    this.lately = new Scoreboard();
    this.options.say(
      `Filtering does not pay: against the control it gave ${gainText(gain)} the ${MEASURE_TEXTS[measure]}. Going on in plain order.`,
    );
  }

  private isTrainingDue(): boolean {
    if (this.trainer || this.options.model || this.warmUp.toGet > 0) return false;
    const { examples, events, allSeconds, cost } = this.sinceTraining;
    if (!this.model) return cost === 0;
    const hasNews = examples >= NEWS.share * this.model.examples || events >= NEWS.events;
    return hasNews && cost <= ALLOWANCE.training * (this.whole.allSeconds - allSeconds);
  }

  /** In a thread, so that units go on being handed out. */
  private train(): void {
    const before = ownSeconds();
    const rewards = rewardsIn(this.options.workspace);
    const failed = (error: unknown): void => this.options.say(`Warning: training failed: ${messageOf(error)}`);
    const charge = (seconds: number): void => {
      this.sinceTraining.cost += seconds;
      this.spend("training", seconds);
    };
    this.trainer = new Worker(TRAINER, { workerData: this.examples.read((finding) => rewards.get(finding)) })
      .on("error", failed)
      .on("message", ({ model, cpuSeconds }: Trained) => {
        charge(cpuSeconds);
        this.adopt(model, "Trained");
        try {
          writeModel(this.path, model);
        } catch (error) {
          failed(error);
        }
      })
      .on("exit", () => {
        this.trainer = undefined;
      });
    this.sinceTraining = { examples: 0, events: 0, allSeconds: this.whole.allSeconds, cost: 0 };
    charge(ownSeconds() - before);
  }

  private adopt(model: Model, verb: string): void {
    const promise = model.promise[this.strategy];
    const state = !promise ? "learning" : promise.low > 1 ? "filtering" : "not paying";
    const isNews = !this.model || state !== this.state;
    if (isNews || this.lately.controlUnits >= VERDICT_UNITS) this.lately = new Scoreboard();
    [this.model, this.state, this.common] = [model, state, new Set(model.common)];
    if (!isNews) return;
    const outlook = promise
      ? `Held-out programs promise ${gainText(promise)} the ${MEASURE_TEXTS[promise.measure]}`
      : `It has seen too few ${STRATEGIES[this.strategy].asks.includes("bug") && !this.setup.canWatch ? "findings of new bugs" : "time-outs"} to learn from`;
    const course = {
      filtering: "filters",
      "not paying": "would not pay, and stays in plain order",
      learning: "stays in plain order",
    };
    this.options.say(
      `${verb} model ${model.id}, from ${plural(model.examples, "example")}. ${outlook}, so ${this.strategy} ${course[state]}.`,
    );
  }

  private spend(part: "probing" | "training", seconds: number): void {
    for (const board of [this.whole, this.lately]) board.spend(part, seconds);
  }
}

/** Of all this process's threads. */
function ownSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
