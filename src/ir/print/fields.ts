import type { Field } from "../trial.js";
import type { Names } from "./names.js";
import { indented, type Lines } from "./statements.js";

export interface FieldAccess {
  readonly lvalue: string;
  /** The loop counters in it, outermost first. */
  readonly counters: readonly string[];
  /** Its position in the field's values, or undefined where the field has only one. */
  readonly position: string | undefined;
}

/** Statements on each scalar of a global's field, within the loops that this takes. */
export function forEachScalar(field: Field, names: Names, body: (access: FieldAccess) => Lines): Lines {
  const lengths = field.path.filter((step) => typeof step === "number");
  const counters = lengths.map((_, depth) => `i${depth}`);
  let depth = 0;
  const path = field.path.map((step) => (typeof step === "string" ? `.${step}` : `[${counters[depth++]}]`));
  const position = counters.reduce<string | undefined>(
    (outer, counter, at) => (outer ? `${at > 1 ? `(${outer})` : outer} * ${lengths[at]} + ${counter}` : counter),
    undefined,
  );
  return counters.reduceRight(
    (lines, counter, at) => [`for (int ${counter} = 0; ${counter} < ${lengths[at]}; ${counter}++)`, ...indented(lines)],
    body({ lvalue: names.of(field.variable) + path.join(""), counters, position }),
  );
}
