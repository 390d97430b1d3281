import { type Model, pays, type Quality } from "../../../models/model.js";
import { plural, table } from "../../base/text.js";
import { gainText } from "../../campaign/predictor/wording.js";
import { MEASURE_TEXTS } from "../../store/predictor.js";

const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

export function modelDocument({ id, format, fit, examples, quality, promise }: Model, path: string): object {
  return {
    model: id,
    path,
    format,
    ...fit,
    examples,
    bug: quality.bug ?? null,
    timeout: quality.timeout ?? null,
    promise,
  };
}

export function modelText({ id, fit, examples, quality, promise }: Model, path: string): string {
  const promises = Object.entries(promise).map(([strategy, gain]) => [
    `  ${strategy}`,
    `${gainText(gain)} the ${MEASURE_TEXTS[gain.measure]}`,
    pays(gain) ? "" : "would not pay",
  ]);
  return [
    `Trained model ${id} on ${plural(examples, "example")}, with ${fit.source} features, for ${fit.generator} on ${fit.compilers.join(" and ")}.`,
    forestText("Bug", quality.bug, "findings"),
    forestText("Time-out", quality.timeout, "time-outs"),
    `What held-out programs promise for each CPU second, against plain order:\n${table(promises)}`,
    `Campaigns in this workspace will use ${path}.`,
  ].join("\n\n");
}

function forestText(name: string, quality: Quality | undefined, missing: string): string {
  if (!quality) return `${name} forest: none, since there are too few ${missing}.`;
  const { label, examples, positives, baseRate, precision, recall, areaUnderCurve, flagged, telling } = quality;
  return [
    `${name} forest, on held-out examples (label: ${label}; ${positives.toLocaleString("en-US")} of ${examples.toLocaleString("en-US")}):`,
    table([
      ["  base rate", percent(baseRate)],
      ["  flagged", percent(flagged)],
      ["  precision", percent(precision)],
      ["  recall", percent(recall)],
      ["  area under the curve", areaUnderCurve.toFixed(3)],
    ]),
    "  most telling features, with their correlations:",
    table(telling.map(({ name, correlation }) => [`    ${correlation < 0 ? "" : "+"}${correlation.toFixed(2)}`, name])),
  ].join("\n");
}
