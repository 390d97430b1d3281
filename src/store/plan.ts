import type { Pipeline } from "../core/pipeline.js";
import type { Feature } from "../ir/features.js";
import type { Recipe } from "../ir/recipe.js";
import type { Target } from "../ir/types.js";
import type { Compiler } from "./finding.js";

/** A compiler under test, and what probing it showed. */
export interface Subject {
  readonly compiler: Compiler;
  /** One for each level, the lowest first. */
  readonly pipelines: readonly Pipeline[];
  readonly target: Target;
  readonly features: readonly Feature[];
  /** For its recipes: no weight for what it cannot take. */
  readonly weights?: Recipe["weights"];
  /** Groups of flags that the compiler takes and the host can run. At most one of a group is drawn. */
  readonly randomFlags?: {
    readonly machines: readonly string[];
    readonly groups: readonly (readonly string[])[];
    readonly lto: boolean;
  };
}

/** All that decides what a campaign tests. With a unit's position, it decides what that unit does. */
export interface Plan {
  /** The first seed, in decimal. */
  readonly seed: string;
  readonly strategy: string;
  readonly generator: string;
  readonly generatorVersion: number;
  /** Seeds in a unit. */
  readonly unitSize: number;
  readonly subjects: readonly Subject[];
  /** CPU seconds that a program from a peer generator may take to build, or to run. */
  readonly timeoutSeconds: number;
}

/** With neither, a campaign runs until it is interrupted. */
export interface Budget {
  readonly seconds?: number;
  readonly programs?: number;
}
