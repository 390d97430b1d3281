/** Which constructs a search starves, and how hard. */
import type { Suspect } from "../../models/stalls.js";
import { type Appetite, nextRation, type Ration } from "../../models/starvation.js";
import { groupBy } from "../base/lists.js";
import { isEditPart, type Starved } from "../core/advice.js";
import { isSlow } from "../core/symptom.js";
import { isMarked } from "../store/bugs.js";
import type { Construct } from "../store/docket.js";
import { isPlaced } from "../store/finding.js";
import { INTERMITTENT } from "../triage/shape.js";

/** CPU seconds to confirm and triage one more failure of a known bug. */
export const FAILURE_SECONDS = { placed: 0.3, unplaced: 2.5, slow: 12 };

/** An edit that is enough for one crash is the way to many more, and a crash with a signature costs just one compile. */
const LEAST_OF_AN_EDIT = 0.2;

/** Something that keeps making programs fail. */
export interface Nuisance extends Pick<Construct, "id" | "shape">, Appetite {
  readonly isSlow: boolean;
}

/** Without those that are not to be starved. */
export function knownBugs(constructs: readonly Construct[]): Nuisance[] {
  return [...groupBy(constructs.flatMap(knownBug), ({ id }) => id).values()].map(([first]) => first);
}

function knownBug(bug: Construct): Nuisance[] {
  const { kind, status, origin, findings } = bug;
  const isMutant = origin === "mutant";
  const shape = bug.shape.filter((part) => (isMutant ? isEditPart(part) : part !== INTERMITTENT));
  const isCheap = isMutant && isPlaced(bug);
  // New crashes lie beside those that are new themselves.
  if (shape.length === 0 || (isCheap && !isMarked(status))) return [];
  const secondsEach = FAILURE_SECONDS[isSlow(kind) ? "slow" : isPlaced(bug) ? "placed" : "unplaced"];
  const leastShare = isCheap && shape.length === 1 ? LEAST_OF_AN_EDIT : undefined;
  const id = isMutant ? [bug.id, ...shape].join(", ") : bug.id;
  return [{ id, shape, findings, secondsEach, leastShare, isSlow: isSlow(kind) }];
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
export function starvedAmong(nuisances: readonly Nuisance[], rations: Record<string, Ration>): Starved[] {
  return nuisances
    .toSorted((a, b) => Number(b.isSlow) - Number(a.isSlow) || b.findings * b.secondsEach - a.findings * a.secondsEach)
    .map(({ id, shape, isSlow }) => ({ shape, isSlow, share: Number(rations[id].share.toFixed(3)) }))
    .filter(({ share }) => share < 1);
}
