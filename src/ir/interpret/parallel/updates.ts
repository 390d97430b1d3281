import { address } from "../../build.js";
import type { Statement } from "../../nodes.js";
import { clausesOf } from "../../parallel/directives.js";
import { updateOf } from "../../parallel/updates.js";
import type { Scalar, ScalarType } from "../../types.js";
import { discard } from "../discard.js";
import { compileExpression } from "../expressions.js";
import type { Scope } from "../scope.js";
import type { Jump } from "../statements.js";
import type { Code, Pointer } from "../values.js";
import { type Access, monitorOf } from "./monitor.js";

/** Marks the accesses of a statement that a reduction, `atomic` or `critical` may reorder. Leaves any other alone. */
export function compileUpdate(node: Statement, scope: Scope, code: Code<Jump>): Code<Jump> {
  const monitor = monitorOf(scope);
  const directives = monitor.around.map(({ directive }) => directive);
  const update = directives.length > 0 ? updateOf(node) : undefined;
  if (!update) return code;
  const { operator, target, operand, location, name } = update;
  const [{ construct }] = directives;
  const isLocked = construct === "omp atomic" || construct === "omp critical";
  const isReduced = directives.some((one) => clausesOf(one, "reduction").some((clause) => clause.name === name));
  if (!isLocked && !isReduced) return code;

  const pair = location && `${name} ${location.target.name}`;
  const lock = clausesOf(directives[0], "lock")[0]?.label;
  const guard = isLocked ? [construct, lock, operator, pair].join() : undefined;
  const access: Access = { writes: true, update: { operator, pair }, guard };
  const type = target.type as ScalarType;
  const places = [target, ...(location ? [location.target] : [])].map(
    (place) => compileExpression(address(place), scope) as Code<Pointer>,
  );
  const [value, where] = [compileExpression(operand, scope), location && compileExpression(location.value, scope)];
  return (frame) => {
    // In another order the statement may evaluate what it skips in this one.
    const given = value(frame) as Scalar;
    where?.(frame);
    const addresses = places.map((place) => {
      const pointer = place(frame);
      return pointer.address < pointer.end ? pointer.address : discard("out of bounds");
    });
    const old = scope.state.memory.load(addresses[0], type);
    if (location && given === old) discard("an extreme at two locations");
    monitor.tallies.start(addresses[0], type, operator, old);
    monitor.tallies.add(addresses[0], type, given, operand.type as ScalarType);
    // An extreme that loses here may win there.
    for (const one of addresses) monitor.report(one, access);
    monitor.updating = { addresses, access };
    code(frame);
    monitor.updating = undefined;
    return undefined;
  };
}
