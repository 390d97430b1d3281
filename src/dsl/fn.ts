import { UserError } from "../base/errors.js";
import type { Signature, Type, TypeLike, ValueOf } from "../core/type.js";
import { Interpreter } from "../ir/interpret/interpreter.js";
import { type Block, InvalidProgram, type Program } from "../ir/nodes.js";
import { printProgram } from "../ir/print/program.js";
import type { Values } from "../ir/trial.js";
import { validate } from "../ir/validate.js";
import type { AnyExpr, Computed, Expr } from "./expr.js";
import { argumentPlace, Codec, isReturned, programOf, resultPlace } from "./interface.js";
import type { Place } from "./place.js";
import type { ScalarExpr } from "./scalars.js";
import { load, save, shapeOfExpr } from "./storage.js";
import { emit, reasonOfGuard, traced, withoutGuards } from "./trace.js";
import { parametersOf } from "./types.js";

/** @internal */
export type Evaluation =
  | { readonly kind: "ok"; readonly inputs: Values; readonly outputs: Values; readonly seconds: number }
  | { readonly kind: "discard"; readonly reason: string };

/** A function under test. */
export class Fn<Args, Result> implements Signature<Args, Result> {
  readonly input: Type<Args>;
  readonly output: Type<Result>;
  /** @internal What compilers get. */
  readonly program: Program;
  /** @internal */
  readonly resultCodec: Codec;
  /** @internal */
  readonly argumentCodec: Codec;
  /** @internal With the checks that discard an input. */
  readonly guarded: Program;
  private readonly evaluations = new WeakMap<object, Evaluation>();
  private interpreter: Interpreter | undefined;

  /** @internal */
  constructor(args: Place, result: Place, body: Block) {
    this.input = { shape: args.shape };
    this.output = { shape: result.shape };
    this.argumentCodec = new Codec(args);
    this.resultCodec = new Codec(result);
    this.guarded = programOf(args, result, body);
    this.program = programOf(args, result, withoutGuards(body));
    try {
      validate(this.guarded);
    } catch (error) {
      throw error instanceof InvalidProgram ? new UserError(`the function is not valid C: ${error.message}`) : error;
    }
  }

  /** The function as C. */
  get source(): string {
    return printProgram(this.program);
  }

  /** @internal An input is interpreted once, however many transformers ask. */
  evaluate(args: Args): Evaluation {
    const evaluation = this.evaluations.get(args as object) ?? this.interpret(this.argumentCodec.encode(args));
    this.evaluations.set(args as object, evaluation);
    return evaluation;
  }

  private interpret(inputs: Values): Evaluation {
    this.interpreter ??= new Interpreter(this.guarded);
    const started = performance.now();
    const run = this.interpreter.run(inputs);
    if (run.kind === "discard") return { kind: "discard", reason: reasonOfGuard(run.expression) ?? run.reason };
    return { kind: "ok", inputs, outputs: run.outputs, seconds: (performance.now() - started) / 1000 };
  }
}

type Arguments<Parameters> = { -readonly [K in keyof Parameters]: Expr<ValueOf<Parameters[K]>> };

/** Defines a function from the types of its parameters. The body runs once, now, on expressions. */
export function fn<const Parameters extends readonly TypeLike[], Body extends AnyExpr>(
  parameters: Parameters,
  body: (...args: Arguments<Parameters>) => Body,
): Fn<ValueOf<Parameters>, Computed<Body>> {
  const args = argumentPlace(parametersOf(parameters));
  let result!: Place;
  const block = traced(() => {
    const value: AnyExpr = body(...(load(args) as Arguments<Parameters>));
    result = resultPlace(shapeOfExpr(value));
    if (isReturned(result)) emit({ kind: "return", value: (value as ScalarExpr<unknown, never>).node });
    else save(result, value);
  });
  return new Fn(args, result, block);
}

/** @internal */
export function demandFn(given: unknown, caller: string): asserts given is Fn<unknown, unknown> {
  if (!(given instanceof Fn))
    throw new UserError(`${caller} takes a function made by fn(…). For a plain one, use refTransformer.`);
}
