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
  readonly generate: (recipe: Recipe) => Trial;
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
