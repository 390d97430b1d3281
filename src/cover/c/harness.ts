/** Runs a function as it was written, with no use of what the reader made of its body. */

import { wrap } from "../../ir/arithmetic.js";
import { entryOf, type Program } from "../../ir/nodes.js";
import { printAssigned } from "../../ir/print/literals.js";
import { parameterList } from "../../ir/print/names.js";
import type { IntType } from "../../ir/types.js";

/** The preprocessed file, with a `main` that prints the result for each list of arguments, in hexadecimal. */
export function withHarness(text: string, program: Program, inputs: readonly (readonly bigint[])[]): string {
  const { name, parameters, returns } = entryOf(program);
  const types = parameters.map(({ type }) => type as IntType);
  const result = returns as IntType;
  const column = (type: IntType, at: number): string =>
    `static volatile ${type.name} fuzz_input${at}[] = {${inputs.map((input) => printAssigned(type, input[at])).join(", ")}};`;
  return `#define main fuzz_main
${text}
#line 1 "harness"
extern ${result.name} ${name}(${parameterList(types.map((type) => type.name))});
${types.map(column).join("\n")}
static ${result.name} fuzz_call(int fuzz_at) {
  (void)fuzz_at;
  return ${name}(${types.map((_, at) => `fuzz_input${at}[fuzz_at]`).join(", ")});
}
#undef main
int putchar(int);
int main(void) {
  int at, shift;
  for (at = 0; at < ${inputs.length}; at++) {
    ${result.name} result = fuzz_call(at);
    for (shift = ${Math.max(result.bits - 4, 0)}; shift >= 0; shift -= 4) putchar("0123456789abcdef"[(result >> shift) & 15]);
    putchar(10);
  }
  return 0;
}
`;
}

export function resultsIn(output: string, program: Program): bigint[] {
  const type = entryOf(program).returns as IntType;
  return (output.match(/^[\da-f]+$/gm) ?? []).map((digits) => wrap(type, BigInt(`0x${digits}`)));
}
