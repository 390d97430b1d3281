import { basename, dirname } from "node:path";
import { readDescription } from "./files.js";
import { llvmLoader } from "./llvm/load.js";
import type { Action, Plan, Tools } from "./plan.js";
import type { Address } from "./pts/address.js";
import { groupOf, parseConf, type Variables } from "./pts/conf.js";
import { outsideVariables } from "./pts/repository.js";
import { actionOf, ptsTest, refuse, textOf } from "./pts/subtest.js";
import type { Target } from "./targets.js";

/** Makes plans of targets. An action or a TsarEnv holds until the next one, from one plan to the next as well. */
export function planner(tools: Tools): (targets: readonly Target[]) => Promise<Plan> {
  const loadLlvm = llvmLoader(tools);
  let action: Action | undefined;
  let inherited: Variables = new Map();

  const loadConf = ({ path, args: own }: Address): Plan[] => {
    const file = `${path}.conf`;
    const source = readDescription(file);
    const outside: Variables = new Map([...outsideVariables(dirname(path), tools), ["name", [basename(path)]]]);
    const args = new Map([...inherited, ...own]);
    const chosen: Variables = new Map(action && [["action", [action]]]);
    const conf = parseConf(source, file, new Map([...outside, ...args, ...chosen]));
    const plugin = textOf(conf, "plugin");
    switch (plugin) {
      case "TsarPlugin":
        return [ptsTest({ path, args }, conf)];
      case "TsarCommand":
        action = actionOf(conf);
        return [];
      case "TsarEnv": {
        const alone = parseConf(source, file, new Map([...outside, ...own])).variables;
        const grid = [...alone].filter(([key]) => key === "grid");
        inherited = new Map([...groupOf(alone, "env"), ...grid, ...own]);
        return [];
      }
      default:
        return refuse(
          conf,
          "plugin",
          `is ${plugin ? `"${plugin}"` : "not set"}. Give TsarPlugin, TsarEnv or TsarCommand`,
        );
    }
  };

  const load = async (target: Target): Promise<Plan[]> => {
    switch (target.kind) {
      case "action":
        action = target.action;
        return [];
      case "conf":
        return loadConf(target.address);
      case "llvm":
        return loadLlvm(target.path, action ?? "check");
      default: {
        const parts: Plan[][] = [];
        for (const inner of target.targets) parts.push(await load(inner));
        return [{ kind: target.kind, parts: parts.flat() }];
      }
    }
  };

  return async (targets) => (await load({ kind: "seq", targets: independentTogether(targets) }))[0];
}

/** The programs of the LLVM test-suite do not depend on each other, so neighbours among them run at once. */
function independentTogether(targets: readonly Target[]): Target[] {
  const grouped: Target[] = [];
  let neighbours: Target[] = [];
  for (const target of targets) {
    if (target.kind !== "llvm") {
      grouped.push(target);
      neighbours = [];
    } else if (neighbours.push(target) === 1) {
      grouped.push({ kind: "parallel", targets: neighbours });
    }
  }
  return grouped;
}
