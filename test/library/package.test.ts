import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import * as api from "../../src/index.js";
import { run } from "../../src/process/run.js";
import { folderWith, fuzz, testWith } from "../support.js";

const MANUAL = readFileSync("docs/library.md", "utf8");

const examples = [
  `import { ${Object.keys(api).join(", ")} } from "sparfuzz";`,
  ...[...MANUAL.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code.replace(/^import .*?;/s, "")),
].join("\n");

/** A user's project, with the built package installed. */
function projectWith(files) {
  const folder = folderWith({ "package.json": '{ "type": "module" }', ...files });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/sparfuzz"));
  symlinkSync(resolve("node_modules/fast-check"), join(folder, "node_modules/fast-check"));
  return folder;
}

test("the declarations infer types, reject mismatched cases, and accept the manual's examples", async () => {
  const compilerOptions = { strict: true, noEmit: true, module: "NodeNext", target: "ES2022", types: [] };
  const cwd = projectWith({ "examples.ts": examples, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  cpSync("test/library/fixtures/types.ts", join(cwd, "types.ts"));
  const { ok, stdout } = await run([resolve("node_modules/.bin/tsc")], { cwd });
  expect([stdout.toString(), ok]).toEqual(["", true]);
});

testWith("gcc", "gcov")("the manual's examples pass", async () => {
  const cwd = folderWith({ "examples.ts": examples });
  const { json } = await fuzz(["test", "examples.ts", "--cc", "gcc", "--seed", "1", "--json"], { cwd });
  expect(json.results.filter(({ status }) => status !== "passed")).toEqual([]);
  expect(json.passed).toBe(examples.match(/testCase\(/g).length);
});

test("the manual names every export", () => {
  const lists = readFileSync("src/index.ts", "utf8").matchAll(/\{(.*?)\}/gs);
  const names = [...lists].flatMap(([, list]) => list.match(/\b(?!type\b)\w+/g));
  expect(names).toEqual(expect.arrayContaining(Object.keys(api)));
  expect(names.filter((name) => !new RegExp(`\`[^\`]*\\b${name}\\b[^\`]*\``).test(MANUAL))).toEqual([]);
});

test("a case runs within node:test", async () => {
  const cwd = projectWith({
    "case.test.js": `import { test } from "node:test";
      import * as s from "sparfuzz";
      const negated = s.fn([s.int8], (x) => x.neg());
      const trans = [s.evalTransformer(negated), s.refTransformer(([x]) => -x)];
      test("negation", () => s.assertCase(s.testCase({ name: "neg", trans, prop: s.strictEquality }), { seed: 1 }));`,
  });
  const { ok, stdout } = await run([process.execPath, "case.test.js"], { cwd });
  expect([ok, stdout.toString()]).toEqual([false, expect.stringMatching(/input +\[ -128 \]/)]);
});
