/** Hears what the compiler did to a unit's programs, from the very builds that test them. */
import { note, type Traits } from "../../models/traits.js";
import { groupBy, unique } from "../base/lists.js";
import { type Advice, type Census, type Effort, type Feedback, type Kept, NEIGHBOUR } from "../core/advice.js";
import type { Candidate } from "../core/candidate.js";
import type { Pipeline } from "../core/pipeline.js";
import type { Program } from "../ir/nodes.js";
import { encodeTrial } from "../ir/trial.js";
import type { Plan } from "../store/plan.js";
import type { Executor } from "../toolchain/executor.js";
import { identityOf } from "../toolchain/identity.js";
import { everyKinOf } from "../triage/shape.js";
import { type Ear, earForDifference, earForPasses, earForSignals } from "./ears.js";

/** A unit's report stays small even when all is new. */
const MOST_NOTABLE = 40;

export class Listener {
  private readonly traits: Traits = {};
  private readonly notable = new Map<Candidate, Feedback["notable"][number]>();
  private census?: Census;
  private readonly reach = { programs: 0, reached: 0 };
  private readonly freshReach = { programs: 0, reached: 0 };

  constructor(
    private readonly plan: Pick<Plan, "aim" | "baseline">,
    private readonly advice: Advice,
    private readonly executor: Executor,
  ) {}

  /** Nothing where the unit is not to be listened to, or the compiler reports nothing. */
  async earFor(pipeline: Pipeline): Promise<Ear | undefined> {
    const { aim, baseline } = this.plan;
    if (!this.advice.listens || pipeline.steps) return undefined;
    if (aim?.passes) return earForPasses(aim.passes, pipeline, this.executor);
    return baseline ? earForDifference(baseline, pipeline, this.executor) : earForSignals(pipeline, this.executor);
  }

  count({ traits = [] }: Candidate, effort: Effort): void {
    note(this.traits, unique(traits), effort);
  }

  /** Hears of a batch of trees, and of those among them that timed out. */
  stalled(all: readonly Program[], slow: readonly Program[]): void {
    if (slow.length === 0) return;
    const parts = [...groupBy(all.flatMap(everyKinOf), (part) => part)].map(([part, { length }]) => [part, length]);
    this.census = { programs: all.length, parts: Object.fromEntries(parts), stalled: slow.map(everyKinOf) };
  }

  async hear(candidate: Candidate, signals: readonly string[], pipeline: Pipeline): Promise<void> {
    const { traits = [] } = candidate;
    const { banner, triple } = await identityOf(pipeline, this.executor);
    const seen = await this.executor.remember(["signals", banner, triple], async () => new Set<string>());
    const fresh = unique(signals).filter((signal) => hasGoal(this.plan) || !seen.has(signal));
    for (const tally of traits.includes(NEIGHBOUR) ? [this.reach] : [this.reach, this.freshReach]) {
      tally.programs++;
      tally.reached += Number(signals.length > 0);
    }
    if (fresh.length === 0 || this.notable.size >= MOST_NOTABLE) return;
    for (const signal of fresh) seen.add(signal);
    const signalled = [...(this.notable.get(candidate)?.signals ?? []), ...fresh];
    this.notable.set(candidate, { kept: keptOf(candidate), signals: signalled, traits });
  }

  /** The neighbours of a program that fails would mostly fail in the same way, so it is not kept. */
  failed(candidate: Candidate): void {
    this.notable.delete(candidate);
  }

  feedback(): Feedback {
    const { traits, census, reach, freshReach } = this;
    return { traits, notable: [...this.notable.values()], census, ...(hasGoal(this.plan) && { reach, freshReach }) };
  }
}

/** Whether programs are to reach something: a pass that changes them, or a difference from the baseline. */
export function hasGoal({ aim, baseline }: Pick<Plan, "aim" | "baseline">): boolean {
  return aim?.passes !== undefined || baseline !== undefined;
}

function keptOf({ body, descent, needs = [], recipe }: Candidate): Kept {
  if (body.kind === "tree") return { kind: "tree", trial: encodeTrial(body.trial) };
  const path = descent?.path ?? `${recipe.generator} seed ${recipe.seed}`;
  return { kind: "text", path, file: body.files[0], flags: needs, isForeign: body.isForeign };
}
