import { type Batch, type Metrics, type Outcome, ok } from "../src/core/transformer.js";

function added(a: Metrics, b: Metrics): Metrics {
  const total = { ...a };
  for (const name in b) total[name] = (total[name] ?? 0) + b[name];
  return total;
}

/** Runs a batch on the values of the outcomes that have one. The others stand. */
export async function continued<Middle, Output>(
  outcomes: readonly Outcome<Middle>[],
  batch: Batch<Middle, Output>,
): Promise<Outcome<Output>[]> {
  const values = outcomes.flatMap((outcome) => (outcome.kind === "ok" ? [outcome.value] : []));
  const later = values.length > 0 ? await batch(values) : [];
  let taken = 0;
  return outcomes.map((outcome) => {
    if (outcome.kind !== "ok") return outcome;
    const next = later[taken++];
    return next.kind === "ok" ? ok(next.value, added(outcome.metrics, next.metrics)) : next;
  });
}

/** One outcome for several. A discard comes before a fault, which may be that of an input outside the domain. */
export function gathered<Item>(parts: readonly Outcome<Item>[]): Outcome<Item[]> {
  const values: Item[] = [];
  let metrics: Metrics = {};
  for (const part of parts) {
    if (part.kind !== "ok") return parts.find((other) => other.kind === "discard") ?? part;
    values.push(part.value);
    metrics = added(metrics, part.metrics);
  }
  return ok(values, metrics);
}
