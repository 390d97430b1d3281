/** Whatever is declared and never mentioned. */
import { entryOf, type Program } from "../ir/nodes.js";
import type { Trial } from "../ir/trial.js";
import { someExpression, statementsIn } from "../ir/walk.js";
import { applyEdits, atFunction, atGlobal, type Edit } from "./edit.js";
import { withoutParameter } from "./signatures.js";

/** How often each name or tag occurs, its own declaration included. */
function mentionsIn(program: Program): (name: string) => number {
  const counts = new Map<string, number>();
  const visit = (value: unknown): void => {
    if (typeof value === "string") counts.set(value, (counts.get(value) ?? 0) + 1);
    else if (typeof value === "object" && value !== null) for (const key in value) visit(value[key as keyof object]);
  };
  visit(program);
  return (name) => counts.get(name) ?? 0;
}

/** An edit for each unused thing. A compiler's bug can depend on one. */
export function* unusedIn(program: Program): Generator<Edit> {
  const mentions = mentionsIn(program);
  const isUnused = (name: string): boolean => mentions(name) === 1;
  const entry = entryOf(program);
  for (const { name } of program.globals) if (isUnused(name)) yield atGlobal(name, () => []);
  for (const { tag } of [...program.records, ...program.enums]) {
    if (!isUnused(tag)) continue;
    const others = <Tagged extends { tag: string }>(list: readonly Tagged[]): Tagged[] =>
      list.filter((one) => one.tag !== tag);
    yield { program: (now) => ({ ...now, records: others(now.records), enums: others(now.enums) }) };
  }
  for (const definition of program.functions) {
    const ownMentions = mentionsIn({ ...program, globals: [], functions: [definition] });
    if (definition !== entry && mentions(definition.name) === ownMentions(definition.name)) {
      yield atFunction(definition.name, () => []);
      continue;
    }
    for (const { name } of definition.parameters) {
      if (ownMentions(name) === 1) yield { program: (now) => withoutParameter(now, definition.name, name) };
    }
    for (const subject of statementsIn(definition.body)) {
      const name = subject.kind === "label" ? subject.name : subject.kind === "declare" && subject.variable.name;
      const acts =
        subject.kind === "declare" &&
        subject.initial &&
        someExpression(subject.initial, ({ kind }) => kind === "assign" || kind === "call");
      if (name && !acts && ownMentions(name) === 1)
        yield { statement: (node, original) => (original === subject ? [] : node) };
    }
  }
}

export function withoutUnused(trial: Trial): Trial {
  const edits = [...unusedIn(trial.program)];
  if (edits.length === 0) return trial;
  const swept = applyEdits(trial, edits);
  return JSON.stringify(swept.program) === JSON.stringify(trial.program) ? trial : withoutUnused(swept);
}
