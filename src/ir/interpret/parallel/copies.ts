/**
 * The data-sharing clauses. The sequential run has one object where the threads have many, so it is discarded where a
 * value passes from one strand to another, and the object is left unset where its last value is not defined.
 */
import type { Variable } from "../../nodes.js";
import { clausesOf, copiedBy, type Directive } from "../../parallel/directives.js";
import { elementOf } from "../../parallel/distribution.js";
import type { ScalarType } from "../../types.js";
import { discard } from "../discard.js";
import type { Scope } from "../scope.js";
import type { Code, Frame } from "../values.js";
import { type Access, type Monitor, monitorOf, type Observer, READ, WRITE } from "./monitor.js";
import { addressesOf, variableNamed } from "./places.js";

/** What the clauses say of one variable. */
interface Sharing {
  readonly first?: boolean;
  readonly last?: "iteration" | "assignment";
  /** An index or a linear variable: the construct itself gives each strand its value. */
  readonly isStepped?: boolean;
  readonly reduction?: NonNullable<Access["update"]>;
}

/** One scalar of such a variable. */
interface Copy extends Sharing {
  writer?: number;
  /** The strand that has read the value from before the construct; `SEVERAL` if more than one has. */
  inheritor?: number;
}

const SEVERAL = -1;

export class Copies implements Observer {
  private strand = 0;

  constructor(
    private readonly monitor: Monitor,
    private readonly copies: ReadonlyMap<number, Copy | undefined>,
    private readonly unset: (address: number) => void,
  ) {}

  nextStrand(): void {
    this.strand++;
  }

  note(address: number, access: Access): Access | undefined {
    if (!this.copies.has(address)) return access;
    const copy = this.copies.get(address) ?? discard("outside the section that is reduced");
    const { strand } = this;
    if (copy.reduction) {
      const { operator, pair } = copy.reduction;
      if (access.update?.operator !== operator || access.update.pair !== pair) discard("a partial result is used");
      return { writes: true, update: access.update, isExcused: true };
    }
    if (!copy.isStepped && copy.writer !== strand && (!access.writes || access.update)) {
      if (!copy.first || copy.writer !== undefined) discard("a private copy is read before it is written");
      copy.inheritor = (copy.inheritor ?? strand) === strand ? strand : SEVERAL;
    }
    if (access.writes) {
      if ((copy.inheritor ?? strand) !== strand) discard("a private copy is changed under another strand");
      copy.writer = strand;
    }
    return undefined;
  }

  /** Leaves the originals as the end of the construct does. An index has a last value only if `isComplete`. */
  finish(isComplete = true): void {
    for (const [address, copy] of this.copies) {
      if (!copy) continue;
      const { reduction, last, writer, isStepped } = copy;
      if (reduction) {
        this.monitor.report(address, { writes: true, update: reduction });
        continue;
      }
      if (last) this.monitor.report(address, WRITE);
      const isKept = isStepped ? isComplete : writer === this.strand || (last === "assignment" && writer !== undefined);
      if (last ? !isKept : writer !== undefined) this.unset(address);
    }
  }
}

/** `implicit` has the variables that are private with no clause. The code is for the start of the construct. */
export function compileCopies(
  directive: Directive,
  scope: Scope,
  implicit: { readonly indices?: readonly string[]; readonly captured?: readonly string[] } = {},
): Code<Copies> {
  const monitor = monitorOf(scope);
  const { memory } = scope.state;
  const { indices = [], captured = [] } = implicit;
  const named = new Set([...copiedBy(directive), ...indices, ...captured]);
  const variables = [...named].flatMap((name) => variableNamed(scope, name) ?? []);
  const parts = variables.map((variable) => ({
    variable,
    sharing: sharingOf(variable, directive, indices, captured),
    reduced: clausesOf(directive, "reduction").find(({ name }) => name === variable.name),
    addresses: addressesOf(scope, [variable.name]),
  }));
  return (frame: Frame) => {
    const copies = new Map<number, Copy | undefined>();
    for (const { variable, sharing, reduced, addresses } of parts) {
      const type = elementOf(variable.type) as ScalarType;
      const [from, length] = reduced?.section ?? [0, Infinity];
      for (const [at, address] of addresses(frame).entries()) {
        const isCopied = at >= from && at < from + length;
        copies.set(address, isCopied ? { ...sharing } : undefined);
        if (sharing.first) monitor.report(address, READ);
        if (isCopied && reduced) monitor.tallies.start(address, type, reduced.operator, memory.load(address, type));
      }
    }
    return new Copies(monitor, copies, (address) => memory.unset(address, 1));
  };
}

function sharingOf(
  { name }: Variable,
  directive: Directive,
  indices: readonly string[],
  captured: readonly string[],
): Sharing {
  const reduced = clausesOf(directive, "reduction").find((one) => one.name === name || one.location?.name === name);
  if (reduced) {
    const { operator, location } = reduced;
    return { reduction: { operator, pair: location && `${reduced.name} ${location.name}` } };
  }
  const kinds = directive.clauses.flatMap((clause) => ("name" in clause && clause.name === name ? clause.kind : []));
  const isLinear = kinds.includes("linear");
  const isLast = isLinear || kinds.includes("lastprivate");
  return {
    first: isLinear || kinds.includes("firstprivate") || (captured.includes(name) && !kinds.includes("private")),
    last: isLast ? "iteration" : kinds.includes("conditional") ? "assignment" : undefined,
    isStepped: isLinear || indices.includes(name),
  };
}
