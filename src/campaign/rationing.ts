/** Which constructs a search starves, and how hard. */
import type { Suspect } from "../../models/stalls.js";
import { type Appetite, nextRation, type Ration } from "../../models/starvation.js";
import { groupBy, sum } from "../base/lists.js";
import { type Advice, isEditPart, type Starved } from "../core/advice.js";
import { isSlow } from "../core/symptom.js";
import { isMarked } from "../store/bugs.js";
import type { Construct } from "../store/docket.js";
import { isPlaced } from "../store/finding.js";
import { isParallel } from "../triage/priority.js";
import { INTERMITTENT } from "../triage/shape.js";

/** CPU seconds to confirm and triage one more failure of a known bug. */
const FAILURE_SECONDS = { placed: 0.3, unplaced: 2.5, parallel: 8, slow: 12 };

/** An edit that is enough for one crash is the way to many more, and a crash with a signature costs just one compile. */
const LEAST_OF_AN_EDIT = 0.2;
/** What bugs under directives have in common is a construct if it has this many parts. */
const PARTS_OF_A_CORE = 2;

/** Something that keeps making programs fail. */
export interface Nuisance extends Pick<Construct, "id" | "shape">, Appetite {
  readonly isSlow: boolean;
}

export function secondsFor(failure: Pick<Construct, "kind" | "signature" | "generator">): number {
  if (isSlow(failure.kind)) return FAILURE_SECONDS.slow;
  return FAILURE_SECONDS[isPlaced(failure) ? "placed" : isParallel(failure) ? "parallel" : "unplaced"];
}

/** Without those that are not to be starved. */
export function knownBugs(constructs: readonly Construct[]): Nuisance[] {
  const underDirectives = constructs.filter((bug) => isParallel(bug) && !isPlaced(bug)).flatMap(knownBug);
  const all = [...constructs.flatMap(knownBug), ...coresOf(underDirectives)];
  return [...groupBy(all, ({ id }) => id).values()].map(([first]) => first);
}

function knownBug(bug: Construct): Nuisance[] {
  const { kind, status, origin, findings } = bug;
  const isMutant = origin === "mutant";
  const shape = bug.shape.filter((part) => (isMutant ? isEditPart(part) : part !== INTERMITTENT));
  const isCheap = isMutant && isPlaced(bug);
  // New crashes lie beside those that are new themselves.
  if (shape.length === 0 || (isCheap && !isMarked(status))) return [];
  const leastShare = isCheap && shape.length === 1 ? LEAST_OF_AN_EDIT : undefined;
  const id = isMutant ? [bug.id, ...shape].join(", ") : bug.id;
  return [{ id, shape, findings, secondsEach: secondsFor(bug), leastShare, isSlow: isSlow(kind) }];
}

/**
 * One fault in the lowering of a loop shows under many directives, and is listed anew for each. Shared parts are too
 * little to merge those bugs by, but they are what to starve: the next listing would have them too.
 */
function coresOf(bugs: readonly Nuisance[]): Nuisance[] {
  const shared = bugs.flatMap((one, at) =>
    bugs.slice(0, at).map((other) => one.shape.filter((part) => other.shape.includes(part))),
  );
  return shared
    .filter((shape) => shape.length >= PARTS_OF_A_CORE)
    .map((shape) => {
      const holders = bugs.filter((bug) => shape.every((part) => bug.shape.includes(part)));
      const findings = sum(holders.map((bug) => bug.findings));
      return {
        id: `bugs with ${shape.join(", ")}`,
        shape,
        findings,
        secondsEach: FAILURE_SECONDS.parallel,
        isSlow: false,
      };
    });
}

export function suspectedHang({ part, stalls }: Suspect): Nuisance {
  return { id: `hangs with ${part}`, shape: [part], findings: stalls, isSlow: true, secondsEach: FAILURE_SECONDS.slow };
}

/** Sets their rations anew, going by the CPU seconds since the last time. A newcomer goes by all the seconds so far. */
export function ration(
  nuisances: readonly Nuisance[],
  rations: Record<string, Ration>,
  seconds: { readonly lately: number; readonly all: number },
): void {
  const rivals = nuisances.filter(
    ({ id, findings }) => findings > (rations[id]?.findings ?? 0) || rations[id]?.share < 1,
  ).length;
  for (const nuisance of nuisances) {
    const before = rations[nuisance.id];
    rations[nuisance.id] = nextRation(before, nuisance, before ? seconds.lately : seconds.all, rivals);
  }
}

/** Hangs come first, and then the bugs that have cost most. */
export function starvedAmong(
  nuisances: readonly Nuisance[],
  rations: Record<string, Ration>,
): Pick<Advice, "starved" | "starvedEdits"> {
  const all = nuisances
    .toSorted((a, b) => Number(b.isSlow) - Number(a.isSlow) || b.findings * b.secondsEach - a.findings * a.secondsEach)
    .map(({ id, shape, isSlow }) => ({ shape, isSlow, share: Number(rations[id].share.toFixed(4)) }))
    .filter(({ share }) => share < 1);
  const isOfEdits = ({ shape }: Starved): boolean => shape.some(isEditPart);
  return { starved: all.filter((each) => !isOfEdits(each)), starvedEdits: all.filter(isOfEdits) };
}
