/** Changes to a function that its callers must follow. */
import { call, functionAddress } from "../ir/build.js";
import type { FunctionDefinition, Program } from "../ir/nodes.js";
import { expressionsIn, rewriteProgram } from "../ir/walk.js";

/** Leaves the program alone if the function is reached through a pointer, whose type would have to change too. */
export function withoutParameter(program: Program, name: string, parameter: string): Program {
  const old = program.functions.find((definition) => definition.name === name);
  const position = old?.parameters.findIndex((declared) => declared.name === parameter) ?? -1;
  if (!old || position < 0 || (old.variadic && old.parameters.length === 1) || !isOnlyCalled(program, name))
    return program;
  return redefined(program, { ...old, parameters: old.parameters.toSpliced(position, 1) }, (args) =>
    args.toSpliced(position, 1),
  );
}

function isOnlyCalled(program: Program, name: string): boolean {
  const nodes = expressionsIn(program);
  const callees = new Set(nodes.flatMap((node) => (node.kind === "call" ? [node.callee] : [])));
  return nodes.every((node) => node.kind !== "function" || node.name !== name || callees.has(node));
}

/** Gives a function another signature, and mends the calls to it. */
export function redefined(
  program: Program,
  definition: FunctionDefinition,
  mend: <Argument>(args: readonly Argument[]) => readonly Argument[] = (args) => args,
): Program {
  const functions = program.functions.map((other) => (other.name === definition.name ? definition : other));
  return rewriteProgram(
    { ...program, functions },
    {
      expression: (node) =>
        node.kind === "call" && node.callee.kind === "function" && node.callee.name === definition.name
          ? call(functionAddress(definition), mend(node.args))
          : node,
    },
  );
}
