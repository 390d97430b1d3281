/** A search that learns: it chooses each unit's track, advises it, and keeps what comes back for later campaigns. */

import { sourceNamed } from "../../generators/index.js";
import { directivesOf } from "../../generators/source.js";
import type { Tally } from "../../models/bandit.js";
import { Stalls, type Suspect } from "../../models/stalls.js";
import type { Ration } from "../../models/starvation.js";
import { STRATEGIES, strategyNamed } from "../../models/strategy.js";
import { fade, note, type Traits, weightsOf } from "../../models/traits.js";
import { sum, unique } from "../base/lists.js";
import { type Advice, COMPILED, type Feedback, NEIGHBOUR } from "../core/advice.js";
import { isApart, isAtRun } from "../core/symptom.js";
import type { Bug } from "../store/bugs.js";
import type { Experience } from "../store/experience.js";
import { digest, type Finding, isPlaced } from "../store/finding.js";
import { type Plan, type Track, targetName } from "../store/plan.js";
import type { Workspace } from "../store/workspace.js";
import { chanceOfNews, isSequentialWrongCode } from "../triage/priority.js";
import { Allotment } from "./allotment.js";
import { hasGoal } from "./listener.js";
import { knownBugs, ration, secondsFor, starvedAmong, suspectedHang } from "./rationing.js";
import type { Unit } from "./unit.js";

/** All that outlasts a campaign, besides the corpus. */
interface Lessons {
  readonly format: 1;
  readonly tallies: Record<string, Tally>;
  readonly efforts?: Traits;
  readonly rations: Record<string, Ration>;
  readonly suspects?: readonly Suspect[];
  /** Short digests of the signals that each target has fired. */
  readonly signals: string[];
}

interface Origin {
  readonly track: number;
  readonly traits: readonly string[];
  /** The reward that the track has had for the finding in advance. */
  readonly advance: number;
}

/** A new signal is worth this much of a new bug, and one unit's signals no more than the second figure. */
const SIGNAL = { worth: 0.004, most: 0.1 };
const MOST_SIGNALS = 100_000;
/** One unit in this many is listened to, which costs it about a tenth more. */
const LISTEN_EVERY = 3;
const NEIGHBOURS = { share: 0.15, most: 0.5, whenAimed: 0.9, trees: 12, texts: 3 };
/** While more fresh trees than this fire a new signal, a kept one is hardly rare, and its neighbours get fewer places. */
const SCARCE_NEWS = 0.02;
/** Wrong code is rarer than a crash, and does more harm. Under directives it is neither rare nor easy to tell apart. */
const WORTH_OF_WRONG_CODE = { sequential: 2, parallel: 0.5 };
/** A mutant may take this many times as long to compile as the usual one, and at least this many seconds. */
const PATIENCE = { factor: 6, least: 0.2 };
const MOSTLY = 0.5;
const SECONDS_BETWEEN_REVIEWS = 10;
const PENDING_FINDINGS = 5000;

export class Search {
  private readonly experience: Experience;
  private readonly lessons: Lessons;
  private readonly traits: Traits;
  private readonly stalls: Stalls;
  private readonly signals: Set<string>;
  private readonly allotment: Allotment;
  private readonly asks: readonly string[];
  /** The findings of bugs that have not been announced, by their seeds. */
  private readonly pending = new Map<string, Origin>();
  private chanceOfNews = 0;
  /** The share of fresh trees that fired a new signal, in the last unit that had any. */
  private novelty = 0;
  private advice: Omit<Advice, "neighbours" | "listens"> = {};
  /** CPU seconds since the last review, and of all the campaigns in the workspace. */
  private readonly seconds = { lately: 0, all: 0 };
  private readonly freshReach = { programs: 0, reached: 0 };

  constructor(
    private readonly plan: Plan,
    private readonly workspace: Workspace,
  ) {
    const compilers = plan.tracks[0].subjects.map(
      ({ compiler }) => `${compiler.family} ${compiler.triple.split("-")[0]}`,
    );
    this.experience = workspace.experience(unique(compilers).join(", "));
    this.lessons = this.experience.read<Lessons>() ?? { format: 1, tallies: {}, rations: {}, signals: [] };
    this.traits = this.lessons.efforts ?? {};
    this.stalls = new Stalls(this.lessons.suspects);
    this.signals = new Set(this.lessons.signals);
    this.asks = STRATEGIES[strategyNamed(plan.strategy)].asks;
    this.allotment = new Allotment(plan, this.lessons.tallies);
    // Earlier campaigns in plain order left no rations, but their findings show how often each bug comes.
    this.seconds.all = 1 + sum(workspace.campaigns.list().map(({ cpuSeconds }) => cpuSeconds.total));
    this.review(true);
  }

  /** Gives the place of the next unit's track. Only a strategy that seeks bugs has a say. */
  get chooser(): (() => number) | undefined {
    const next = (): number =>
      this.allotment.next({
        isFocused: this.isFocused,
        avoidsLarge: this.advice.starved?.some(({ isSlow }) => isSlow),
      });
    return this.seeksBugs && this.plan.tracks.length > 1 ? next : undefined;
  }

  advise(unit: Unit): Unit {
    const track = this.plan.tracks[unit.track];
    const { samples = [] } = this.plan.aim ?? {};
    const shelf = this.shelfOf(track);
    const isTree = sourceNamed(track.generator).kind === "tree";
    const kept = shelf ? this.experience.take(shelf, isTree ? NEIGHBOURS.trees : NEIGHBOURS.texts) : [];
    // The neighbours of a few trees are much alike.
    const weight = isTree
      ? Math.min(kept.length / NEIGHBOURS.trees, SCARCE_NEWS / this.novelty)
      : (this.advice.weights?.[NEIGHBOUR] ?? 1);
    const share = this.isFocused ? NEIGHBOURS.whenAimed : Math.min(NEIGHBOURS.most, NEIGHBOURS.share * weight);
    const of = [...kept, ...(isTree ? [] : samples)];
    const listens = !!shelf && ((this.isFocused && hasGoal(this.plan)) || unit.position % LISTEN_EVERY === 0);
    // One more use of a value may keep a pass from changing it, which is all that an aimed campaign asks for.
    const neighbours = { of, share, reveals: !this.plan.aim };
    return { ...unit, advice: { ...this.advice, ...(of.length > 0 && { neighbours }), listens } };
  }

  /** Hears of each finding as it is stored. */
  found({ track }: Unit, finding: Finding, isNewBug: boolean): void {
    const { recipe, traits = [] } = finding;
    if (!recipe || isApart(finding.kind)) return;
    const failure = { ...finding, generator: recipe.generator };
    // Wrong code may come faster than triage can tell it apart, and its source must not pass for barren meanwhile.
    const advance = isSequentialWrongCode(failure) ? this.chanceOfNews * WORTH_OF_WRONG_CODE.sequential : 0;
    // The unit's own time leaves out triage.
    if (!isPlaced(finding)) this.allotment.credit(track, { seconds: secondsFor(failure), reward: advance });
    if (isPlaced(finding) && !isNewBug) return;
    if (this.pending.size >= PENDING_FINDINGS) this.pending.delete(this.pending.keys().next().value as string);
    this.pending.set(recipe.seed, { track, traits, advance });
  }

  /** Hears of each bug when the campaign first meets it. */
  met({ kind, seed, status, regression }: Bug, isFresh: boolean): void {
    const origin = this.pending.get(seed ?? "");
    if (!origin || !isFresh || status !== "new" || regression === false) return;
    const source = sourceNamed(this.plan.tracks[origin.track].generator);
    const reward = isAtRun(kind) ? WORTH_OF_WRONG_CODE[directivesOf(source) ? "parallel" : "sequential"] : 1;
    this.allotment.credit(origin.track, { reward: reward - origin.advance });
    if (source.kind === "text") note(this.traits, origin.traits, { reward });
  }

  learn(unit: Unit, feedback: Feedback | undefined, cpuSeconds: number): void {
    const track = this.plan.tracks[unit.track];
    const { traits = {}, notable = [], census, reach, freshReach } = feedback ?? {};
    if (census) this.stalls.add(census);
    for (const [name, effort] of Object.entries(traits)) note(this.traits, [name], effort);
    let reward = reach && this.isFocused ? (reach.reached / Math.max(1, reach.programs)) * SIGNAL.most : 0;
    const rare = notable.filter((program) => {
      const fresh = reach ? [] : program.signals.filter((signal) => this.isNew(track, signal));
      const worth = Math.min(SIGNAL.worth * fresh.length, SIGNAL.most / 4);
      if (program.kept.kind === "text") note(this.traits, program.traits, { reward: worth });
      reward += worth;
      return reach || fresh.length > 0;
    });
    const freshTrees = rare.filter(({ kept, traits }) => kept.kind === "tree" && !traits.includes(NEIGHBOUR));
    if (freshTrees.length > 0) this.novelty = freshTrees.length / unit.size;
    const shelf = this.shelfOf(track);
    if (shelf && rare.length > 0)
      this.experience.keep(
        shelf,
        rare.map(({ kept }) => kept),
      );
    this.allotment.finished(unit.track, cpuSeconds, Math.min(SIGNAL.most, reward));
    this.freshReach.programs += freshReach?.programs ?? 0;
    this.freshReach.reached += freshReach?.reached ?? 0;
    this.seconds.lately += cpuSeconds;
    this.seconds.all += cpuSeconds;
    if (census || this.seconds.lately >= SECONDS_BETWEEN_REVIEWS) this.review();
  }

  save(): void {
    this.experience.write({
      ...this.lessons,
      efforts: this.traits,
      suspects: this.stalls.suspects,
      signals: [...this.signals],
    });
  }

  private get seeksBugs(): boolean {
    return this.asks.includes("bug") || this.plan.aim !== undefined || hasGoal(this.plan);
  }

  /** Where a baseline differs on most programs, as another release does, a difference points nowhere. */
  private get isFocused(): boolean {
    const { programs, reached } = this.freshReach;
    return this.plan.aim !== undefined || (hasGoal(this.plan) && reached <= programs * MOSTLY);
  }

  private isNew(track: Track, signal: string): boolean {
    const name = digest(8, targetName(track.subjects[0]).split("-")[0], signal);
    return this.signals.size < MOST_SIGNALS && !this.signals.has(name) && !!this.signals.add(name);
  }

  /** Text suits every target. A tree suits only the dialect that it was made for. */
  private shelfOf({ generator, subjects, corpus }: Track): string | undefined {
    const source = sourceNamed(generator);
    if (!this.seeksBugs || !source.suitsAnyTarget) return undefined;
    const dialects = unique(subjects.map(({ target, features }) => digest(8, target, features)));
    if (source.kind === "tree" && dialects.length > 1) return undefined;
    // What descends from a user's corpus stays out of a campaign that names none.
    const kind = source.kind === "tree" ? dialects[0] : corpus ? "corpus" : "own";
    return [kind, ...(this.plan.aim?.passes ?? (this.plan.baseline ? ["differs"] : []))].join(" ");
  }

  /** Sets the rations of known bugs and the weights of traits anew. */
  private review(isFirst = false): void {
    const { traits, seconds } = this;
    const { rations } = this.lessons;
    fade(traits, seconds.lately);
    const families = this.plan.tracks[0].subjects.map(({ compiler }) => compiler.family);
    const bugs = this.workspace.docket.constructs().filter(({ compiler }) => families.includes(compiler));
    const nuisances = [...knownBugs(bugs), ...this.stalls.suspects.map(suspectedHang)].filter(({ isSlow }) =>
      isSlow ? this.asks.length > 0 : this.asks.includes("bug"),
    );
    ration(isFirst ? nuisances.filter(({ id }) => !rations[id]) : nuisances, rations, seconds);
    this.chanceOfNews = chanceOfNews(this.workspace.docket.queues().filter(isSequentialWrongCode));
    const { programs = 0, seconds: spent = 0 } = traits[COMPILED] ?? {};
    const patience = programs > 0 && Math.max(PATIENCE.least, (PATIENCE.factor * spent) / programs);
    this.advice = {
      ...starvedAmong(nuisances, rations),
      sparesHangs: this.asks.length > 0,
      ...(this.seeksBugs && { weights: weightsOf(traits) }),
      ...(patience && { patience }),
    };
    seconds.lately = 0;
    if (!isFirst) this.save();
  }
}
