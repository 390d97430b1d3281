/** Gives each unit of a search its track. */
import { sourceNamed } from "../../generators/index.js";
import { native } from "../../generators/programs/index.js";
import { large } from "../../generators/programs/large.js";
import { type Arm, Bandit, record, type Tally } from "../../models/bandit.js";
import { groupBy } from "../base/lists.js";
import { Random } from "../base/random.js";
import { type Plan, type Subject, type Track, targetName } from "../store/plan.js";
import { architectureOf } from "../toolchain/identity.js";
import { PROFILES } from "../toolchain/profiles/index.js";

/** The targets of one back end have nearly the same bugs, so their tracks are one arm. */
interface Tracks extends Arm {
  /** Their places in the plan. */
  readonly places: readonly number[];
}

interface Circumstances {
  /** A campaign with a goal owes nothing to wrong code. */
  readonly isFocused?: boolean;
  /** Some construct makes programs hang. A large program has every construct, and each wait for one takes a minute. */
  readonly avoidsLarge?: boolean;
}

/**
 * Crashes come so much more often that they would get all of the time. So native programs that run get a share, less some
 * seconds for each new bug. That tells only while new bugs come every few seconds.
 */
const FOR_WRONG_CODE = { share: 1 / 4, secondsABug: 2, leastShare: 1 / 10 };

export class Allotment {
  private readonly arms: readonly Tracks[];
  private readonly bandits: Readonly<Record<"all" | "exact", Bandit<Tracks>>>;
  private readonly random: Random;
  private readonly spent = { exact: 0, all: 0 };
  private readonly turns = new Map<number, number>();
  private earned = 0;

  /** It keeps `tallies` up to date. */
  constructor(
    private readonly plan: Plan,
    tallies: Record<string, Tally>,
  ) {
    const [own] = plan.tracks[0].subjects;
    const nameOf = (track: Track): string => `${kindOf(track, own)} ${backEndOf(track.subjects[0])}`;
    this.arms = [...groupBy(plan.tracks, nameOf)].map(([name, tracks]) => {
      tallies[name] ??= { reward: 0, seconds: 0 };
      const prior = (sourceNamed(tracks[0].generator).bugsAnHour ?? 1) / 3600;
      const places = tracks.map((track) => plan.tracks.indexOf(track));
      return { tally: tallies[name], kind: kindOf(tracks[0], own), prior, places };
    });
    this.random = new Random(plan.seed, "search");
    const exact = this.arms
      .map((arm) => ({ ...arm, places: arm.places.filter((place) => isExact(plan.tracks[place])) }))
      .filter(({ places }) => places.length > 0);
    this.bandits = { all: new Bandit(this.arms, this.random), exact: new Bandit(exact, this.random) };
  }

  /** The place of the next track. */
  next({ isFocused, avoidsLarge }: Circumstances = {}): number {
    const { plan, spent, bandits, earned } = this;
    const { share, secondsABug, leastShare } = FOR_WRONG_CODE;
    const due = Math.max(leastShare * spent.all, share * spent.all - secondsABug * earned);
    const isOwed = !isFocused && plan.tracks.some(isExact) && spent.exact < due;
    const draw = (): number => this.leastTried(bandits[isOwed ? "exact" : "all"].choose().places);
    const place = draw();
    return avoidsLarge && plan.tracks[place].generator === large.name ? draw() : place;
  }

  finished(place: number, seconds: number, reward: number): void {
    this.credit(place, { seconds, reward, units: 1 });
    this.spent.all += seconds;
    if (isExact(this.plan.tracks[place])) this.spent.exact += seconds;
  }

  credit(place: number, { seconds = 0, reward = 0, units }: Partial<Tally>): void {
    this.earned += reward;
    for (const { tally, places } of this.arms) if (places.includes(place)) record(tally, seconds, reward, units);
  }

  private leastTried(places: readonly number[]): number {
    const turnsOf = (place: number): number => this.turns.get(place) ?? 0;
    const least = Math.min(...places.map(turnsOf));
    const place = this.random.pick(places.filter((each) => turnsOf(each) === least));
    this.turns.set(place, least + 1);
    return place;
  }
}

function isExact({ generator, subjects }: Track): boolean {
  return generator === native.name && !subjects[0].pipelines[0].stopAt;
}

function kindOf({ generator, corpus, subjects: [subject] }: Track, own: Subject): string {
  const isElsewhere = targetName(subject) !== targetName(own);
  const source = sourceNamed(generator);
  // Such a source draws its own options. A kind apart would give a few targets as much time as all the others have.
  const drawsFlags = subject.randomFlags && !(source.kind === "text" && source.isTailored);
  return [generator, corpus && "corpus", drawsFlags && "flags", isElsewhere && "elsewhere"].filter(Boolean).join(" ");
}

function backEndOf(subject: Subject): string {
  const architecture = architectureOf(targetName(subject));
  const profile = PROFILES.find(({ family }) => family === subject.compiler.family);
  return profile?.targets?.backEndOf(architecture) ?? architecture;
}
