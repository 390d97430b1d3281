/** `cc.js FAULT,FAULT,… ARGUMENT…` compiles as Clang does, with those faults. Its caller's limits bind its children. */
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLANG, COMPILE_IR, EMIT_IR, faultNamed, plant } from "./faults.js";

const [names, ...args] = process.argv.slice(2);
const faults = names.split(",").filter(Boolean).map(faultNamed);

function clang(...words: string[]): void {
  const { status } = spawnSync(CLANG, words, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const isLevel = (word: string): boolean => word.startsWith("-O");
const isForLinker = (word: string, at: number): boolean =>
  word === "-o" || word === "-c" || args[at - 1] === "-o" || /\.[co]$/.test(word);
const flags = args.filter((word, at) => !isLevel(word) && !isForLinker(word, at));

const rewritten = args.map((word, at) => {
  if (!word.endsWith(".c")) return word;
  const path = join(tmpdir(), `planted-${process.pid}-${at}.ll`);
  process.on("exit", () => rmSync(path, { force: true }));
  clang(...EMIT_IR, ...flags, word, "-o", path);
  writeFileSync(path, plant(faults, readFileSync(path, "utf8")));
  return path;
});
clang(...rewritten.filter((word) => !isLevel(word)), ...COMPILE_IR);
