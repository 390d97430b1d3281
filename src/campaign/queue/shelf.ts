/** A forest is large, and the same for thousands of units. So it goes to the server once, and orders only name it. */
import type { Redis } from "ioredis";
import { filterSchema } from "../../../models/file.js";
import type { Filter } from "../../../models/model.js";
import { digest } from "../../store/finding.js";
import type { Unit } from "../unit.js";
import { KEYS } from "./board.js";
import { type Order, parsed, validated } from "./messages.js";

/** What no pending unit needs any more leaves the server after this long. */
const KEPT_SECONDS = 120;

const keyOf = (name: string): string => `${KEYS.forests}:${name}`;

/** The coordinator's side. */
export class Shelf {
  private readonly names = new WeakMap<object, string>();
  private readonly sending = new Map<string, Promise<unknown>>();

  constructor(private readonly redis: Redis) {}

  async orderFor(unit: Unit): Promise<object> {
    if (!unit.guidance?.filter) return unit;
    const forests = forestsOf(unit);
    await this.keep([unit]);
    const filter = Object.fromEntries(forests.map(([role, forest]) => [role, this.nameOf(forest)]));
    return { ...unit, guidance: { ...unit.guidance, filter } };
  }

  /** Sees to it that the server has the forests of these units, even after a restart. */
  async keep(units: readonly Unit[]): Promise<void> {
    for (const forest of new Set(units.flatMap(forestsOf).map(([, forest]) => forest))) {
      const key = keyOf(this.nameOf(forest));
      if (!(await this.redis.expire(key, KEPT_SECONDS))) await this.put(key, forest);
    }
  }

  /** A thousand orders may miss the same forest at the same moment. */
  private put(key: string, forest: object): Promise<unknown> {
    const sent =
      this.sending.get(key) ??
      this.redis.set(key, JSON.stringify(forest), "EX", KEPT_SECONDS).finally(() => this.sending.delete(key));
    this.sending.set(key, sent);
    return sent;
  }

  private nameOf(forest: object): string {
    const name = this.names.get(forest) ?? digest(16, forest);
    this.names.set(forest, name);
    return name;
  }
}

function forestsOf({ guidance }: Unit): [role: string, forest: object][] {
  return Object.entries(guidance?.filter ?? {}).filter(([, forest]) => forest);
}

/** A worker's side: gives the unit that an order stands for. It remembers the latest filter. */
export function unitReader(redis: Redis): (order: Order) => Promise<Unit> {
  let latest: { readonly key: string; readonly filter: Promise<Filter> } | undefined;
  const fetch = async (names: Readonly<Record<string, string>>): Promise<Filter> => {
    const forests: Record<string, unknown> = {};
    for (const [role, name] of Object.entries(names)) forests[role] = parsed(await redis.get(keyOf(name))) ?? null;
    return validated(filterSchema, forests);
  };
  return async ({ guidance, ...unit }) => {
    if (!guidance?.filter) return { ...unit, guidance: guidance && { ...guidance, filter: undefined } };
    const key = JSON.stringify(guidance.filter);
    if (latest?.key !== key) latest = { key, filter: fetch(guidance.filter) };
    try {
      return { ...unit, guidance: { ...guidance, filter: await latest.filter } };
    } catch (error) {
      latest = undefined;
      throw error;
    }
  };
}
