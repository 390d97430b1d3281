import { expect, test } from "vitest";
import { firstDifference } from "../../src/suite/llvm/fpcmp.js";

test.each([
  ["1.0", "1.00", {}, false],
  ["1.0", "1.00", { absolute: 0 }, true],
  ["x 1.05 y", "x 1.0 y", { absolute: 0.1 }, true],
  ["x 1.2 y", "x 1.0 y", { absolute: 0.1 }, false],
  ["1005", "1000", { relative: 0.01 }, true],
  ["1020", "1000", { relative: 0.01 }, false],
  ["1005 0.001", "1000 0", { relative: 0.01, absolute: 0.01 }, true],
  ["0.001", "0", { relative: 0.01 }, false],
  ["9.999", "10.001", { absolute: 0.01 }, true],
  ["1.5D+02", "150", { absolute: 0 }, true],
  ["  0.001", " -0.001", { absolute: 0.01 }, true],
  ["nan", "1.0", { absolute: 1e9 }, false],
  ["1 a", "1 b", { absolute: 1 }, false],
  ["1 2", "1", { absolute: 9 }, false],
  ["a  b\n", "a b", {}, false],
  ["a  b\n", "a b", { ignoreWhitespace: true }, true],
])("%j against %j with %j agrees: %s", (actual, expected, tolerance, agrees) => {
  expect(firstDifference(actual, expected, tolerance) === undefined).toBe(agrees);
});

test("a difference is told with its line", () => {
  expect(firstDifference("a\nsum 4\nz", "a\nsum 5\nz", {})).toBe('line 2: expected "sum 5", got "sum 4"');
});
