/** Sets filtered units against the control, on each measure of yield. */
import { Contrast } from "../../../models/gain.js";
import { type Estimate, MEASURES, type Measure } from "../../store/predictor.js";
import type { Lesson, Observation } from "./guidance.js";

/** A control unit bypasses a filter that is at work. A plain one runs while there is none. */
export type Arm = "plain" | "control" | "filtered";

/** A measure is absent where it was not taken. */
export type Yield = Partial<Record<Measure, number>>;

export class Scoreboard {
  readonly programs = { plain: 0, filtered: 0 };
  readonly cpuSeconds = { screening: 0, probing: 0, training: 0 };
  controlUnits = 0;
  allSeconds = 0;
  private plainSeconds = 0;
  private readonly contrasts = { findings: new Contrast(), behaviours: new Contrast(), programs: new Contrast() };

  /** Goes on from the JSON of an earlier one. */
  constructor(earlier: object = {}) {
    restore(this, earlier);
  }

  add(arm: Arm, { observations, cpuSeconds }: Lesson, yieldOf: (observation: Observation) => Yield): void {
    this.programs[arm === "filtered" ? "filtered" : "plain"] += observations.length;
    this.cpuSeconds.screening += cpuSeconds.screening;
    this.cpuSeconds.probing += cpuSeconds.probing;
    this.allSeconds += cpuSeconds.total;
    if (arm !== "filtered") this.plainSeconds += cpuSeconds.total - cpuSeconds.probing;
    if (arm === "control") this.controlUnits++;
    if (arm === "plain") return;
    for (const observation of observations) {
      const yielded = yieldOf(observation);
      for (const measure of MEASURES) {
        const amount = yielded[measure];
        if (amount === undefined) continue;
        if (arm === "filtered") this.contrasts[measure].addFiltered(amount);
        else this.contrasts[measure].addControl(amount, observation.cost.making + observation.cost.testing);
      }
    }
  }

  /** Time in the campaign's own process. */
  spend(part: "probing" | "training", seconds: number): void {
    this.cpuSeconds[part] += seconds;
    this.allSeconds += seconds;
  }

  gains(): Partial<Record<Measure, Estimate>> {
    const { programs, plainSeconds, allSeconds } = this;
    // With nothing filtered, the gain is what learning has left of the time, on any measure.
    const left = plainSeconds / allSeconds;
    if (programs.filtered === 0) return left > 0 ? { programs: { value: left, low: left, high: left } } : {};
    return Object.fromEntries(
      MEASURES.flatMap((measure) => {
        const gain = this.contrasts[measure].gain(programs.filtered, plainSeconds, allSeconds);
        return gain ? [[measure, gain]] : [];
      }),
    );
  }
}

function restore(target: object, numbers: object): void {
  for (const [name, value] of Object.entries(numbers)) {
    if (typeof value === "object") restore(Reflect.get(target, name), value);
    else Reflect.set(target, name, value);
  }
}
