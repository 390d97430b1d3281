import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { chunks } from "../../base/lists.js";
import { at } from "../files.js";
import { ACTIONS, type Action, isAction, type Test } from "../plan.js";
import { ACTION_TABLE, type Subtest } from "./actions.js";
import { type Address, writeAddress } from "./address.js";
import { groupOf, keyOf, type Variables } from "./conf.js";
import { VARIABLE_NAME } from "./words.js";

const SEARCH_PATHS = {
  add_include_path: ["C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"],
  add_library_path: ["LIBRARY_PATH", "LD_LIBRARY_PATH"],
};

/** The test that a `.conf` file with `plugin = TsarPlugin` describes. */
export function ptsTest(address: Address, variables: Variables): Test {
  const { path } = address;
  const name = path.slice(0, -basename(path).length) + textOf(variables, "name");
  return at(`${path}.conf`, () => {
    const action = actionOf(variables);
    const unset = requiredVariables(variables).find((required) => !variables.get(keyOf(required))?.length);
    const subtest = unset ? undefined : readSubtest(name, resolve(dirname(path)), variables);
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
  });
}

export function actionOf(variables: Variables): Action {
  const action = textOf(variables, "action") ?? "check";
  if (!isAction(action)) throw new UserError(`unknown action "${action}". Give one of ${ACTIONS.join(", ")}`);
  return action;
}

function textOf(variables: Variables, key: string): string | undefined {
  return variables.get(key)?.join(" ");
}

function requiredVariables(variables: Variables): readonly string[] {
  const names = variables.get("skip::not_set") ?? [];
  const wrong = names.find((name) => !VARIABLE_NAME.test(name));
  if (wrong !== undefined) throw new UserError(`not_set lists variables such as ::clang, not "${wrong}"`);
  return names;
}

function readSubtest(name: string, folder: string, variables: Variables): Subtest {
  const words = (key: string): readonly string[] => variables.get(key) ?? [];
  const run = textOf(variables, "run");
  const workDir = textOf(variables, "work_dir") ?? "res";
  const sampleDir = textOf(variables, "sample_dir") ?? "sample";
  if (run === undefined) throw new UserError('"run" is not set');
  if (workDir === "") throw new UserError('"work_dir" is empty');
  if (words("sample_map").length % 2 === 1) throw new UserError('"sample_map" takes pairs: a result, then its sample');

  const pairs = [...words("sample").map((file) => [file, file]), ...chunks(words("sample_map"), 2)];
  const samples = pairs.map(([result, sample]) => ({
    result: join(workDir, result),
    sample: sample.startsWith("/") ? sample : join(sampleDir, sample),
  }));
  const env = environment(variables);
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
