import type { Estimate } from "../../store/predictor.js";

/** Such as "2.10 times (1.80 to 2.45)". */
export function gainText({ value, low, high }: Estimate): string {
  return `${value.toFixed(2)} times${low < high ? ` (${low.toFixed(2)} to ${high.toFixed(2)})` : ""}`;
}
