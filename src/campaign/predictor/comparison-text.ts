import { stringify } from "csv-stringify/sync";
import { table } from "../../base/text.js";
import type { Table } from "../../store/comparison.js";

export function comparisonText(tables: readonly Table[]): string {
  const cell = (value: string | number): string => (value === "" ? "-" : value.toLocaleString("en-US"));
  return tables
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, header, rows }) => `${title}:\n${table([header, ...rows.map((row) => row.map(cell))])}`)
    .join("\n\n");
}

/** One line for each cell, so that all the tables fit one file. */
export function comparisonCsv(tables: readonly Table[]): string {
  const cells = tables.flatMap(({ name, header, rows }) =>
    rows.flatMap(([row, ...values]) => values.map((value, at) => [name, row, header[at + 1], value])),
  );
  return stringify([["table", "row", "column", "value"], ...cells], { escape_formulas: true });
}
