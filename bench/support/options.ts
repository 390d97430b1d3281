import { parseArgs } from "node:util";

/** Reads `--name value` for each of these settings. A value has the type of its default. */
export function settings<Defaults extends Record<string, string | number>>(defaults: Defaults): Defaults {
  const options = Object.fromEntries(Object.keys(defaults).map((name) => [name, { type: "string" as const }]));
  const given = Object.entries(parseArgs({ options }).values);
  return {
    ...defaults,
    ...Object.fromEntries(
      given.map(([name, text]) => [name, typeof defaults[name] === "number" ? Number(text) : text]),
    ),
  };
}

export function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}
