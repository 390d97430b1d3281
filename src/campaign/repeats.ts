/** Narrows the construct of a mutant's crash to the edits that its repeats share. Of two edits, one often only sets the scene. */
import { unique } from "../base/lists.js";
import { editPart, isEditPart } from "../core/advice.js";
import type { Construct } from "../store/docket.js";
import { type Finding, isPlaced } from "../store/finding.js";

/** An edit is at the heart of a crash if this share of its latest repeats has it. */
const HEART = { share: 0.75, leastRepeats: 3, latest: 20 };

export class Repeats {
  /** The edits of each crash's latest findings, by its signature. */
  private readonly edits = new Map<string, readonly (readonly string[])[]>();

  add({ kind, signature, original: { descent } }: Finding): void {
    if (!descent || !isPlaced({ kind, signature })) return;
    const earlier = this.edits.get(signature) ?? [];
    this.edits.set(signature, [...earlier, unique(descent.edits.map(editPart))].slice(-HEART.latest));
  }

  narrowed(bug: Construct): Construct {
    const repeats = this.edits.get(bug.signature) ?? [];
    const isShared = (part: string): boolean =>
      repeats.filter((parts) => parts.includes(part)).length >= HEART.share * repeats.length;
    const shape = bug.shape.filter((part) => isEditPart(part) && isShared(part));
    return repeats.length >= HEART.leastRepeats && shape.length > 0 ? { ...bug, shape } : bug;
  }
}
