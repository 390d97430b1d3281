/** What a search that learns sends with a unit, and what it gets back. It is all plain JSON, so it travels on the queue. */
import type { SourceFile } from "../base/source-file.js";
import type { StoredTrial } from "../ir/trial.js";
import type { Edit } from "./candidate.js";

/** A program that made the compiler do something rare, kept so that its neighbours can be tried. */
export type Kept =
  | { readonly kind: "tree"; readonly trial: StoredTrial }
  | {
      readonly kind: "text";
      /** Of the file that it descends from. */
      readonly path: string;
      readonly file: SourceFile;
      /** What it needs to compile. */
      readonly flags: readonly string[];
      readonly isForeign?: boolean;
    };

/** The construct behind a known bug, and the share of the programs with it that are still tested. */
export interface Starved {
  readonly shape: readonly string[];
  readonly share: number;
  /** Programs with it hang, or make the compiler hang. */
  readonly isSlow?: boolean;
}

/** The part of a mutant's shape that stands for an edit. */
export function editPart({ mutator }: Pick<Edit, "mutator">): string {
  return `edit ${mutator}`;
}

export function isEditPart(part: string): boolean {
  return part.startsWith("edit ");
}

/** The trait of a program that is made from a kept one. */
export const NEIGHBOUR = "parent kept";
/** The traits of a mutant that only has to compile, and of one that is run. */
export const COMPILED = "oracle compiles";
export const RUN = "oracle self-check";

export interface Advice {
  /** Factors on how often a trait is drawn. A trait is such as "edit c retype", "folder gcc.dg/vect" or "option machine". */
  readonly weights?: Readonly<Record<string, number>>;
  /** The constructs of trees, and those of mutants. */
  readonly starved?: readonly Starved[];
  readonly starvedEdits?: readonly Starved[];
  /** This share of the unit's programs are to be neighbours of these. With `reveals`, some get more outputs. */
  readonly neighbours?: { readonly of: readonly Kept[]; readonly share: number; readonly reveals?: boolean };
  /** Asks whether each program reached the campaign's goal, or with no goal, all that the compiler did to it. */
  readonly listens?: boolean;
  /** A mutant that needs more CPU seconds than this to compile is given up. */
  readonly patience?: number;
  /** Not every tree that times out need be confirmed. */
  readonly sparesHangs?: boolean;
}

/** What some mutants cost, and what they put to the test. */
export interface Effort {
  readonly programs: number;
  readonly seconds: number;
  /** Their edits, less those of mutants that were refused, timed out, or crashed in a known way. */
  readonly ground: number;
  /** Those that crashed in a known way. */
  readonly repeats: number;
}

/** Of the programs that were listened to, how many an aimed pass changed, or the baseline compiles otherwise. */
export interface Reach {
  readonly programs: number;
  readonly reached: number;
}

/** How many of some trees had each part in their shape, and the shapes of those that timed out. */
export interface Census {
  readonly programs: number;
  readonly parts: Readonly<Record<string, number>>;
  readonly stalled: readonly (readonly string[])[];
}

export interface Feedback {
  /** For the mutants with each trait. */
  readonly traits: Readonly<Record<string, Effort>>;
  /** The programs that fired a signal which their worker had not seen, or that reached the goal. */
  readonly notable: readonly {
    readonly kept: Kept;
    readonly signals: readonly string[];
    readonly traits: readonly string[];
  }[];
  /** For a unit in which a tree timed out. */
  readonly census?: Census;
  readonly reach?: Reach;
  /** The same, without the neighbours of kept programs. */
  readonly freshReach?: Reach;
}
