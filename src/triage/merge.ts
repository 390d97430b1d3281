/** Decides which findings have one cause. Merging two different bugs is worse than listing one twice. */
import { isDeepStrictEqual } from "node:util";
import { causeOf, isAtRun } from "../core/symptom.js";
import { isMarked } from "../store/bugs.js";
import type { Cluster, Examined } from "../store/docket.js";
import { type Evidence, isPlaced } from "../store/finding.js";
import { SAME_SIGNATURE } from "../store/findings.js";
import { areUnlike } from "./mutant-shape.js";
import { INTERMITTENT } from "./shape.js";

/** A reason to put two findings together. Of several, the strongest counts. */
interface Likeness {
  readonly why: string;
  readonly strength: number;
}

const PROOF = 2;

/**
 * Each finding joins the lead that it is most like, or leads a cluster of its own. It is compared with leads only, so a
 * program with two bugs in it cannot join them. A tree that is not reduced yet joins only where there is no doubt.
 */
export function cluster(findings: readonly Examined[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const finding of findings.toSorted(byFitnessToLead)) {
    const isHome = ({ lead }: Cluster): number => Number(lead.bug === finding.bug);
    const [best, second] = clusters
      .flatMap((home) => {
        const found = likeness(home.lead, finding);
        return found ? [{ home, ...found }] : [];
      })
      .sort((a, b) => b.strength - a.strength || isHome(b.home) - isHome(a.home));
    if (best && (isFinal(finding) || best.strength >= PROOF || !second)) {
      best.home.members.push({ finding, tie: best.why });
    } else if (isFinal(finding)) clusters.push({ lead: finding, members: [] });
  }
  return clusters;
}

/** Whether triage has done all that it does by itself. */
function isFinal({ origin, evidence }: Examined): boolean {
  return origin !== "tree" || !!evidence.isReduced;
}

/** The best lead has the most known about it, and the least in it besides the bug. */
function byFitnessToLead(a: Examined, b: Examined): number {
  const key = ({ evidence: { isReduced, commits, releases, made, shape }, origin, size }: Examined): number[] => [
    Number(!isReduced && origin === "tree"),
    Number(!commits),
    Number(!releases),
    Number(!isReduced),
    made.length || 1000,
    shape?.length ?? 1000,
    size,
  ];
  const [left, right] = [key(a), key(b)];
  return left.map((value, at) => value - right[at]).find((difference) => difference !== 0) ?? 0;
}

function likeness(lead: Examined, other: Examined): Likeness | undefined {
  if (lead.realm !== other.realm) return undefined;
  const [ours, theirs] = [lead.evidence, other.evidence];
  if (ours.commits && theirs.commits) {
    const { firstGood, unsure } = ours.commits;
    if (firstGood !== theirs.commits.firstGood) return undefined;
    if (firstGood && unsure.length === 0)
      return { why: `commit ${firstGood.slice(0, 12)} corrects both`, strength: PROOF };
  }
  if (causeOf(lead.kind) !== causeOf(other.kind)) return undefined;
  // A bare signature ties nothing, but two different ones are no likeness either.
  if (!isAtRun(lead.kind) && lead.kind !== "compile-timeout" && lead.signature !== other.signature) return undefined;
  if (isPlaced(lead)) return { why: SAME_SIGNATURE, strength: PROOF };

  const releases = sharedReleases(ours, theirs);
  const work = sharedWork(lead, other);
  if (!work || releases === "none") return undefined;
  if (releases === "unknown") return work;
  // An older release may have the bug and miss it in one of two programs, so the start weighs less than the end.
  if (releases === "end" && work.strength < 1) return undefined;
  return {
    ...work,
    why: `${work.why}, and ${releases === "end" ? "the same first good release" : "the same releases"}`,
  };
}

function sharedReleases(
  { releases: ours }: Evidence,
  { releases: theirs }: Evidence,
): "all" | "end" | "none" | "unknown" {
  if (!ours || ours.among !== theirs?.among) return "unknown";
  return ours.firstGood !== theirs.firstGood ? "none" : ours.firstBad === theirs.firstBad ? "all" : "end";
}

/** Whether the same pass does the same thing to both. With no pass to go by, their programs must be much more alike. */
function sharedWork(lead: Examined, other: Examined): Likeness | undefined {
  const [ours, theirs] = [lead.evidence, other.evidence];
  const pass = ours.pass ? `the same pass (${ours.pass})` : "no pass to blame in either";
  const made = ours.made.length > 0 && theirs.made.length > 0 && overlap(ours.made, theirs.made);
  if (ours.pass !== theirs.pass) {
    // An operation that fails with no pass at all is at fault itself, and a pass that brings it in is not.
    if ((ours.pass && theirs.pass) || !made || made.strength < 1) return undefined;
    return { why: `the same operation (${made.why}), which fails without any pass`, strength: 0.5 };
  }
  if (made !== false && ours.pass) return explained(made, 0, `${pass}, which brings in the same operations`);
  if (made !== false && theirs.isReduced && isAtRun(lead.kind)) {
    return explained(made, 1 / 2, `${pass}, and the same operations`);
  }
  if (ours.shape && theirs.shape) {
    const [least, why] = hasRaceOf(ours.shape, theirs.shape)
      ? [0, "all of the lead's shape once reduced"]
      : [ours.pass ? 1 / 2 : 1, `${pass}, and the same shape once reduced`];
    const shared = explained(overlap(ours.shape, theirs.shape), least, why);
    if (shared || lead.origin === "tree" || areUnlike(ours.shape, theirs.shape)) return shared;
  }
  return mayBeListedTogether(lead, other) ? { why: `${pass}; only reduction can tell more`, strength: 0 } : undefined;
}

/** This much is no evidence. It keeps a list short, and never lets either of the two inherit a mark. */
function mayBeListedTogether(lead: Examined, other: Examined): boolean {
  const isText = lead.origin === other.origin && (lead.origin === "peer" || lead.origin === "mutant");
  const areTogether = other.bug === lead.bug && other.tie !== null && lead.tie !== null;
  const spreadsMark = isMarked(lead.status) || (isMarked(other.status) && other.holdsBug);
  return isText && (areTogether || !spreadsMark) && (!!lead.evidence.pass || lead.grouping === other.grouping);
}

/** Whether a program, reduced in part, has come down to the shape of a lead. */
export function hasComeDownTo(lead: readonly string[], other: readonly string[]): boolean {
  return hasRaceOf(lead, other) || (lead.length > 0 && isDeepStrictEqual(lead, other));
}

/** Code that only widens the window of a race outlives reduction, so the other may have any amount beside the lead's. */
function hasRaceOf(lead: readonly string[], other: readonly string[]): boolean {
  return lead.includes(INTERMITTENT) && lead.length > 2 && lead.every((part) => other.includes(part));
}

function explained(found: Likeness | undefined, leastStrength: number, why: string): Likeness | undefined {
  return found && found.strength >= leastStrength ? { ...found, why: `${why} (${found.why})` } : undefined;
}

/** The other must have most of what the lead has. The strength is the share of all their parts that both have. */
function overlap(lead: readonly string[], other: readonly string[]): Likeness | undefined {
  const shared = lead.filter((part) => other.includes(part));
  if (shared.length === 0 || shared.length < (2 / 3) * lead.length) return undefined;
  return { why: shared.join(", "), strength: shared.length / (lead.length + other.length - shared.length) };
}
