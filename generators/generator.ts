import type { Program } from "../src/ir/nodes.js";
import type { Recipe } from "../src/ir/recipe.js";
import type { Trial } from "../src/ir/trial.js";

interface Common {
  readonly name: string;
  /** It rises whenever a seed comes to give another program. */
  readonly version: number;
  /** How many seeds make one unit of work: a few seconds' worth. */
  readonly unitSize: number;
}

/** Makes programs in the IR, which the interpreter judges. */
export interface TrialGenerator extends Common {
  readonly kind: "trials";
  /** The language of its programs' directives, which decides how they are built and run. */
  readonly directives?: "openmp" | "dvmh";
  /** Awaited before `generate` is called. */
  readonly prepare?: () => Promise<void>;
  readonly generate: (recipe: Recipe) => Trial;
  /** Cheap glimpses of what a seed will give, by which the predictor chooses among seeds. */
  readonly outline?: {
    readonly settings: (recipe: Recipe) => readonly (readonly [name: string, count: number])[];
    /** The program before it is repaired and given inputs; nothing if that first attempt is invalid. */
    readonly draft: (recipe: Recipe) => Program | undefined;
  };
}

/** Makes C text, which is judged by agreement among levels. */
export interface FileGenerator extends Common {
  readonly kind: "files";
  /** The flags that its programs need. Throws a `UserError` if it is not installed. */
  readonly flags: () => readonly string[];
  /** Gives nothing for a seed on which the generator itself fails. */
  readonly generate: (recipe: Recipe, signal?: AbortSignal) => Promise<readonly string[] | undefined>;
}

export type ProgramGenerator = TrialGenerator | FileGenerator;
