import { createHash } from "node:crypto";
import type { Pipeline } from "../core/pipeline.js";
import type { Recipe } from "../ir/recipe.js";
import type { StoredTrial } from "../ir/trial.js";

export const KINDS = ["wrong-code", "crash", "hang", "rejects-valid", "compile-timeout"] as const;
export type Kind = (typeof KINDS)[number];

export interface Compiler {
  readonly family: string;
  /** Such as "12.2.0"; empty if the compiler does not say. */
  readonly version: string;
  /** The first line that `--version` prints. */
  readonly banner: string;
  /** Such as "x86_64-linux-gnu"; empty if the compiler does not say. */
  readonly triple: string;
}

/** How a program fails. */
export interface Symptom {
  readonly kind: Kind;
  /** What is the same wherever the same thing goes wrong: the place of a crash, or a signal. Empty for a wrong value. */
  readonly signature: string;
  /** What the compiler or the program printed. */
  readonly observed: string;
}

/** All that it takes to see a failure again, in any later version. */
export interface Reproducer {
  readonly pipeline: Pipeline;
  /** C text: one file, or a callee and its caller. */
  readonly files: readonly string[];
  /** What the files were printed from. They then check themselves. */
  readonly trial?: StoredTrial;
  /** What files from elsewhere must print. */
  readonly expected?: string;
  readonly observed: string;
}

/** One failing program. */
export interface Finding {
  readonly kind: Kind;
  readonly signature: string;
  readonly compiler: Compiler;
  /** The levels at which it fails, such as "-O2". The reproducer has the first. */
  readonly levels: readonly string[];
  /** Absent for a file that a user gave. */
  readonly recipe?: Recipe;
  readonly original: Reproducer;
  /** Why the compiler may be innocent. */
  readonly suspect?: string;
}

export function digest(length: number, ...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, length).toUpperCase();
}

/** The same failure has the same id whenever and wherever it is found, so storing it twice stores it once. */
export function idOf({ kind, compiler, recipe, original: { pipeline, files } }: Finding): string {
  return `F${digest(12, kind, compiler.banner, pipeline.flags, pipeline.cflags, pipeline.env, recipe?.seed, files)}`;
}

/** What findings are grouped by until triage knows better. The compiler's version is no part of it. */
export function groupOf({ kind, compiler, levels, signature, suspect }: Finding): string {
  const placed = kind === "crash" || kind === "rejects-valid";
  return JSON.stringify([
    kind,
    compiler.family,
    compiler.triple.split("-")[0],
    placed ? [] : levels,
    signature,
    !!suspect,
  ]);
}
