/**
 * OpenMP and DVMH directives, as data on the tree. They never change what a program computes: the interpreter
 * discards any run whose result they could change.
 */

/** Programs are renamed by their `name` keys, so a clause spells every variable this way. */
interface Named {
  readonly name: string;
}

/** A constant, or an `int` variable. */
export type Amount = number | Named;

export type Reducer = "+" | "*" | "&" | "|" | "^" | "&&" | "||" | "min" | "max";

/** `scale * x + offset`, where x is the index on that axis of a nest or of an array. With no axis, `offset`. */
export interface Subscript {
  readonly axis?: number;
  readonly scale: number;
  readonly offset: number;
}

/** How many elements on each side of an axis. */
export type Width = readonly [below: number, above: number];

const WORDS = ["nowait", "untied", "seq_cst", "default(shared)", "order(concurrent)"] as const;
export const AMOUNTS = ["num_threads", "if", "final", "priority", "grainsize", "num_tasks"] as const;
export const REGION_LISTS = ["in", "out", "inout", "local"] as const;
const SHARINGS = ["private", "firstprivate", "lastprivate", "shared"] as const;

type Each<Kinds extends readonly string[], Fields> = { [Kind in Kinds[number]]: Fields };

/** A clause names one variable at most, so that dropping a clause is the smallest step of a reduction. */
interface Clauses
  extends Each<typeof WORDS, object>,
    Each<typeof AMOUNTS, { amount: Amount }>,
    Each<typeof SHARINGS, Named>,
    Each<typeof REGION_LISTS, Named>,
    Each<["collapse", "safelen", "simdlen"], { count: number }> {
  /** `lastprivate(conditional: x)`. */
  conditional: Named;
  linear: Named & { step: number };
  /** `location` is for DVMH's `minloc` and `maxloc`, and `section` for a part of an array. */
  reduction: Named & { operator: Reducer; location?: Named; section?: readonly [from: number, length: number] };
  schedule: {
    policy: "static" | "dynamic" | "guided" | "auto" | "runtime";
    modifier?: "monotonic" | "nonmonotonic" | "simd";
    chunk?: Amount;
  };
  /** With a count, the iterations of that many loops wait for each other through `sink` and `source`. */
  ordered: { count?: number };
  sink: { indices: readonly (Named & { readonly offset: number })[] };
  source: object;
  depend: Named & { mode: "in" | "out" | "inout" };
  /** The name of a critical section. */
  lock: { label: string };

  distribute: { blocked: readonly boolean[] };
  align: Named & { subscripts: readonly Subscript[] };
  shadow: { widths: readonly Width[] };
  on: Named & { subscripts: readonly Subscript[] };
  tie: Named & { subscripts: readonly Subscript[] };
  across: Named & { widths: readonly Width[] };
  /** With no widths, all that were declared. */
  shadow_renew: Named & { widths?: readonly Width[]; corner?: boolean };
  /** One of the variables of `actual`, `get_actual` or `remote_access`. */
  item: Named;
}

export type ClauseKind = keyof Clauses;
export type Clause<Kind extends ClauseKind = ClauseKind> = {
  [K in Kind]: { readonly kind: K } & Readonly<Clauses[K]>;
}[Kind];

export type Construct =
  | `omp ${"parallel for" | "for" | "taskloop"}${"" | " simd"}`
  | `omp ${"simd" | "parallel loop" | "parallel" | "parallel sections" | "sections" | "section" | "single" | "master"}`
  | `omp ${"task" | "taskgroup" | "taskwait" | "barrier" | "atomic" | "critical" | "ordered" | "ordered depend"}`
  | `dvm ${"array" | "parallel" | "region" | "actual" | "get_actual" | "remote_access"}`;

export interface Directive {
  readonly construct: Construct;
  readonly clauses: readonly Clause[];
}

/** These govern no statement. They are carried by an empty block. */
const STANDALONE: readonly Construct[] = [
  "omp barrier",
  "omp taskwait",
  "omp ordered depend",
  "dvm actual",
  "dvm get_actual",
];

export function isStandalone({ construct }: Directive): boolean {
  return STANDALONE.includes(construct);
}

export function clausesOf<Kind extends ClauseKind>(directive: Directive | undefined, ...kinds: Kind[]): Clause<Kind>[] {
  const chosen = directive?.clauses.filter(({ kind }) => (kinds as ClauseKind[]).includes(kind));
  return (chosen ?? []) as Clause<Kind>[];
}

export function hasClause(directive: Directive | undefined, ...kinds: ClauseKind[]): boolean {
  return clausesOf(directive, ...kinds).length > 0;
}

/** How many loops a directive governs. */
export function depthOf(directive: Directive): number {
  return Math.max(1, ...clausesOf(directive, "collapse", "ordered").map(({ count }) => count ?? 1));
}

export function amountsOf(directive: Directive): Amount[] {
  return clausesOf(directive, "schedule", ...AMOUNTS).flatMap((clause) =>
    clause.kind === "schedule" ? (clause.chunk ?? []) : clause.amount,
  );
}

/** The variables of which each thread gets a copy. */
export function copiedBy(directive: Directive): string[] {
  return clausesOf(directive, "private", "firstprivate", "lastprivate", "conditional", "linear", "reduction").flatMap(
    (clause) => (clause.kind === "reduction" && clause.location ? [clause.name, clause.location.name] : clause.name),
  );
}

/** Every variable that a directive names. */
export function namedBy(directive: Directive): string[] {
  return [
    ...copiedBy(directive),
    ...directive.clauses.flatMap((clause) => ("name" in clause ? clause.name : [])),
    ...clausesOf(directive, "sink").flatMap(({ indices }) => indices.map(({ name }) => name)),
    ...amountsOf(directive).flatMap((amount) => (typeof amount === "number" ? [] : amount.name)),
  ];
}
