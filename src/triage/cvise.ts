/** Hands a file from elsewhere to C-Vise, with a script that guards against undefined behaviour and hangs. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { UserError } from "../base/errors.js";
import { plural } from "../base/text.js";
import { joinWords } from "../base/words.js";
import { flagsOf } from "../core/pipeline.js";
import { describeEnding, run } from "../process/run.js";
import { withScratch } from "../process/scratch.js";
import { which } from "../process/which.js";
import type { Finding } from "../store/finding.js";
import { fileNames } from "../toolchain/build.js";
import { installed } from "../toolchain/installed.js";
import { type Interest, stillShows } from "./interesting.js";
import { limitsFor, quickLimitsFor } from "./limits.js";
import { replay } from "./replay.js";
import { type Screener, screenerFor } from "./screen.js";
import type { Reducer } from "./triage.js";

const INTERESTING = fileURLToPath(new URL("./interesting-main.js", import.meta.url));
const MOST_SECONDS_BETWEEN_LOOKS = 30;
const WEEK = 7 * 24 * 3600;

/** C-Vise drifts towards what compilers merely put up with. A warning that the original does not draw is barred. */
const BARRED = [
  "implicit-int",
  "implicit-function-declaration",
  "int-conversion",
  "incompatible-pointer-types",
  "incompatible-library-redeclaration",
  "builtin-declaration-mismatch",
  "strict-prototypes",
  "deprecated-non-prototype",
  "format",
  "return-type",
  "main",
  "uninitialized",
  "array-bounds",
  "excess-initializers",
  "tentative-definition-array",
  "pointer-integer-compare",
  "pedantic",
];

export function cviseReducer(jobs: number, say: (line: string) => void): Reducer {
  if (!which("cvise")) throw new UserError("reducing a file from elsewhere needs C-Vise. On Debian: apt install cvise");
  return (finding, { signal, cure, onBetter }) =>
    withScratch(async (cwd) => {
      const { original } = finding;
      const screener = await screenerFor(original.pipeline);
      const interest = interestOf(finding, screener, cure);
      if (!(await stillShows(interest, original.files, signal))) {
        throw new UserError(
          `this file cannot be reduced safely: ${finding.suspect ?? "it does not pass the screen for undefined behaviour"}.`,
        );
      }
      const names = fileNames(original.files.length);
      for (const [at, name] of names.entries()) writeFileSync(join(cwd, name), original.files[at]);
      writeFileSync(join(cwd, "interest.json"), JSON.stringify(interest));
      const script = [
        "#!/bin/sh",
        ...(screener ? await syntaxGuard(screener, names, cwd) : []),
        `exec ${joinWords([process.execPath, INTERESTING, join(cwd, "interest.json"), ...names])}`,
      ];
      writeFileSync(join(cwd, "interesting.sh"), `${script.join("\n")}\n`, { mode: 0o755 });

      let best = original;
      // C-Vise keeps its best result in place. It may be half written, so it is tested again, and without hurry.
      const collect = async (): Promise<void> => {
        const texts = names.map((name) => readFileSync(join(cwd, name), "utf8"));
        if (sizeOf(texts) >= sizeOf(best.files)) return;
        const better =
          (await stillShows(interest, await Promise.all(texts.map(tidied)))) ?? (await stillShows(interest, texts));
        if (!better || !(await replay(better, limitsFor(better)))) return;
        best = better;
        onBetter(best);
        say(`${plural(sizeOf(best.files), "character")} left.`);
      };
      say(`C-Vise starts from ${plural(sizeOf(original.files), "character")}. Ctrl-C keeps the best result so far.`);
      const reducing = run(["cvise", "--tidy", "--skip-key-off", "--n", String(jobs), "./interesting.sh", ...names], {
        cwd,
        env: { TMPDIR: cwd },
        signal,
        limits: {
          cpuSeconds: jobs * WEEK,
          wallSeconds: WEEK,
          memoryBytes: (jobs + 1) * 2 ** 32,
          processes: 256 * jobs,
        },
      });
      const ended = reducing.then(
        () => true,
        () => true,
      );
      for (let isOver = false, looks = 0; !isOver; await collect()) {
        const pause = Math.min(MOST_SECONDS_BETWEEN_LOOKS, 2 ** looks++);
        isOver = await Promise.race([ended, sleep(1000 * pause, false, { ref: false })]);
      }
      const { ok, ending, stderr } = await reducing;
      if (ok) return best;
      throw new UserError(`C-Vise failed (${describeEnding(ending)}): ${stderr.toString().trim().split("\n").at(-1)}`);
    });
}

function sizeOf(files: readonly string[]): number {
  return files.join("").replace(/\s/g, "").length;
}

/** C-Vise breaks lines anywhere as it works, and lays its result out only at the very end. */
async function tidied(text: string): Promise<string> {
  const [formatter] = installed({ family: "clang-format" });
  const formatted = formatter ? await run([formatter, "--style=LLVM"], { input: text }) : undefined;
  return formatted?.ok ? formatted.stdout.toString() : text;
}

function interestOf(
  { kind, signature, original, warning }: Finding,
  screener?: Screener,
  cure?: readonly string[],
): Interest {
  const interest = { kind, signature, pipeline: original.pipeline, limits: quickLimitsFor(original), cure };
  if (kind === "crash" || kind === "compile-timeout") return interest;
  if (!screener) {
    throw new UserError(
      "reduction drifts into undefined behaviour unless another compiler's sanitizers guard it. On Debian: apt install clang",
    );
  }
  return { ...interest, oracle: { screener, mayAlias: warning !== undefined } };
}

/** Most candidates are not even valid C, and this line turns those away in milliseconds. */
async function syntaxGuard({ plain }: Screener, names: readonly string[], cwd: string): Promise<string[]> {
  const command = (flags: readonly string[]): string[] => [
    ...plain.cc,
    ...flagsOf(plain),
    "-fsyntax-only",
    ...flags,
    ...names,
  ];
  const accepts = async (flags: readonly string[]): Promise<boolean> => (await run(command(flags), { cwd })).ok;
  if (!(await accepts([]))) return [];
  const barred: string[] = [];
  for (const flag of BARRED.map((name) => `-Werror=${name}`)) if (await accepts([flag])) barred.push(flag);
  return [`${joinWords(command(barred))} 2>/dev/null || exit 1`];
}
