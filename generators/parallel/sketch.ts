/** A parallel program under construction. Its productions keep it free of races, and the interpreter checks that they did. */
import { range } from "../../src/base/lists.js";
import { Random } from "../../src/base/random.js";
import { wrap } from "../../src/ir/arithmetic.js";
import { variable } from "../../src/ir/build.js";
import type { Feature } from "../../src/ir/features.js";
import { Interpreter, trialOf } from "../../src/ir/interpret/interpreter.js";
import {
  type Block,
  type Expression,
  type FunctionDefinition,
  type Global,
  InvalidProgram,
  type Program,
  type Variable,
} from "../../src/ir/nodes.js";
import { mentionedIn, withoutDirectives } from "../../src/ir/parallel/mentions.js";
import type { Recipe } from "../../src/ir/recipe.js";
import { inputFields, outputFields, type Trial, type Values } from "../../src/ir/trial.js";
import * as types from "../../src/ir/types.js";
import { type IntType, type Scalar, type ScalarType, type Type, VOID } from "../../src/ir/types.js";

/** With no weight for this, a recipe gives the sequential program, for an automatic paralleliser to work on. */
export const DIRECTIVES = "directives";

const STEP_LIMIT = 30_000;

export interface Production<Args extends unknown[], Result> {
  readonly name: string;
  readonly weight: number;
  /** Undefined where it does not apply. */
  readonly make: (...args: Args) => Result | undefined;
}

export class Sketch {
  readonly globals: Global[] = [];
  readonly helpers: FunctionDefinition[] = [];
  /** Every integer type, each as often as it should be drawn. */
  readonly integers: readonly IntType[];
  readonly floats: readonly ScalarType[];
  private readonly parameters: Variable[] = [];
  private readonly draws = new Map<string, () => bigint>();
  private readonly weights = new Map<string, number>();
  private names = 0;

  constructor(
    readonly recipe: Recipe,
    readonly random: Random,
  ) {
    const { INT, UINT, INT8, UINT8, INT16, UINT16, INT64, UINT64, FLOAT, DOUBLE } = types;
    const { target } = recipe;
    const wide = [types.longType(target), types.longType(target, false), INT64, UINT64];
    const narrow = [INT8, UINT8, INT16, UINT16, types.charType(target)];
    this.integers = [
      INT,
      INT,
      INT,
      INT,
      INT,
      UINT,
      UINT,
      UINT,
      ...narrow,
      ...(this.has("int64") ? [...wide, ...wide] : []),
    ];
    this.floats = this.has("floats") ? [FLOAT, DOUBLE] : [];
  }

  has(feature: Feature): boolean {
    return this.recipe.features.includes(feature);
  }

  /** Whether the recipe leaves a production, or a group of them, any weight. */
  allows(name: string): boolean {
    return this.recipe.weights?.[name] !== 0;
  }

  name(prefix: string): string {
    return `${prefix}${++this.names}`;
  }

  scalarType(): ScalarType {
    const { random, floats, integers } = this;
    return random.pick<ScalarType>(floats.length > 0 && random.chance(0.2) ? floats : integers);
  }

  /** A value that the compiler cannot see. */
  parameter(prefix: string, type: ScalarType, draw: () => bigint): Expression<"variable"> {
    const declared = { name: this.name(prefix), type };
    this.parameters.push(declared);
    this.draws.set(declared.name, draw);
    return variable(declared) as Expression<"variable">;
  }

  /** With `draw`, it is set before each run. */
  global(prefix: string, type: Type, facts: Partial<Global>, draw?: () => bigint): Global {
    const global = { name: this.name(prefix), type, ...facts, ...(draw && { isInput: true }) };
    this.globals.push(global);
    if (draw) this.draws.set(global.name, draw);
    return global;
  }

  /** The result of the first production, in a weighted random order, that applies. Each program favours a few. */
  grow<Args extends unknown[], Result>(
    productions: readonly Production<Args, Result>[],
    ...args: Args
  ): Result | undefined {
    for (let left = productions; ; ) {
      const chosen = this.random.weighted(left, (production) => this.weightOf(production));
      const result = chosen?.make(...args);
      if (!chosen || result !== undefined) return result;
      left = left.filter((production) => production !== chosen);
    }
  }

  finish(body: Block): Program {
    const mentioned = mentionedIn(body);
    const parameters = this.parameters.filter(({ name }) => mentioned.has(name));
    const functions = [...this.helpers, { name: "f", parameters, returns: VOID, body }];
    const globals = this.globals.filter(({ name, directive }) => directive || mentioned.has(name));
    return { target: this.recipe.target, enums: [], records: [], globals, functions };
  }

  drawInput(program: Program): Values {
    const scalar = (name: string, type: ScalarType): Scalar => {
      const value = (this.draws.get(name) as () => bigint)();
      return type.kind === "int" ? wrap(type, value) : Number(value);
    };
    const fields = inputFields(program);
    return Object.fromEntries(
      fields.map(({ name, variable: root, type, count }) => [name, range(count).map(() => scalar(root, type))]),
    );
  }

  private weightOf({ name, weight }: Omit<Production<[], unknown>, "make">): number {
    const drawn = this.weights.get(name) ?? weight * (this.recipe.weights?.[name] ?? 1) * this.random.pick([0.2, 1, 3]);
    this.weights.set(name, drawn);
    return drawn;
  }
}

/** Drafts programs until one is valid, and is defined and free of races on some input. */
export function generateWith(recipe: Recipe, inputs: number, draft: (sketch: Sketch) => Block): Trial {
  const random = new Random(recipe.seed, recipe.generator);
  for (;;) {
    const sketch = new Sketch(recipe, random);
    try {
      const program = sketch.finish(draft(sketch));
      const interpreter = new Interpreter(program, { stepLimit: STEP_LIMIT });
      const drawn = range(inputs).map(() => sketch.drawInput(program));
      const history = drawn.map((input) => [input, interpreter.run(input)] as const);
      const trial = trialOf(sketch.allows(DIRECTIVES) ? program : withoutDirectives(program), history);
      if (trial.inputs.length > 0 && outputFields(program).length > 0) return trial;
    } catch (error) {
      if (!(error instanceof InvalidProgram)) throw error;
    }
  }
}
