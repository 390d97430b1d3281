import { range } from "../../base/lists.js";
import { table } from "../../base/text.js";
import { type Cube, cubeText } from "../cube.js";

/** Rows and columns are in Gray code, so that neighbouring cells differ in one variable. */
export function karnaughMap(names: readonly string[], cell: (vertex: Cube) => string): string {
  const down = names.length >> 1;
  const [rows, columns] = [down, names.length - down].map((variables) =>
    range(2 ** variables).map((at): Cube => {
      const digits = (at ^ (at >> 1)).toString(2).padStart(variables, "0");
      return { fixed: (1n << BigInt(variables)) - 1n, ones: BigInt(`0b${[...digits].reverse().join("")}`) };
    }),
  );
  const joined = (row: Cube, column: Cube): Cube => ({
    fixed: row.fixed | (column.fixed << BigInt(down)),
    ones: row.ones | (column.ones << BigInt(down)),
  });
  const corner = [names.slice(0, down), names.slice(down)]
    .map((part) => part.join(""))
    .filter(Boolean)
    .join(" \\ ");
  return table([
    [corner, ...columns.map((column) => cubeText(column, names.length - down))],
    ...rows.map((row) => [cubeText(row, down), ...columns.map((column) => cell(joined(row, column)))]),
  ]);
}
