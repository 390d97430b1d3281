import * as Plot from "@observablehq/plot";
import { groupBy, range, sum, unique } from "../base/lists.js";
import { duration, plural } from "../base/text.js";
import { tablesOf } from "../store/comparison.js";
import { type Comparison, MEASURE_TEXTS, type Measure, type PredictorSummary } from "../store/predictor.js";
import { type Html, html, table } from "./html.js";
import { minuteOf, type Night } from "./overview.js";
import { ACCENT, countAxis, noPlot, plot, timeAxis } from "./plots.js";

const STATES: Readonly<Record<PredictorSummary["state"], string>> = {
  learning: "was still learning",
  filtering: "was filtering",
  "not paying": "did not pay, and left the order plain",
};
const COLOURS = ["var(--quiet)", "var(--amber)", ACCENT, "var(--green)", "var(--violet)"];
const POINTS = 100;
const MOST_ROWS = 200;

export function gainPlot({ plan }: Night, summary?: PredictorSummary): Html {
  const title = "The predictor's gain";
  if (!summary) {
    const why =
      plan.strategy === "QO" ? "ran in plain order. To use the predictor: fuzz --strategy BP" : "measured none.";
    return noPlot(title, `This campaign ${why}`);
  }
  const { state, programs, cpuSeconds } = summary;
  const account = `At the end, ${plan.strategy} ${STATES[state]}. It chose ${plural(programs.filtered, "program")}, and cost ${duration(sum(Object.values(cpuSeconds)))} of CPU.`;
  const gains = Object.entries(summary.gains).map(([measure, gain]) => ({
    ...gain,
    label: `${MEASURE_TEXTS[measure as Measure]}: ${gain.value.toFixed(2)}×`,
  }));
  if (gains.length === 0) return noPlot(title, `${account} That is too little to measure a gain.`);
  const y = "label";
  const options: Plot.PlotOptions = {
    marginLeft: 12,
    marginTop: 8,
    x: { label: "yield a CPU second, against plain order", zero: true, nice: true, ticks: 5 },
    y: { axis: null },
    marks: [
      Plot.ruleX([1], { stroke: "var(--quiet)", strokeDasharray: "3 3" }),
      Plot.ruleY(gains, { y, x1: "low", x2: "high", stroke: ACCENT, strokeWidth: 2, dy: 6 }),
      Plot.dot(gains, { y, x: "value", r: 4, fill: ACCENT, dy: 6 }),
      Plot.text(gains, {
        y,
        x: 0,
        text: y,
        textAnchor: "start",
        dy: -9,
        fill: "currentColor",
        stroke: "var(--card)",
        strokeWidth: 8,
      }),
    ],
  };
  return plot(title, options, `Lines are 95% intervals. ${account}`);
}

export function comparisonSection(comparison: Comparison): Html {
  const { madeAt, fit, cpuSeconds, runs } = comparison;
  const tables = tablesOf(comparison)
    .filter(({ rows }) => rows.length > 0)
    .map(({ name, title, header, rows }) => {
      const cells = rows.slice(0, MOST_ROWS).map((row) => row.map((cell) => cell.toLocaleString("en-US") || "–"));
      return { name, title, table: table(header, cells) };
    });
  const [main] = tables.filter(({ name }) => name === "bugs");
  return html`<h2>Strategies</h2>
<p class="quiet">Compared on ${minuteOf(madeAt)}, with the ${fit.generator} generator and ${fit.source} features: ${duration(cpuSeconds)} of CPU for each strategy, from each of ${plural(unique(runs.map(({ seed }) => seed)).length, "seed")}.</p>
<div class="plots">${race(comparison)}${main && html`<figure><h3>${main.title}</h3>${main.table}</figure>`}</div>
${tables.map((one) => one !== main && html`<details><summary>${one.title}</summary>${one.table}</details>`)}`;
}

function race({ cpuSeconds, runs }: Comparison): Html {
  const end = Math.max(cpuSeconds, ...runs.map((run) => run.cpuSeconds));
  const { per, axis } = timeAxis(end, "CPU ");
  const lines = [...groupBy(runs, ({ strategy }) => strategy)].map(([strategy, own], at) => {
    const times = own.flatMap(({ bugs }) => Object.values(bugs));
    const points = range(POINTS + 1)
      .map((step) => (end * step) / POINTS)
      .map((seconds) => [seconds / per, times.filter((time) => time <= seconds).length / own.length]);
    return { strategy, points, colour: COLOURS[at % COLOURS.length] };
  });
  const options: Plot.PlotOptions = {
    x: axis,
    y: countAxis("distinct bugs, mean of seeds", Math.max(...lines.map(({ points }) => points[POINTS][1]))),
    marks: lines.map(({ points, colour }) =>
      Plot.line(points, { curve: "step-after", stroke: colour, strokeWidth: 2 }),
    ),
  };
  const legend = lines.map(({ strategy, colour }) => html`<b style="color: ${colour}">━ ${strategy}</b> `);
  return plot("Bugs by strategy", options, html`${legend}`);
}
