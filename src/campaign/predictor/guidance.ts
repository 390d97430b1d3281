/** What passes between the predictor and a worker, with each unit. It is all plain JSON. */
import type { SourceName } from "../../../models/features.js";
import type { Filter } from "../../../models/model.js";
import type { Pipeline } from "../../core/pipeline.js";
import type { Cost, Counted } from "../../store/examples.js";

/** Where features come from. */
export interface Sensor {
  readonly source: SourceName;
  /** For `gcov`. */
  readonly instrumented?: Pipeline;
}

/** A program's gcov features take megabytes, so a unit holds those of only this many. */
const MOST_UNDER_GCOV = 10;

/** How many of a unit's programs are studied, where all are asked for. */
export function studyQuota({ instrumented }: Sensor, unitSize: number): number {
  return instrumented ? Math.min(unitSize, MOST_UNDER_GCOV) : unitSize;
}

export interface Guidance extends Sensor {
  /** With none, the unit runs in plain order. */
  readonly filter?: Filter;
  /** Whose features are wanted: those of every program, or of those that fail or time out. */
  readonly study?: "all" | "failures";
  /** Asks for what the compiler did to each program. */
  readonly watch?: boolean;
}

export interface Observation {
  readonly seed: string;
  readonly timedOut: boolean;
  readonly cost: Cost;
  readonly features?: Counted;
  readonly behaviours?: Counted;
}

export interface Lesson {
  /** One for each program that was tested. */
  readonly observations: readonly Observation[];
  /** `screening` went to choosing among candidates, and `probing` to learning from those that were tested. */
  readonly cpuSeconds: { readonly total: number; readonly screening: number; readonly probing: number };
}
