import type { Z3_context, Z3_solver, Z3_tactic, Z3Core, Z3LowLevel } from "z3-solver";
import { wrap } from "../../ir/arithmetic.js";
import { subterms, type Term } from "../terms.js";
import { Encoder } from "./encode.js";

/** The values of the variables that the conditions mention. */
export type Model = readonly (readonly [name: string, value: bigint])[];

/** Z3's own preparation costs several times as much as an easy question, and settles many hard ones. */
const TACTICS = { plain: ["simplify", "bit-blast", "sat"], thorough: ["qfbv"] } as const;
export type Tactic = keyof typeof TACTICS;

const MEGABYTES = 1024;

export type Library = Z3LowLevel;

let loading: Promise<Library> | undefined;

/** The library is 35 MB of WebAssembly, so it is loaded only when first needed. */
export function loadZ3(): Promise<Library> {
  loading ??= import("z3-solver").then(({ init }) => init());
  return loading;
}

/** One context of Z3. */
export class Z3 {
  private readonly api: Z3Core;
  private readonly context: Z3_context;
  private readonly encoder: Encoder;
  private readonly tactics: Partial<Record<Tactic, Z3_tactic>> = {};
  private readonly held: Z3_tactic[] = [];

  constructor(private readonly library: Library) {
    this.api = library.Z3;
    const config = this.api.mk_config();
    this.context = this.api.mk_context(config);
    this.api.del_config(config);
    this.encoder = new Encoder(this.api, this.context);
  }

  close(): void {
    for (const tactic of this.held) this.api.tactic_dec_ref(this.context, tactic);
    this.api.del_context(this.context);
  }

  /** `work` is in Z3's resource units, which unlike seconds give the same answer on every machine. */
  check(conditions: readonly Term[], tactic: Tactic, work: number): Model | "impossible" | "unknown" {
    const { api, context } = this;
    const solver = this.solverFor(tactic, work);
    try {
      for (const condition of conditions) api.solver_assert(context, solver, this.encoder.truth(condition));
      // The wrapper's own `solver_check` starts a thread for each call, which takes longer than most questions.
      const status: number = this.library.em._Z3_solver_check(context, solver);
      return status > 0 ? this.modelOf(solver, conditions) : status < 0 ? "impossible" : "unknown";
    } finally {
      api.solver_dec_ref(context, solver);
    }
  }

  private solverFor(tactic: Tactic, work: number): Z3_solver {
    const { api, context } = this;
    this.tactics[tactic] ??= this.inTurn(TACTICS[tactic]);
    const solver = api.mk_solver_from_tactic(context, this.tactics[tactic]);
    api.solver_inc_ref(context, solver);
    const limits = api.mk_params(context);
    api.params_inc_ref(context, limits);
    api.params_set_uint(context, limits, api.mk_string_symbol(context, "rlimit"), Math.min(Math.ceil(work), 2 ** 31));
    api.params_set_uint(context, limits, api.mk_string_symbol(context, "max_memory"), MEGABYTES);
    api.solver_set_params(context, solver, limits);
    api.params_dec_ref(context, limits);
    return solver;
  }

  private inTurn(names: readonly string[]): Z3_tactic {
    const { api, context } = this;
    const hold = (made: Z3_tactic): Z3_tactic => {
      api.tactic_inc_ref(context, made);
      this.held.push(made);
      return made;
    };
    return names
      .map((name) => hold(api.mk_tactic(context, name)))
      .reduce((first, next) => hold(api.tactic_and_then(context, first, next)));
  }

  private modelOf(solver: Z3_solver, conditions: readonly Term[]): Model {
    const { api, context } = this;
    const model = api.solver_get_model(context, solver);
    api.model_inc_ref(context, model);
    const values = subterms(conditions).flatMap((term) => {
      if (term.kind !== "variable") return [];
      const value = api.model_eval(context, model, this.encoder.vector(term), true);
      return value ? [[term.name, wrap(term.type, BigInt(api.get_numeral_string(context, value)))] as const] : [];
    });
    api.model_dec_ref(context, model);
    return values;
  }
}
