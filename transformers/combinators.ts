/** Transformers made of others. The metrics of the parts add up. */
import { UserError } from "../src/base/errors.js";
import {
  type Batch,
  demandTransformer,
  type Inferred,
  type Outcome,
  ok,
  type Transformer,
} from "../src/core/transformer.js";
import { alike, nameOfShape, type Shape } from "../src/core/type.js";
import { misfit } from "../src/core/values.js";
import type { Unary } from "./function.js";
import { continued, gathered } from "./outcomes.js";

/** A later step of a pipe. A function of one parameter takes a value as that argument. */
type Step<Input, Output> = Transformer<NoInfer<Input>, Output> | Unary<NoInfer<Input>, Output>;

/** The length of the lists that are derived for a `listT`. */
const LIST_CAPACITY = 16;

// TypeScript checks a step once before it knows the type of an `Inferred` one before it, and every step takes `never`.
/** Gives the result of each transformer to the next: the `>>>` of arrows. */
export function pipe<A, B = never, C = never>(first: Transformer<A, B>, second: Step<B, C>): Inferred<A, C>;
export function pipe<A, B = never, C = never, D = never>(
  first: Transformer<A, B>,
  second: Step<B, C>,
  third: Step<C, D>,
): Inferred<A, D>;
export function pipe<A, B = never, C = never, D = never, E = never>(
  first: Transformer<A, B>,
  second: Step<B, C>,
  third: Step<C, D>,
  fourth: Step<D, E>,
): Inferred<A, E>;
export function pipe(...steps: unknown[]): Transformer<unknown, unknown> {
  return (steps as Transformer<unknown, unknown>[]).map(demandTransformer).reduce(composed);
}

function composed(first: Transformer<unknown, unknown>, second: Transformer<unknown, unknown>): typeof first {
  const adapt = adapterFor(first, second);
  return {
    name: `${first.name} >>> ${second.name}`,
    input: first.input,
    output: second.output,
    prepare: async (context) => {
      const [before, after] = [await first.prepare(context), await second.prepare(context)];
      return async (inputs) => continued(await before(inputs), (values) => after(values.map(adapt)));
    },
  };
}

function adapterFor(
  { name, output }: Transformer<unknown, unknown>,
  { name: next, input }: Transformer<unknown, unknown>,
): (value: unknown) => unknown {
  const sole = input?.kind === "tuple" && input.items.length === 1 ? input.items[0] : undefined;
  if (!input || !output) return (value) => (input && sole && misfit(input, value) ? [value] : value);
  if (alike(output, input)) return (value) => value;
  if (sole && alike(output, sole)) return (value) => [value];
  throw new UserError(`in a pipe, ${name} gives ${nameOfShape(output)}, but ${next} takes ${nameOfShape(input)}`);
}

/** Two transformers on one input, giving a pair. */
export function pairT<Input, A, B>(
  left: Transformer<Input, A>,
  right: Transformer<Input, B>,
): Transformer<Input, [A, B]> {
  const both = sideBySide(left, right, "&&&", (input: Input) => [input, input]);
  return { ...both, input: left.input ?? right.input };
}

/** Two transformers side by side on the two parts of a pair: `+>`. */
export function plusT<A, B, C, D>(left: Transformer<A, C>, right: Transformer<B, D>): Transformer<[A, B], [C, D]> {
  const both = sideBySide(left, right, "+>", (pair: [A, B]) => pair);
  return { ...both, input: pairShape(left.input, right.input) };
}

function sideBySide<Input, A, B, C, D>(
  left: Transformer<A, C>,
  right: Transformer<B, D>,
  symbol: string,
  split: (input: Input) => [A, B],
): Transformer<Input, [C, D]> {
  return {
    name: `(${demandTransformer(left).name} ${symbol} ${demandTransformer(right).name})`,
    output: pairShape(left.output, right.output),
    prepare: async (context) => {
      const [first, second] = [await left.prepare(context), await right.prepare(context)];
      return async (inputs) => {
        const pairs = inputs.map(split);
        const lefts = await first(pairs.map(([a]) => a));
        // What the left one has discarded may have undefined behaviour, so the right one never sees it.
        const live = lefts.map((outcome, at) => (outcome.kind === "discard" ? outcome : ok(pairs[at][1])));
        const rights = await continued(live, second);
        return lefts.map((outcome, at) => gathered<C | D>([outcome, rights[at]]) as Outcome<[C, D]>);
      };
    },
  };
}

function pairShape(left?: Shape, right?: Shape): Shape | undefined {
  return left && right && { kind: "tuple", items: [left, right] };
}

/** One transformer over each element of a list. */
export function listT<Input, Output>(each: Transformer<Input, Output>): Transformer<Input[], Output[]> {
  const listShape = (element?: Shape): Shape | undefined =>
    element && { kind: "vector", element, capacity: LIST_CAPACITY };
  return {
    name: `[${demandTransformer(each).name}]`,
    input: listShape(each.input),
    output: listShape(each.output),
    prepare: async (context): Promise<Batch<Input[], Output[]>> => {
      const batch = await each.prepare(context);
      return async (lists) => {
        const elements = lists.flat(1) as Input[];
        const outcomes = elements.length > 0 ? await batch(elements) : [];
        let end = 0;
        return lists.map(({ length }) => {
          end += length;
          return gathered(outcomes.slice(end - length, end));
        });
      };
    },
  };
}
