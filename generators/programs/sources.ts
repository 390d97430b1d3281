/** New variables, made at the moment when a production wants one. */
import { binary, convert, int, literal, variable } from "../../src/ir/build.js";
import type { Expression } from "../../src/ir/nodes.js";
import {
  INT,
  type IntType,
  isScalar,
  maximum,
  pointerTo,
  type ScalarType,
  type Type,
  UINT,
} from "../../src/ir/types.js";
import type { Binding, Range } from "./draft.js";
import type { Access, Scope } from "./scope.js";
import { constant, initialiser } from "./types.js";

const LONGEST_INITIALISER = 12;

/** A scalar from outside the function: mostly a parameter, sometimes a global or a constant in disguise. */
export function newScalar(scope: Scope, type: ScalarType, range?: Range): Binding {
  const { draft, random, swarm, frame } = scope;
  const name = draft.name(range ? "n" : "g");
  const qualifier = swarm.uses("qualifiers") && !range && random.chance(0.25) ? "volatile" : undefined;
  if (frame.isEntry && !random.chance(swarm.hidden)) {
    const initial = convert(type, range ? int(random.between(...range)) : constant(draft, type));
    if (random.chance(0.4)) return scope.chain[scope.chain.length - 1].local("k", type, initial, { range });
    return draft.global({ name, type, initial, range, qualifier, isStatic: random.chance(0.6) });
  }
  const binding =
    qualifier || random.chance(0.15)
      ? draft.global({ name, type, range, qualifier, isInput: true })
      : scope.parameter(range ? "n" : "x", type, { range });
  if (range) draft.ranges.set(binding.name, range);
  return binding;
}

/** A new object of any type but a pointer. In a helper, it may be the caller's, behind a pointer. */
export function newObject(scope: Scope, type: Type, access: Access): Binding {
  const { draft, random, swarm, frame } = scope;
  const prefix = type.kind === "array" ? "a" : isScalar(type) ? "g" : "s";
  if (!frame.isEntry && swarm.uses("pointers") && type.kind !== "vector" && random.chance(0.75)) {
    const [element, extent] = type.kind === "array" ? [type.element, type.length] : [type, 1];
    const qualified = swarm.allows("qualifiers");
    const toConst = qualified && access === "read" && element.kind !== "array" && random.chance(0.3);
    const qualifier = qualified && random.chance(0.3) ? "restrict" : undefined;
    return scope.parameter("p", pointerTo(element, toConst), { extent, qualifier });
  }
  const isShort = scalarsIn(type) <= LONGEST_INITIALISER;
  if (isShort && random.chance(0.18)) {
    const home = scope.loops.at(-1)?.outside ?? scope;
    const known = home.visible().filter((binding) => isScalar(binding.type) && binding.qualifier !== "volatile");
    const item = (scalar: ScalarType): Expression =>
      known.length > 0 && random.chance(0.4) ? home.use(random.pick(known), "read") : constant(draft, scalar);
    return home.local(prefix, type, initialiser(draft, type, item));
  }
  const name = draft.name(prefix);
  if (isShort && !random.chance(swarm.hidden * 0.95)) {
    const qualifier = access === "read" && swarm.allows("qualifiers") && random.chance(0.3) ? "const" : undefined;
    return draft.global({ name, type, qualifier, initial: initialiser(draft, type), isStatic: random.chance(0.5) });
  }
  return draft.global({ name, type, isInput: access === "read" || type.kind === "union" || random.chance(0.3) });
}

function scalarsIn(type: Type): number {
  return type.kind === "array" ? type.length * scalarsIn(type.element) : isScalar(type) ? 1 : 3;
}

/** A value within the range that the optimiser cannot see: a variable meant for that, or `any` value forced into it. */
export function within(scope: Scope, [low, high]: Range, any: () => Expression, type: IntType = INT): Expression {
  const { random } = scope;
  if (high <= low) return int(low);
  const fitting = scope.visible().filter(({ range }) => range && range[0] >= low && range[1] <= high);
  if (fitting.length > 0 && random.chance(0.6)) return variable(random.pick(fitting));
  if (random.chance(0.6)) {
    const roomy = maximum(type) >= high && (type.signed || low >= 0) ? type : INT;
    return variable(newScalar(scope, roomy, [low, high]));
  }
  const count = high - low + 1;
  const value = any();
  const offset =
    (count & (count - 1)) === 0 || random.chance(0.5)
      ? binary("&", value, int(2 ** Math.floor(Math.log2(count)) - 1))
      : binary("%", convert(UINT, value), literal(UINT, count));
  return low === 0 ? offset : binary("+", convert(INT, offset), int(low));
}
