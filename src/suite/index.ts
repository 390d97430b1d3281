import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { UserError } from "../base/errors.js";
import { splitWords } from "../base/words.js";
import { anchored, which } from "../process/which.js";
import { at } from "./files.js";
import { planner } from "./load.js";
import { loadMetrics } from "./metrics/index.js";
import { type Result, type Tools, testsOf } from "./plan.js";
import { parseSetting } from "./pts/address.js";
import { assertReplaceable, canFail, recordFailures } from "./pts/failures.js";
import { runPlan } from "./runner.js";
import { actionNamed, findTargets } from "./targets.js";

/** The options of `fuzz suite`, as its flags give them. */
export interface SuiteOptions {
  readonly cc?: string;
  readonly cxx?: string;
  readonly cflags?: string;
  readonly runUnder?: string;
  /** Each is `NAME=VALUE`. */
  readonly set?: readonly string[];
  readonly jobs?: number;
  /** Seconds for each command. */
  readonly timeout?: number;
  readonly metricModule?: readonly string[];
  /** The set that takes the failed PTS sub-tests. None is written without it. */
  readonly failed?: string;
  readonly signal?: AbortSignal;
  readonly onResult?: (result: Result) => void;
}

export interface SuiteRun {
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
  readonly seconds: number;
  readonly results: readonly Result[];
}

const DEFAULT_TIMEOUT_SECONDS = 600;

/** Runs the sets, sub-tests, folders, files and actions that `words` name, as `fuzz suite WORDS` does. */
export async function runSuite(words: readonly string[], options: SuiteOptions = {}): Promise<SuiteRun> {
  const started = performance.now();
  const { failed, signal, onResult, jobs = availableParallelism() } = options;
  const timeoutSeconds = options.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const plan = planner(toolsOf(options));
  const metrics = await loadMetrics(options.metricModule ?? []);
  const isFailedSet = (word: string): boolean => failed !== undefined && resolve(word) === resolve(failed);

  let results: Result[] = [];
  for (const [index, stage] of stages(words, isFailedSet).entries()) {
    // No set of failures, after an earlier stage, means that nothing failed.
    const { targets, sets } = findTargets(
      stage.filter((word) => index === 0 || !isFailedSet(word) || existsSync(word)),
    );
    const loaded = await plan(targets);
    const tests = testsOf(loaded);
    if (tests.length === 0 && targets.every(({ kind }) => kind === "action") && sets.size === 0 && index === 0) {
      throw new UserError("name a set, a sub-test, a folder or a .test file to run");
    }
    const records = failed !== undefined && tests.some(canFail);
    if (records) assertReplaceable(failed);
    results = results.concat(await runPlan(loaded, { jobs, timeoutSeconds, metrics, signal, onResult }));
    if (records && !signal?.aborted) {
      const addresses = results
        .filter((result) => canFail(result) && result.status === "failed")
        .map(({ address }) => address);
      recordFailures(failed, addresses, sets);
    }
  }
  const count = (status: Result["status"]): number => results.filter((result) => result.status === status).length;
  const seconds = (performance.now() - started) / 1000;
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped"), seconds, results };
}

/** In `do ./pass do show ./f`, the set of failures can be read only once the tests before it have run. */
function stages(words: readonly string[], isFailedSet: (word: string) => boolean): string[][] {
  const split: string[][] = [[]];
  for (const [index, word] of words.entries()) {
    const followsTests = split[split.length - 1].some((earlier) => !actionNamed(earlier));
    if (isFailedSet(word) && followsTests && actionNamed(words[index - 1])) split.push([]);
    split[split.length - 1].push(word);
  }
  return split;
}

function toolsOf({ cc, cxx, cflags = "", runUnder, set = [] }: SuiteOptions): Tools {
  const command = (flag: string, line: string | undefined): string[] | undefined => {
    const words = splitWords(line ?? "");
    if (words.length === 0) return undefined;
    if (!which(words[0])) throw new UserError(`cannot find ${words[0]}, which ${flag} names`);
    return anchored(words);
  };
  return {
    cc: command("--cc", cc),
    cxx: command("--cxx", cxx),
    cflags: splitWords(cflags),
    runUnder: command("--run-under", runUnder) ?? [],
    settings: new Map(set.map((setting) => at(`--set ${setting}`, () => parseSetting(setting)))),
  };
}
