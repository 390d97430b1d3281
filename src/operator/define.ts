import { derived, genOf, type Source } from "../../generators/values/combinators.js";
import { UserError } from "../base/errors.js";
import type { Generator } from "../core/generator.js";
import type { Property } from "../core/property.js";
import type { TestCase } from "../core/test-case.js";
import { demandTransformer, ok, type Precise, type Transformer } from "../core/transformer.js";
import { alike, nameOfShape, type Shape } from "../core/type.js";
import { withOneZero } from "../core/values.js";

export interface Definition<Input, Output> {
  readonly name: string;
  /** By default, it is derived from the types of the first transformer that has some. */
  readonly gen?: Source<Input> | Generator<Input>;
  readonly trans: readonly Transformer<Input, Output>[];
  readonly prop: Property<NoInfer<Input>, NoInfer<Output>>;
}

const KEYS = ["name", "gen", "trans", "prop"];

/** Defines a test case. It repeats what the type checker does, since `fuzz test` does not run that. */
export function testCase<Input, Output = Precise>(definition: Definition<Input, Output>): TestCase<Input, Output> {
  const { name, gen, trans, prop } = definition;
  if (typeof name !== "string" || name.trim() === "") throw new UserError("a test case needs a name");
  const complain = (problem: string): never => {
    throw new UserError(`the case "${name}" ${problem}`);
  };
  const unknown = Object.keys(definition).find((key) => !KEYS.includes(key));
  if (unknown) complain(`has the unknown key "${unknown}". The keys are ${KEYS.join(", ")}.`);
  if (!Array.isArray(trans) || trans.length === 0) complain("needs trans, an array of one transformer or more");
  if (typeof prop !== "function") complain("needs prop, a property such as strictEquality");

  const agreed = (side: "input" | "output"): Shape | undefined => {
    const [first, ...rest] = trans
      .map(demandTransformer)
      .flatMap(({ name, [side]: shape }) => (shape ? { name, shape } : []));
    const odd = rest.find(({ shape }) => !alike(first.shape, shape));
    if (!odd) return first?.shape;
    const [a, b] = [first, odd].map(({ name, shape }) => `${nameOfShape(shape)} for ${name}`);
    return complain(`has transformers of different types: the ${side} is ${a}, and ${b}`);
  };
  const [input, output] = [agreed("input"), agreed("output")];
  const generator = (): Generator<Input> => {
    if (gen !== undefined) return "samples" in Object(gen) ? (gen as Generator<Input>) : genOf(gen as Source<Input>);
    return input ? (derived(input) as Generator<Input>) : complain("needs gen, since no transformer has a signature");
  };
  return { name, gen: generator(), trans: output ? trans.map((each) => typedAs(output, each)) : trans, prop };
}

/** Reads the results of a transformer that states no type as values of the type that the others state. */
function typedAs<Input, Output>(output: Shape, transformer: Transformer<Input, Output>): Transformer<Input, Output> {
  if (transformer.output) return transformer;
  return {
    name: transformer.name,
    prepare: async (context) => {
      const batch = await transformer.prepare(context);
      return async (inputs) =>
        (await batch(inputs)).map((outcome) =>
          outcome.kind === "ok" ? ok(withOneZero(output, outcome.value) as Output, outcome.metrics) : outcome,
        );
    },
  };
}
