import { readFunction } from "../../src/cover/c/read.js";
import { compare, DEFAULT_SECONDS } from "../../src/cover/equivalence.js";
import { type Account, accountOf } from "../../src/cover/report/account.js";
import { Solver } from "../../src/cover/solver/solver.js";
import { loadZ3 } from "../../src/cover/solver/z3.js";
import { spaceOf } from "../../src/cover/space.js";
import { X86_64 } from "../../src/ir/types.js";
import { cpuSecondsSoFar } from "../../src/process/usage.js";
import { exhaust, type Pair, PRELUDE } from "./pairs.js";

/** Compares two functions of a text that needs no preprocessing, with no compiler. */
export async function accountFor(text: string, names = ["a", "b"], seconds = DEFAULT_SECONDS): Promise<Account> {
  const source = { file: "pair.c", text, target: X86_64, plainEnums: true };
  const [a, b] = await Promise.all(names.map((name) => readFunction(source, name)));
  return Solver.with({ library: await loadZ3(), seconds }, (solver) => {
    const space = spaceOf(a, solver);
    return accountOf(compare([a, b], space), space);
  });
}

export interface Judged {
  readonly pair: Pair;
  readonly account: Account;
  readonly cpuSeconds: number;
  /** Where exhaustive execution says otherwise. */
  readonly mistakes: readonly string[];
}

export async function judge(pairs: readonly Pair[], cc: string): Promise<Judged[]> {
  const accounts: Account[] = [];
  const clock = [cpuSecondsSoFar()];
  for (const { text, seed } of pairs) {
    accounts.push(await accountFor(PRELUDE + text, [`a${seed}`, `b${seed}`]));
    clock.push(cpuSecondsSoFar());
  }
  const claims = accounts.map(({ counterexample }) => (counterexample ? Object.values(counterexample) : undefined));
  return (await exhaust(pairs, claims, cc)).map(({ defined, differing, undefinedIn, confirmed }, at) => {
    const { verdict, undefinedBehaviour } = accounts[at];
    const right = differing > 0 ? "different" : defined > 0 ? "equivalent" : "unknown";
    const misreported = ["A", "B"].filter((name, side) => {
      const reported = undefinedBehaviour.found.some((hazard) => hazard.side === name);
      return reported !== undefinedIn[side] && (reported || undefinedBehaviour.complete);
    });
    const mistakes = [
      ...(verdict === right ? [] : [`${verdict}, not ${right}`]),
      ...(verdict === "different" && !confirmed ? ["a false counterexample"] : []),
      ...misreported.map((name) => `wrong about undefined behaviour in ${name}`),
    ];
    return { pair: pairs[at], account: accounts[at], cpuSeconds: clock[at + 1] - clock[at], mistakes };
  });
}
