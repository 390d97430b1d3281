import { generateNative, NATIVE_VERSION } from "../../generators/programs/index.js";
import { range } from "../../src/base/lists.js";
import { FEATURES } from "../../src/ir/features.js";
import type { Recipe } from "../../src/ir/recipe.js";
import type { Trial } from "../../src/ir/trial.js";
import { X86_64 } from "../../src/ir/types.js";
import type { Dialect } from "../../src/toolchain/probe.js";

const EVERYTHING: Dialect = { target: X86_64, features: FEATURES };

export function recipeFor(seed: number, dialect = EVERYTHING, generator = "native"): Recipe {
  return { generator, version: NATIVE_VERSION, seed: String(seed), ...dialect };
}

export function trialsFrom(seed: number, count: number, dialect = EVERYTHING): Trial[] {
  return range(count).map((offset) => generateNative(recipeFor(seed + offset, dialect)));
}
