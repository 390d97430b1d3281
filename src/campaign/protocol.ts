/** What passes between a campaign and a worker process. */
import type { Counts } from "../store/campaigns.js";
import type { Finding } from "../store/finding.js";
import type { Plan } from "../store/plan.js";
import type { Unit } from "./unit.js";

export type Order = { readonly kind: "run"; readonly plan: Plan; readonly unit: Unit } | { readonly kind: "stop" };

export type Reply =
  | { readonly kind: "found"; readonly finding: Finding }
  | { readonly kind: "unconfirmed"; readonly seed: string; readonly what: string }
  | { readonly kind: "finished"; readonly counts: Counts }
  | { readonly kind: "stopped" }
  | { readonly kind: "failed"; readonly message: string; readonly stack?: string };
