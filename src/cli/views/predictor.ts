import { duration, plural } from "../../base/text.js";
import { gainText, MEASURE_TEXTS } from "../../campaign/predictor/wording.js";
import type { Measure, PredictorSummary } from "../../store/predictor.js";

export function predictorLines(strategy: string, skipped: number, summary: PredictorSummary): string[] {
  const { state, measure, gains, programs, cpuSeconds } = summary;
  const { screening, probing, training } = cpuSeconds;
  const cost = `${duration(screening)} of screening, ${duration(probing)} of probing and ${duration(training)} of training`;
  if (programs.filtered === 0) {
    const why =
      state === "learning"
        ? "it is still learning"
        : state === "filtering"
          ? "its model came late"
          : "filtering would not pay";
    const gain = gains.programs
      ? ` The gain is ${gains.programs.value.toFixed(2)}, after ${duration(probing + training)} of learning.`
      : "";
    return [`${strategy} ran in plain order: ${why}.${gain}`];
  }
  const shown = (Object.keys(MEASURE_TEXTS) as Measure[]).flatMap((name) => {
    const gain = gains[name];
    if (gain) return [`  ${gainText(gain)} the ${MEASURE_TEXTS[name]}`];
    return name === measure || name === "findings"
      ? [`  too few ${MEASURE_TEXTS[name].replace("behaviour", "behaviours")} in the control to say`]
      : [];
  });
  return [
    `${strategy} chose ${plural(programs.filtered, "program")} and skipped ${skipped.toLocaleString("en-US")}; ${programs.plain.toLocaleString("en-US")} ran in plain order.`,
    `Gain over plain order for each CPU second, with 95% intervals, counting ${cost}:`,
    ...shown,
    ...(state === "not paying" ? ["Filtering stopped, since it did not pay."] : []),
  ];
}
