import { basename, dirname, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { chunks } from "../../base/lists.js";
import { pathFrom } from "../files.js";
import { ACTIONS, type Action, isAction, type Test } from "../plan.js";
import { ACTION_TABLE, type Subtest } from "./actions.js";
import { type Address, writeAddress } from "./address.js";
import { type Conf, groupOf, keyOf, type Variables } from "./conf.js";
import { VARIABLE_NAME } from "./words.js";

const SEARCH_PATHS = {
  add_include_path: ["C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"],
  add_library_path: ["LIBRARY_PATH", "LD_LIBRARY_PATH"],
};

/** The test that a `.conf` file with `plugin = TsarPlugin` describes. */
export function ptsTest(address: Address, conf: Conf): Test {
  const { path } = address;
  const name = path.slice(0, -basename(path).length) + textOf(conf, "name");
  const action = actionOf(conf);
  const unset = requiredVariables(conf).find((required) => !conf.variables.get(keyOf(required))?.length);
  const subtest = unset ? undefined : readSubtest(name, resolve(dirname(path)), conf);
  return {
    kind: "test",
    format: "pts",
    action,
    name,
    address: writeAddress(address),
    async execute(context) {
      if (subtest) return ACTION_TABLE[action](subtest, context);
      context.print(`Variable ${unset} is not set.`);
      return { status: "skipped" };
    },
  };
}

export function actionOf(conf: Conf): Action {
  const action = textOf(conf, "action") ?? "check";
  if (!isAction(action)) refuse(conf, "action", `is "${action}". Give one of ${ACTIONS.join(", ")}`);
  return action;
}

export function textOf({ variables }: Conf, key: string): string | undefined {
  return variables.get(key)?.join(" ");
}

export function refuse(conf: Conf, key: string, problem: string): never {
  throw new UserError(`${conf.placeOf(key)}: "${key}" ${problem}`);
}

function requiredVariables(conf: Conf): readonly string[] {
  const names = conf.variables.get("skip::not_set") ?? [];
  const wrong = names.find((name) => !VARIABLE_NAME.test(name));
  if (wrong !== undefined) refuse(conf, "skip::not_set", `lists variables such as ::clang, not "${wrong}"`);
  return names;
}

function readSubtest(name: string, folder: string, conf: Conf): Subtest {
  const words = (key: string): readonly string[] => conf.variables.get(key) ?? [];
  const run = textOf(conf, "run");
  const workDir = textOf(conf, "work_dir") ?? "res";
  const sampleDir = textOf(conf, "sample_dir") ?? "sample";
  if (!run) refuse(conf, "run", run === undefined ? "is not set" : "is empty");
  if (workDir === "") refuse(conf, "work_dir", "is empty");
  if (words("sample_map").length % 2 === 1) refuse(conf, "sample_map", "takes pairs: a result, then its sample");

  const pairs = [...words("sample").map((file) => [file, file]), ...chunks(words("sample_map"), 2)];
  const samples = pairs.map(([result, sample]) => ({
    result: pathFrom(workDir, result),
    sample: pathFrom(sampleDir, sample),
  }));
  const env = environment(conf.variables);
  return { name, folder, run, workDir, samples, env, copy: words("copy"), clean: words("clean") };
}

function environment(variables: Variables): Record<string, string> {
  const env = Object.fromEntries(
    groupOf(variables, "env").map(([key, words]) => [key.slice("env::".length), words.join(" ")]),
  );
  for (const [key, names] of Object.entries(SEARCH_PATHS)) {
    const added = variables.get(key) ?? [];
    if (added.length === 0) continue;
    for (const name of names) env[name] = [env[name] ?? process.env[name], ...added].filter(Boolean).join(":");
  }
  return env;
}
