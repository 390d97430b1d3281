import { expect, test } from "vitest";
import { pairFor } from "../../bench/support/pairs.js";
import { accountFor, judge } from "../../bench/support/verdicts.js";
import { range } from "../../src/base/lists.js";
import { testWith } from "../support.js";

const ofBodies = (parameters, a, b, seconds) =>
  accountFor(`int a(${parameters}) { ${a} }\nint b(${parameters}) { ${b} }`, ["a", "b"], seconds);

test("predicates that are the same or opposite in another spelling count as one", async () => {
  const account = await ofBodies("int x", "return x < 5 ? 1 : 2;", "if (4 < x) return 2; return !(x >= 5) ? 1 : 3;");
  expect([account.verdict, account.predicates]).toEqual(["equivalent", { a: "x < 5" }]);
});

test("a path whose conditions contradict each other is dropped", async () => {
  const { covers, dontCares } = await ofBodies("int x", "if (x > 9) if (x < 3) return 7; return 0;", "return 0;");
  expect(covers.A.cubes.map(({ cube }) => cube)).toEqual(["10", "0x"]);
  expect(dontCares).toEqual(["11"]);
});

test("different formulas agree where they have the same values", async () => {
  const { verdict, overlaps } = await ofBodies("short x", "return x < 0 ? -x : x;", "return x <= 0 ? -x : x;");
  expect([verdict, overlaps.map(({ fate }) => fate)]).toEqual(["equivalent", ["same values", "no input"]]);
});

test("tests come in pairs on the two sides of a boundary", async () => {
  const { tests } = await ofBodies("int x", "return x > 1000 ? 1 : 2;", "return 0;");
  expect(tests.A.map(({ input, pairedOn }) => [input.x, pairedOn])).toEqual([
    ["1001", "a"],
    ["1000", "a"],
  ]);
});

test("a difference at one 64-bit value behind three conditions is found", async () => {
  const hidden = "if (p > 70) if (q == p + 1) if ((x ^ x >> 29) * 5 == 0xfedcba9876543210) return 1; return 0;";
  const { counterexample } = await ofBodies("unsigned long long x, int p, int q", hidden, "return 0;");
  const x = BigInt(counterexample.x);
  expect(BigInt.asUintN(64, (x ^ (x >> 29n)) * 5n)).toBe(0xfedcba9876543210n);
});

test("results of different types are compared as numbers", async () => {
  const { results } = await accountFor("int a(int x) { return x; } unsigned b(int x) { return x; }");
  expect(BigInt(results.B) - BigInt(results.A)).toBe(2n ** 32n);
});

test.each([
  ["signed overflow", "return x + 1 > x;", "2147483647"],
  ["division by zero", "return 1 + 0 * (7 / (x ^ 77));", "77"],
  ["shift count out of range", "return 1u << (x == 9) * 32;", "9"],
  ["out of bounds", "int t[2] = {1, 1}; return t[(x == 4) * 2];", "4"],
  ["uninitialised read", "int r; if (x != 12) r = 1; return r;", "12"],
  ["no return value", "if (x != -3) return 1;", "-3"],
])("an input with undefined behaviour is reported apart: %s", async (reason, body, x) => {
  const { verdict, undefinedBehaviour } = await ofBodies("int x", body, "return 1;");
  expect([verdict, undefinedBehaviour.found]).toEqual([
    "equivalent",
    [{ side: "A", reason, input: { x }, alone: true }],
  ]);
});

test.each([
  ["no input was found on which both are defined", "int r; return r;"],
  ["A has a path of more than 100000 statements", "while (x == 5); return 1;"],
])("the verdict is unknown, never equivalent, where %s", async (reason, body) => {
  expect(await ofBodies("int x", body, "return 1;")).toMatchObject({ verdict: "unknown", reason });
});

test("the verdict is unknown where the solver gives up", async () => {
  const factors = "return x > 1 && y > 1 && 1ULL * x * y == 18446744073709551557ULL - 8589934592ULL * 1000;";
  expect((await ofBodies("unsigned x, unsigned y", factors, "return 0;", 0.3)).verdict).toBe("unknown");
});

test("twenty independent conditions are folded into formulas", async () => {
  const parameters = range(20)
    .map((at) => `int p${at}`)
    .join();
  const steps = range(20).map((at) => `if (p${at} > ${at}) r += ${at + 1}; else r -= 2;`);
  const [a, b] = [steps, steps.toReversed()].map((order) => `int r = 0; ${order.join("")} return r;`);
  expect(await ofBodies(parameters, a, b)).toMatchObject({ verdict: "equivalent", covers: { A: { folded: true } } });
  expect((await ofBodies(parameters, a, b.replace("p7 >", "p7 >="))).counterexample.p7).toBe("7");
});

test("a table that is looked up several times is a formula, in which one wrong element is found", async () => {
  const counts = range(16).map((nibble) => nibble.toString(2).replaceAll("0", "").length);
  const lookUp = (table) =>
    `static const char t[] = {${table}}; return t[x & 15] + t[x >> 4 & 15] + t[x >> 8 & 15] + t[x >> 12];`;
  const verdictWith = async (table) =>
    (await ofBodies("unsigned short x", lookUp(table), "return __builtin_popcount(x);")).verdict;
  expect([await verdictWith(counts), await verdictWith(counts.with(11, 2))]).toEqual(["equivalent", "different"]);
});

testWith("clang-19")("verdicts on generated pairs agree with exhaustive execution", async () => {
  const judged = await judge(
    range(12).map((offset) => pairFor(1005 + offset)),
    "clang-19",
  );
  expect(judged.flatMap(({ mistakes }) => mistakes)).toEqual([]);
  expect(new Set(judged.map(({ account }) => account.verdict))).toEqual(new Set(["equivalent", "different"]));
});
