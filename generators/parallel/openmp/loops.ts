import { range } from "../../../src/base/lists.js";
import { binary, convert, int, variable } from "../../../src/ir/build.js";
import { branch, store } from "../../../src/ir/build-statement.js";
import type { Expression, Statement } from "../../../src/ir/nodes.js";
import type { Clause, Construct } from "../../../src/ir/parallel/directives.js";
import { INT, UINT } from "../../../src/ir/types.js";
import { type Header, nestAround, placed, plainHeader } from "../headers.js";
import { arrayWith, directed, elementAt, type Leaf, type Scope } from "../scope.js";
import { Draft, Host, OPENMP_5 } from "./construct.js";
import { EFFECTS, type Effect, type EffectProduction, map, nesting, visit } from "./effects.js";
import { integerHeader, pointerHeader, slantedHeaders } from "./spans.js";

/** Around the sizes of teams, chunks and vectors. */
const EXTENTS = [1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 23, 32, 33, 41, 67];
const MOST_ITERATIONS = 100;

/** A loop with a directive and some effects. `outside` is where it will stand. */
export function parallelLoop(draft: Draft, outside: Scope): Statement {
  const { sketch } = outside;
  const { random } = sketch;
  const { headers, leaves, isSlanted } = drawNest(outside);
  const body = bodyOf(headers, outside);
  body.leaves.push(...leaves);
  if (headers.length > 1) draft.add({ kind: "collapse", count: headers.length });
  const menu = LOOP_EFFECTS.filter(({ name }) => !isSlanted || name !== "ordered");
  const effects = range(random.pick([0, 1, 1, 1, 2, 2, 3])).map(() => sketch.grow(menu, draft) as Effect);
  if (effects.length === 0 || random.chance(0.4)) visit(body);
  for (const effect of effects) {
    if (!draft.isStraight && random.chance(0.05)) body.emit(branch(body.test(), [{ kind: "continue" }]));
    effect(body);
  }
  if (!isSlanted) schedule(draft);
  vectorise(draft);
  if (sketch.allows(OPENMP_5) && !draft.holdsConstructs && !draft.has("safelen"))
    draft.maybe(0.04, "order(concurrent)", () => ({}));
  draft.tune();
  const kept = headers.map((header) => outlive(draft, header, !isSlanted));
  return nestAround(kept, body.statements, draft.directive);
}

/** A position that takes arithmetic is mostly computed once, at the top of the body. */
function bodyOf(headers: readonly Header[], outside: Scope): Scope {
  const top = outside.inner();
  const coordinates = headers.map(({ position, extent }) => {
    const isNamed = position.kind !== "variable" && outside.sketch.random.chance(0.8);
    return { position: isNamed ? variable(top.local("k", INT, position)) : position, extent };
  });
  const body = outside.inner(coordinates);
  body.emit(...top.statements);
  return body;
}

function drawNest(outside: Scope): { headers: Header[]; leaves: Leaf[]; isSlanted?: boolean } {
  const { sketch } = outside;
  const { random } = sketch;
  const room = MOST_ITERATIONS / outside.count;
  const depth = room < 12 ? 1 : random.pick([1, 1, 1, 1, 2, 2, 3]);
  if (depth === 2 && room > 50 && sketch.allows(OPENMP_5) && random.chance(0.15))
    return { headers: slantedHeaders(sketch, random.between(2, 6)), leaves: [], isSlanted: true };
  const longest = Math.max(2, room ** (1 / depth));
  const extents = range(depth).map(() => random.pick(EXTENTS.filter((extent) => extent <= longest)));
  const total = extents.reduce((product, extent) => product * extent);
  const leaves: Leaf[] = [];
  const headers = extents.map((extent) => {
    if (!sketch.has("pointers") || !random.chance(0.08)) return integerHeader(sketch, extent, total);
    const [header, leaf] = pointerHeader(sketch, extent);
    leaves.push(leaf);
    return header;
  });
  return { headers, leaves };
}

/** Sometimes declares the index outside, and compares the value that it is left with. */
function outlive(draft: Draft, given: Header, mayLast: boolean): Header {
  const { host, construct } = draft;
  const header = placed(given, host.scope, 0.2);
  const { index, outlives } = header;
  const isLast = mayLast && index.type.kind === "int" && draft.takes("lastprivate") && construct !== "omp simd";
  if (!outlives || !isLast || host.scope.sketch.random.chance(0.4)) return header;
  if (construct.includes("simd") && !draft.has("collapse") && !host.scope.sketch.allows(OPENMP_5)) return header;
  draft.add({ kind: "lastprivate", name: index.name });
  host.observe(variable(index));
  return header;
}

function schedule(draft: Draft): void {
  const { sketch } = draft.host.scope;
  const { random } = sketch;
  draft.maybe(0.75, "schedule", () => {
    const policy = random.pick(["static", "static", "dynamic", "dynamic", "guided", "runtime", "auto"] as const);
    const isDynamic = policy === "dynamic" || policy === "guided";
    const modifiers: Clause<"schedule">["modifier"][] = [
      "monotonic",
      ...(isDynamic && !draft.has("ordered") ? (["nonmonotonic"] as const) : []),
      ...(draft.construct.includes("simd") ? (["simd"] as const) : []),
    ];
    const isChunked = (isDynamic || policy === "static") && random.chance(0.6);
    return {
      policy,
      ...(random.chance(0.2) && { modifier: random.pick(modifiers) }),
      ...(isChunked && { chunk: draft.amount([1, 1, 2, 3, 4, 7, 16, 100]) }),
    };
  });
  draft.maybe(0.6, random.pick(["grainsize", "num_tasks"]), () => ({ amount: draft.amount([1, 2, 3, 5, 16, 100]) }));
}

function vectorise(draft: Draft): void {
  const { random } = draft.host.scope.sketch;
  draft.maybe(0.2, "safelen", () => ({ count: random.pick([8, 16, 64]) }));
  draft.maybe(0.2, "simdlen", () => ({ count: random.pick([1, 2, 4, 8]) }));
}

/** A construct that stands in ordinary code, with the statements that it needs before and after. */
export function emitLoop(scope: Scope, construct: Construct): true {
  const draft = new Draft(construct, new Host(scope));
  draft.host.emit(parallelLoop(draft, scope));
  scope.leaves.push(...draft.produced);
  return true;
}

export const LOOP_EFFECTS: readonly EffectProduction[] = [
  ...EFFECTS,
  {
    name: "inner-loop",
    weight: 1,
    make: (draft) => (body) => {
      const header = placed(plainHeader(body.sketch, body.count > 30 ? 2 : 5), draft.host.scope, 0.5);
      if (header.outlives) draft.add({ kind: "private", name: header.index.name });
      const inner = body.inner([header]);
      map(draft, inner);
      body.emit(nestAround([header], inner.statements));
    },
  },
  {
    name: "inner-construct",
    weight: 1.2,
    make: nesting((draft) => (body) => {
      if (body.count > 33) return map(draft, body);
      const inner = body.inner();
      // A nested team is costly, and has one thread unless nesting is turned on.
      emitLoop(inner, body.count < 9 && body.sketch.random.chance(0.4) ? "omp parallel for" : "omp simd");
      return body.emit(...inner.statements);
    }),
  },
];

/** `a[i] = f(a[i - d])` for each distance, in the direction in which the headers move. */
function recurrence(body: Scope, headers: readonly Header[], distances: readonly (readonly number[])[]): void {
  const { sketch } = body;
  const margin = Math.max(...distances.flat().map(Math.abs));
  const extents = headers.map(({ extent }) => extent + 2 * margin);
  const draw = (): bigint => BigInt(sketch.random.below(100));
  const array = sketch.global("a", arrayWith(UINT, extents), { isOutput: true }, draw);
  const at = (distance: readonly number[]): Expression =>
    elementAt(
      array,
      headers.map(({ position, span }, axis) =>
        binary("+", position, int(margin - (span?.isUpward ? 1 : -1) * distance[axis])),
      ),
    );
  const mixed = distances.reduce(
    (total, distance) => binary("+", total, binary("*", at(distance), int(sketch.random.pick([3, 5, 7])))),
    convert(UINT, body.term().value),
  );
  body.emit(store(at(headers.map(() => 0)), mixed));
}

/** A dependence that vectors of at most `safelen` lanes respect. */
export function emitSafelen(scope: Scope): true {
  const { sketch } = scope;
  const { random } = sketch;
  const count = random.pick([2, 3, 4, 5, 8, 16]);
  const extent = random.between(count + 1, 70);
  const headers = [integerHeader(sketch, extent, extent)];
  const body = scope.inner(headers);
  recurrence(body, headers, [[count + random.pick([0, 0, 1])]]);
  return scope.emit(
    nestAround(headers, body.statements, { construct: "omp simd", clauses: [{ kind: "safelen", count }] }),
  );
}

/** A wavefront. libgomp's threads spin while they wait for each other, so it has few rows. */
export function doacrossLoop(draft: Draft, outside: Scope): Statement {
  const { sketch } = outside;
  const { random } = sketch;
  const extents = [random.between(2, 5), ...(random.chance(0.6) ? [random.between(2, 6)] : [])];
  const style = { isStepConstant: true, mayTestEquality: false };
  const draw = (extent: number): Header => {
    const header = integerHeader(sketch, extent, 30, style);
    return (header.span?.size ?? 0n) < 1000n ? header : draw(extent);
  };
  const headers = extents.map(draw);
  const choices =
    headers.length === 1
      ? [[1], [2]]
      : [
          [1, 0],
          [0, 1],
          [1, 1],
          [0, 2],
        ];
  const distances = random.shuffled(choices).slice(0, random.between(1, 2));
  const sinks = distances.map((distance): Clause => {
    const indices = headers.map(({ index, span }, axis) => ({
      name: index.name,
      offset: Number(span?.size) * (span?.isUpward ? -1 : 1) * distance[axis] || 0,
    }));
    return { kind: "sink", indices };
  });
  const body = outside.inner(headers);
  body.emit(directed("omp ordered depend", [], ...sinks));
  recurrence(body, headers, distances);
  body.emit(directed("omp ordered depend", [], { kind: "source" }));
  draft.add({ kind: "ordered", count: headers.length });
  schedule(draft);
  return nestAround(headers, body.statements, draft.directive);
}
