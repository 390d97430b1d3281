import { expect, test } from "vitest";
import { Impatience } from "../../src/triage/limits.js";

test.each([
  ["no build has ended", [], 1],
  ["builds are very quick", [0.01], 0.2],
  ["the slowest build counts", [0.05, 0.01], 0.4],
  ["builds are slow", [0.5], 1],
])("the wait for an endless build, where %s", (_, builds, compileSeconds) => {
  const impatience = new Impatience();
  for (const seconds of builds) impatience.ended(seconds);
  expect(impatience.tighten({ compileSeconds: 1, runSeconds: 3 })).toEqual({ compileSeconds, runSeconds: 3 });
});

test("once a build that seemed endless has ended, others get twice its time, but only once", () => {
  const impatience = new Impatience();
  const limits = { compileSeconds: 1, runSeconds: 1 };
  expect(impatience.relent()).toBe(false);
  impatience.ended(1.5);
  expect(impatience.tighten(limits).compileSeconds).toBe(1);
  expect([impatience.relent(), impatience.relent()]).toEqual([true, false]);
  expect(impatience.tighten(limits).compileSeconds).toBe(3);
});
