/** Keeps a campaign's training set, and trains on it in a thread, so that units go on being handed out. */
import { Worker } from "node:worker_threads";
import { writeModel } from "../../../models/file.js";
import type { Model } from "../../../models/model.js";
import type { Trained } from "../../../models/trainer.js";
import { messageOf } from "../../base/errors.js";
import type { Examples, NewExample } from "../../store/examples.js";
import type { Workspace } from "../../store/workspace.js";
import { rewardsIn } from "./rewards.js";
import { modelPath, type Setup } from "./setup.js";

/** So many new examples are worth training on, as a share of the last set; and so many findings or time-outs. */
const NEWS = { share: 0.5, events: 5 };
const TRIM_EVERY = 500;

const TRAINER = new URL("../../../models/trainer.js", import.meta.url);

export interface LearnerContext {
  readonly workspace: Workspace;
  readonly trained: (model: Model) => void;
  /** Hears of CPU time in the campaign's own process. */
  readonly spent: (on: "probing" | "training", seconds: number) => void;
  readonly say: (line: string) => void;
}

export class Learner {
  private readonly examples: Examples;
  private thread?: Worker;
  private news = { examples: 0, events: 0 };
  private untrimmed = TRIM_EVERY;
  /** The CPU time that the last training took. */
  lastCost = 0;

  constructor(
    private readonly setup: Setup,
    private readonly context: LearnerContext,
  ) {
    this.examples = context.workspace.examples(setup.fit);
  }

  count(): number {
    return this.examples.count();
  }

  /** `events` is how many findings and time-outs among them could change a model. */
  add(examples: readonly NewExample[], events: number): void {
    const before = ownSeconds();
    this.examples.add(examples);
    this.news = { examples: this.news.examples + examples.length, events: this.news.events + events };
    this.untrimmed += examples.length;
    if (this.untrimmed >= TRIM_EVERY) {
      this.examples.trim();
      this.untrimmed = 0;
    }
    this.context.spent("probing", ownSeconds() - before);
  }

  /** Whether a model trained now could be better than this one. */
  couldImprove(model: Model | undefined): boolean {
    const { examples, events } = this.news;
    if (this.thread) return false;
    return model ? examples >= NEWS.share * model.examples || events >= NEWS.events : this.lastCost === 0;
  }

  train(): void {
    const { workspace, trained, spent, say } = this.context;
    const before = ownSeconds();
    const rewards = rewardsIn(workspace);
    const warn = (error: unknown): void => say(`Warning: training failed: ${messageOf(error)}`);
    const charge = (seconds: number): void => {
      this.lastCost += seconds;
      spent("training", seconds);
    };
    this.thread = new Worker(TRAINER, { workerData: this.examples.read((finding) => rewards.get(finding)) })
      .on("error", warn)
      .on("message", ({ model, cpuSeconds }: Trained) => {
        charge(cpuSeconds);
        trained(model);
        try {
          writeModel(modelPath(workspace.dir, this.setup), model);
        } catch (error) {
          warn(error);
        }
      })
      .on("exit", () => {
        this.thread = undefined;
      });
    this.news = { examples: 0, events: 0 };
    this.lastCost = 0;
    charge(ownSeconds() - before);
  }

  /** A model that is still in training is given up. Its examples stay. */
  async close(): Promise<void> {
    await this.thread?.terminate();
  }
}

function ownSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
