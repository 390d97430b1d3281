import type { Program } from "./nodes.js";
import type { Trial, Values } from "./trial.js";

/** Renames variables, functions, members, labels and tags wherever they occur. No name may be a C keyword or builtin. */
export function renameTrial({ program, inputs }: Trial, names: ReadonlyMap<string, string>): Trial {
  const renamed = (name: string): string => names.get(name) ?? name;
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, key === "name" || key === "tag" ? renamed(part) : copy(part)]),
    );
  };
  const renameFields = (input: Values): Values =>
    Object.fromEntries(Object.entries(input).map(([field, values]) => [field.replace(/\w+/g, renamed), values]));
  return { program: copy(program) as Program, inputs: inputs.map(renameFields) };
}

/** One program that holds the neighbours' code as well. It is compiled, but never run. */
export function withNeighbours(trial: Trial, neighbours: readonly Program[]): Trial {
  const others = neighbours.map((program, at) => {
    const names = [...program.globals, ...program.functions].map(({ name }) => name);
    const tags = [...program.records, ...program.enums].map(({ tag }) => tag);
    const unique = new Map([...names, ...tags].map((name) => [name, `n${at}_${name}`]));
    const renamed = renameTrial({ program, inputs: [] }, unique).program;
    return { ...renamed, globals: renamed.globals.map((global) => ({ ...global, isInput: false, isOutput: false })) };
  });
  const all = [...others, trial.program];
  const program = {
    target: trial.program.target,
    enums: all.flatMap(({ enums }) => enums),
    records: all.flatMap(({ records }) => records),
    globals: all.flatMap(({ globals }) => globals),
    functions: all.flatMap(({ functions }) => functions),
  };
  return { program, inputs: trial.inputs };
}
