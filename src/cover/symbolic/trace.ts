import { convert } from "../../ir/build.js";
import { entryOf, type Program, recordOf } from "../../ir/nodes.js";
import { type Field, inputFields, outputFields } from "../../ir/trial.js";
import type { ArrayType, RecordType, Type } from "../../ir/types.js";
import type { Domain } from "../domain.js";
import type { Point } from "../point.js";
import { OutOfReach, type Term } from "../terms.js";
import { evaluate, type Frame } from "./expressions.js";
import { Machine, type RunLimits, type Step, UNDEFINED_BEHAVIOUR } from "./machine.js";
import { isCell, type Stored } from "./objects.js";
import { fileFrame } from "./statements.js";

type Ending =
  /** A formula for each scalar of the outputs. */
  | { readonly kind: "returned"; readonly formulas: readonly Term[] }
  | { readonly kind: "undefined" }
  | { readonly kind: "cut"; readonly reason: string };

/** The way that one point takes through a program. Every point that agrees with the steps takes the same way. */
export interface Trace {
  readonly point: Point;
  readonly steps: readonly Step[];
  readonly ending: Ending;
}

/** Runs a program's entry from the initial values of its globals. */
export function trace(program: Program, domain: Domain, point: Point, limits: RunLimits): Trace {
  const machine = new Machine(program, domain.terms, point, limits);
  const ended = (ending: Ending): Trace => ({ point, steps: machine.steps, ending });
  try {
    return ended({ kind: "returned", formulas: execute(fileFrame(machine), domain) });
  } catch (error) {
    if (error === UNDEFINED_BEHAVIOUR) return ended({ kind: "undefined" });
    if (error instanceof OutOfReach) return ended({ kind: "cut", reason: error.message });
    throw error;
  }
}

function execute(file: Frame, domain: Domain): Term[] {
  const { machine } = file;
  const { program, terms } = machine;
  for (const { name, type, initial } of program.globals) {
    const stored = machine.allocate(type);
    file.variables.set(name, stored);
    machine.store(stored, initial && type.kind !== "float" ? evaluate(initial, file) : machine.zero(type));
  }
  const args: Term[] = [];
  for (const [at, field] of inputFields(program).entries()) {
    const values = domain.variables[at].map((variable) => terms.of(convert(field.type, variable)));
    if (field.role === "parameter") args.push(values[0]);
    else for (const [position, cell] of objectsOf(field, file).entries()) machine.store(cell, values[position]);
  }
  const returned = file.call(entryOf(program).name, args);
  return outputFields(program).flatMap((field) =>
    field.role === "return" ? [returned] : objectsOf(field, file).map((cell) => machine.load(cell)),
  ) as Term[];
}

/** The cells of a global's field. A union or a vector is one cell, which cannot be read. */
function objectsOf({ variable, path }: Field, { machine: { program }, variables }: Frame): readonly Stored[] {
  const descend = (stored: Stored, type: Type, [step, ...rest]: Field["path"]): Stored[] => {
    if (isCell(stored)) return [stored];
    if (typeof step === "number") return stored.flatMap((part) => descend(part, (type as ArrayType).element, rest));
    const { members } = recordOf(program, type as RecordType);
    const at = members.findIndex(({ name }) => name === step);
    return descend(stored[at], members[at].type, rest);
  };
  const { type } = program.globals.find(({ name }) => name === variable) as Program["globals"][number];
  return descend(variables.get(variable) as Stored, type, path);
}
