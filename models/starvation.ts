/**
 * Keeps a known bug from eating the budget. Fewer programs with its construct are tested, until its failures cost next
 * to nothing. Some always are, since other bugs may lie beside it. No failure is ever passed over.
 */

export interface Ration {
  /** Of the programs with the construct, the share that is tested. */
  readonly share: number;
  /** How many findings the bug had when the share was set. */
  readonly findings: number;
}

/** All known bugs together may take this share of the CPU time. */
const ALLOWANCE = 0.02;
const LEAST_SHARE = { quick: 0.01, slow: 0.0005 };
const RECOVERY = 1.15;

export interface Appetite {
  readonly findings: number;
  /** CPU seconds to confirm and triage one of its failures. */
  readonly secondsEach: number;
  /** Its programs hang, or make the compiler hang. */
  readonly isSlow?: boolean;
  readonly leastShare?: number;
}

/** `seconds` is the CPU time since the ration was set, and `rivals` is the number of bugs that share the allowance. */
export function nextRation(
  before: Ration | undefined,
  { findings, secondsEach, isSlow, leastShare = LEAST_SHARE[isSlow ? "slow" : "quick"] }: Appetite,
  seconds: number,
  rivals: number,
): Ration {
  // A bug's first finding was luck in part, so it counts for half.
  const { share, findings: earlier } = before ?? { share: 1, findings: 0.5 };
  const eaten = (Math.max(0, findings - earlier) * secondsEach) / seconds;
  const allowed = ALLOWANCE / Math.max(1, rivals);
  // One failure between two reviews says little. A newcomer's rate is that of all the time so far.
  const steepest = before ? 0.1 : 0;
  // A ration that rose with every quiet moment would soon be back where it began.
  const factor =
    eaten > 0
      ? Math.max(steepest, Math.min(1, allowed / eaten))
      : RECOVERY ** Math.min(1, (seconds * allowed) / secondsEach);
  return { share: Math.min(1, Math.max(leastShare, share * factor)), findings: Math.max(findings, earlier) };
}
