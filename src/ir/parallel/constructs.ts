/** Where each construct may stand, and which clauses it takes. This is a part of what the languages allow. */
import { type ClauseKind, type Construct, REGION_LISTS } from "./directives.js";

export interface Rule {
  /** The closest construct around it; "" for none. */
  readonly within: readonly (Construct | "")[];
  readonly clauses: readonly ClauseKind[];
  readonly isLoop?: boolean;
  /** Its block holds constructs and nothing else, so no statement is run by every thread. */
  readonly holdsOnlyConstructs?: boolean;
}

const SPAWNERS = ["omp single", "omp master", "omp taskgroup"] as const;
const HOSTS = [...SPAWNERS, "omp parallel for", "omp for", "omp section", "omp task", "omp taskloop"] as const;
const ANYWHERE = ["", ...HOSTS] as const;
const TEAM = ["omp parallel"] as const;
const WORKSHARING = ["omp parallel for", "omp for"] as const;

const PARALLEL = ["num_threads", "if", "default(shared)", "shared"] as const;
const DATA = ["private", "firstprivate", "lastprivate", "reduction"] as const;
const FOR = [...DATA, "conditional", "linear", "schedule", "collapse", "order(concurrent)"] as const;
const SIMD = ["safelen", "simdlen"] as const;
const TASK = ["if", "final", "priority", "untied", "default(shared)", "shared"] as const;
const TASKLOOP = [...TASK, ...DATA, "grainsize", "num_tasks", "collapse"] as const;

export const RULES: Readonly<Record<Construct, Rule>> = {
  "omp parallel for": { within: ANYWHERE, isLoop: true, clauses: [...PARALLEL, ...FOR, "ordered"] },
  "omp parallel for simd": { within: ANYWHERE, isLoop: true, clauses: [...PARALLEL, ...FOR, ...SIMD] },
  "omp parallel loop": { within: [""], isLoop: true, clauses: [...PARALLEL, "private", "reduction", "collapse"] },
  "omp simd": {
    within: ANYWHERE,
    isLoop: true,
    clauses: [...SIMD, "private", "lastprivate", "conditional", "linear", "reduction", "collapse"],
  },
  "omp parallel sections": { within: ANYWHERE, holdsOnlyConstructs: true, clauses: [...PARALLEL, ...DATA] },
  "omp parallel": { within: [""], holdsOnlyConstructs: true, clauses: PARALLEL },
  "omp for": { within: TEAM, isLoop: true, clauses: [...FOR, "ordered", "nowait"] },
  "omp for simd": { within: TEAM, isLoop: true, clauses: [...FOR, ...SIMD, "nowait"] },
  "omp sections": { within: TEAM, holdsOnlyConstructs: true, clauses: [...DATA, "nowait"] },
  "omp section": { within: ["omp sections", "omp parallel sections"], clauses: [] },
  "omp single": { within: TEAM, clauses: ["nowait"] },
  "omp master": { within: TEAM, clauses: [] },
  "omp barrier": { within: TEAM, clauses: [] },
  "omp task": { within: SPAWNERS, clauses: [...TASK, "private", "firstprivate", "depend"] },
  "omp taskloop": { within: SPAWNERS, isLoop: true, clauses: TASKLOOP },
  "omp taskloop simd": { within: SPAWNERS, isLoop: true, clauses: [...TASKLOOP, ...SIMD] },
  "omp taskgroup": { within: SPAWNERS, clauses: [] },
  "omp taskwait": { within: SPAWNERS, clauses: [] },
  "omp atomic": { within: HOSTS, clauses: ["seq_cst"] },
  "omp critical": { within: HOSTS, clauses: ["lock"] },
  "omp ordered": { within: WORKSHARING, clauses: [] },
  "omp ordered depend": { within: WORKSHARING, clauses: ["sink", "source"] },

  "dvm array": { within: [""], clauses: ["distribute", "align", "shadow"] },
  "dvm region": { within: [""], holdsOnlyConstructs: true, clauses: REGION_LISTS },
  "dvm parallel": {
    within: ["", "dvm region"],
    isLoop: true,
    clauses: ["collapse", "on", "tie", "private", "reduction", "across", "shadow_renew"],
  },
  "dvm actual": { within: [""], clauses: ["item"] },
  "dvm get_actual": { within: [""], clauses: ["item"] },
  "dvm remote_access": { within: [""], clauses: ["item"] },
};
