import type { Metric } from "./metric.js";

export const time: Metric = {
  measure: ({ execSeconds, compileSeconds, linkSeconds }) => ({
    ...(compileSeconds !== undefined && { compile_time: compileSeconds }),
    ...(linkSeconds !== undefined && { link_time: linkSeconds }),
    exec_time: execSeconds,
  }),
};
