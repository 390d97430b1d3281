/** Trains on a workspace's examples, outside any campaign. */
import type { Model } from "../../../models/model.js";
import { FEWEST_OF_A_CLASS, train } from "../../../models/train.js";
import type { TrainingSet } from "../../store/examples.js";
import type { Workspace } from "../../store/workspace.js";
import { rewardsIn } from "./rewards.js";
import type { Setup } from "./setup.js";

const LABELS = ["findings", "behaviour"] as const;
/** What the bug forest learns: findings alone, or rare compiler behaviour along with them. */
export type Label = (typeof LABELS)[number];

/** With fewer findings than this, rare behaviour is the better teacher. */
const AMPLE_FINDINGS = 30;

export function labelFor(workspace: Workspace, { canWatch }: Setup): Label {
  return canWatch && rewardsIn(workspace, true).size < AMPLE_FINDINGS ? "behaviour" : "findings";
}

export interface Fitted {
  readonly set: TrainingSet;
  readonly model: Model;
  /** Well-known bugs had to count, for want of other findings. */
  readonly countsKnown: boolean;
}

export function fitModel(workspace: Workspace, { fit }: Setup, label: Label): Fitted {
  const read = (countsKnown: boolean): TrainingSet => {
    const rewards = rewardsIn(workspace, countsKnown);
    return workspace.examples(fit).read((finding) => rewards.get(finding));
  };
  const isEnough = ({ examples }: TrainingSet): boolean =>
    examples.filter(({ bugs, isPlain }) => isPlain && bugs.length > 0).length >= FEWEST_OF_A_CLASS;
  const fresh = read(false);
  const all = label === "findings" && !isEnough(fresh) ? read(true) : fresh;
  const set = isEnough(all) ? all : fresh;
  return { set, model: train(set, { findingsOnly: label === "findings" }), countsKnown: set !== fresh };
}
