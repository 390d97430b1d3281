/** What one thread of a team does to keep the others busy. */

import { range } from "../../../src/base/lists.js";
import { binary, convert, int, variable } from "../../../src/ir/build.js";
import { store } from "../../../src/ir/build-statement.js";
import type { Statement } from "../../../src/ir/nodes.js";
import type { Clause } from "../../../src/ir/parallel/directives.js";
import { UINT } from "../../../src/ir/types.js";
import { nestAround, plainHeader } from "../headers.js";
import type { Leaf, Scope } from "../scope.js";
import { directed } from "../scope.js";
import type { Production } from "../sketch.js";
import { Draft, type Host } from "./construct.js";
import { type Effect, map } from "./effects.js";
import { LOOP_EFFECTS, parallelLoop } from "./loops.js";

/** Gives what may be read once its tasks have ended. */
type Spawning = Production<[host: Host, spawner: Scope], readonly Leaf[]>;

const SPAWNINGS: readonly Spawning[] = [
  {
    name: "taskloop",
    weight: 3,
    make: (host, spawner) => {
      const draft = new Draft(spawner.sketch.random.chance(0.7) ? "omp taskloop" : "omp taskloop simd", host);
      spawner.emit(parallelLoop(draft, spawner));
      return draft.produced;
    },
  },
  {
    name: "task-each",
    weight: 2,
    make: (host, spawner) => {
      const { sketch } = spawner;
      const header = plainHeader(sketch, sketch.random.between(1, 12));
      const [draft, body] = [new Draft("omp task", host), spawner.inner([header])];
      draft.maybe(0.5, "firstprivate", () => ({ name: header.index.name }));
      for (const _ of range(sketch.random.between(1, 2))) (sketch.grow(LOOP_EFFECTS, draft) as Effect)(body);
      draft.tune();
      spawner.emit(nestAround([header], [{ kind: "block", body: body.statements, directive: draft.directive }]));
      return draft.produced;
    },
  },
  {
    name: "task-graph",
    weight: 2,
    make: (host, spawner) => {
      const { random } = spawner.sketch;
      const nodes = range(random.between(2, 3)).map(() => host.result(UINT, () => BigInt(random.below(50))));
      const rounds = random.chance(0.5) ? [plainHeader(spawner.sketch, random.between(2, 4))] : [];
      const round = spawner.inner(rounds);
      for (const _ of range(random.between(2, 4))) {
        const [to, from] = random.shuffled(nodes);
        const mode = random.pick(["out", "inout"] as const);
        const kept = mode === "inout" ? binary("*", variable(to), int(3)) : convert(UINT, round.term().value);
        const clauses: Clause[] = [
          { kind: "depend", mode: "in", name: from.name },
          { kind: "depend", mode, name: to.name },
        ];
        round.emit(directed("omp task", [store(variable(to), binary("+", kept, variable(from)))], ...clauses));
      }
      spawner.emit(...(rounds.length > 0 ? [nestAround(rounds, round.statements)] : round.statements));
      return [];
    },
  },
];

/** A `single` or `master` block. What its tasks wrote is sometimes read after a wait. */
export function spawningBlock(draft: Draft, outside: Scope): Statement {
  const { sketch } = outside;
  const { random } = sketch;
  const spawner = outside.inner();
  for (const _ of range(random.pick([1, 1, 2]))) {
    const group = spawner.inner();
    const produced = sketch.grow(SPAWNINGS, draft.host, group) ?? [];
    const wait = random.pick(["omp taskgroup", "omp taskwait", undefined] as const);
    if (wait === "omp taskgroup") spawner.emit(directed(wait, group.statements));
    else spawner.emit(...group.statements, ...(wait ? [directed(wait)] : []));
    draft.produced.push(...produced);
    if (!wait || produced.length === 0) continue;
    spawner.leaves.push(...produced);
    map(draft, spawner, random.pick(produced)(spawner));
  }
  return { kind: "block", body: spawner.statements, directive: draft.directive };
}
