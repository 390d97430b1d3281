/** The analyses of covers, for functions of the DSL. */
import { UserError } from "../../src/base/errors.js";
import type { Generator } from "../../src/core/generator.js";
import { nameOfShape } from "../../src/core/type.js";
import { coversOf } from "../../src/cover/cover.js";
import { compare, DEFAULT_SECONDS, type Verdict } from "../../src/cover/equivalence.js";
import { MOST_PATHS, Paths, type Space } from "../../src/cover/paths.js";
import type { Point } from "../../src/cover/point.js";
import { Solver } from "../../src/cover/solver/solver.js";
import { loadZ3 } from "../../src/cover/solver/z3.js";
import { spaceOf } from "../../src/cover/space.js";
import { testsOf } from "../../src/cover/tests.js";
import { demandFn, type Fn } from "../../src/dsl/fn.js";
import { argumentPlace } from "../../src/dsl/interface.js";
import type { Place } from "../../src/dsl/place.js";

export interface CoverOptions<Args> {
  /** Only inputs for which this gives true count. */
  readonly assume?: Fn<Args, boolean>;
  /** The most paths of one function. By default, 1,024. */
  readonly maxPaths?: number;
  /** The most CPU time. By default, 60. */
  readonly maxSeconds?: number;
}

export interface Equivalence<Args, Result> {
  readonly verdict: Verdict;
  /** Where the verdict is `different`: an input, and what each function gives for it. */
  readonly counterexample?: Args;
  readonly results?: readonly [Result, Result];
  /** Where it is `unknown`: why. */
  readonly reason?: string;
  /** Examples of the inputs that the verdict leaves out, because the first function (0) or the second (1) discards them. */
  readonly discards: readonly { readonly side: number; readonly input: Args; readonly reason: string }[];
}

/** An input for every path of a function that some input takes, and inputs on both sides of its conditions. */
export function everyPath<Args, Result>(
  f: Fn<Args, Result>,
  options: CoverOptions<NoInfer<Args>> = {},
): Generator<Args> {
  demandFn(f, "everyPath");
  const search = (space: Space): Args[] => {
    const { list, gap } = space.solver.within(0.9, () =>
      new Paths(f.guarded, space, false).explore(options.maxPaths ?? MOST_PATHS, { stopAtGap: true }),
    );
    if (gap) throw new UserError(`everyPath: the function ${gap}. Narrow its inputs with assume, or use random ones.`);
    const { covers, predicates } = coversOf([list], space);
    const points = new Set(testsOf(covers[0], predicates, space).map(({ point }) => point));
    return [...points].map((point) => argumentsAt(point, f, space));
  };
  let inputs: Args[] | undefined;
  return {
    exhaustive: true,
    prepare: async () => {
      inputs ??= await analyse(f, options, search);
    },
    samples: () => {
      if (!inputs) throw new UserError("everyPath has no inputs yet. Await its prepare() first.");
      return inputs.map((value) => ({ value }));
    },
  };
}

/** Decides whether two functions give the same result for every input that neither discards. */
export async function checkEquivalence<Args, Result>(
  f: Fn<Args, Result>,
  g: Fn<NoInfer<Args>, NoInfer<Result>>,
  options: CoverOptions<NoInfer<Args>> = {},
): Promise<Equivalence<Args, Result>> {
  const functions = [f, g];
  for (const given of functions) demandFn(given, "checkEquivalence");
  demandSame("input", f, g);
  demandSame("output", f, g);
  return analyse(f, options, (space) => {
    const { verdict, counterexample, reason, hazards } = compare([f.guarded, g.guarded], space, options.maxPaths);
    const discards = hazards.found.map(({ side, point }) => {
      const input = argumentsAt(point, f, space);
      const run = functions[side].evaluate(input);
      if (run.kind === "ok") throw new Error("the interpreter has a result where a cover has none");
      return { side, input, reason: run.reason };
    });
    if (!counterexample) return { verdict, ...(reason && { reason }), discards };
    const input = argumentsAt(counterexample.point, f, space);
    const [first, second] = functions.map((each) => {
      const run = each.evaluate(input);
      if (run.kind !== "ok") throw new Error(`the interpreter discards a counterexample: ${run.reason}`);
      return each.resultCodec.decode(run.outputs) as Result;
    });
    return { verdict, counterexample: input, results: [first, second], discards };
  });
}

async function analyse<Args, Found>(
  f: Fn<Args, unknown>,
  { assume, maxPaths = 1, maxSeconds = DEFAULT_SECONDS }: CoverOptions<Args>,
  analysis: (space: Space) => Found,
): Promise<Found> {
  if (!(maxPaths >= 1 && maxSeconds > 0)) throw new UserError("maxPaths and maxSeconds must be numbers above 0");
  if (assume !== undefined) {
    demandFn(assume, "assume");
    demandSame("input", f, assume);
    if (assume.output.shape.kind !== "bool") throw new UserError("assume must be a function that gives a bool");
  }
  const lengths = lengthsIn(argumentPlace(f.input.shape));
  return Solver.with({ library: await loadZ3(), seconds: maxSeconds }, (solver) =>
    analysis(spaceOf(f.guarded, solver, assume ? [assume.guarded] : [], new Map(lengths))),
  );
}

function demandSame(side: "input" | "output", ...functions: readonly Fn<unknown, unknown>[]): void {
  const [a, b] = functions.map((each) => nameOfShape(each[side].shape));
  if (a !== b)
    throw new UserError(`the functions must have one type, but the ${side} is ${a} for one and ${b} for the other`);
}

/** The variables that hold the lengths of vectors, with their capacities. */
function lengthsIn({ shape, variable, parts }: Place): [name: string, capacity: number][] {
  const inner = parts.flatMap(lengthsIn);
  return shape.kind === "vector" && variable ? [[variable.name, shape.capacity], ...inner] : inner;
}

function argumentsAt<Args>(point: Point, f: Fn<Args, unknown>, { domain }: Space): Args {
  return f.argumentCodec.decode(domain.inputAt(point)) as Args;
}
