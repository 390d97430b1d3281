import { join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { readDescription } from "../files.js";
import type { Tools } from "../plan.js";
import { CHECKS } from "./cmake-checks.js";
import { COMMANDS, type State } from "./cmake-commands.js";
import { type Call, expand, holds, NeedsCMake, parseCalls } from "./cmake-syntax.js";
import type { Program, Scope } from "./program.js";

/** A part of a suite that only CMake itself can configure. */
export interface Unread {
  readonly folder: string;
  readonly reason: string;
}

/** Reads a folder's `CMakeLists.txt`. Rather than build a program in the wrong way, it leaves the folder unread. */
export async function readCMakeLists(folder: string, outer: Scope, tools: Tools): Promise<(Program | Unread)[]> {
  const file = join(folder, "CMakeLists.txt");
  const here = ["CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR"].map((name) => [name, [resolve(folder)]] as const);
  const scope = new Map([...outer, ...here]);
  const state: State = { folder, scope, programs: [], libraries: [], subfolders: [], sourceFlags: new Map() };
  const reason = await evaluate(parseCalls(readDescription(file), file), state, tools);

  const { programs, sourceFlags, subfolders } = state;
  const found: (Program | Unread)[] = reason
    ? [{ folder, reason }]
    : programs.map((made) => ({ ...made, sourceFlags }));
  for (const inner of subfolders) found.push(...(await readCMakeLists(inner.folder, inner.scope, tools)));
  return found;
}

/** Carries out the calls, up to the first that needs CMake, and tells which that was. */
async function evaluate(calls: readonly Call[], state: State, tools: Tools): Promise<string | undefined> {
  const { scope } = state;
  const open: { place: string; branch: "taking" | "seeking" | "done" }[] = [];

  const step = async ({ name, args, place }: Call): Promise<void> => {
    const choose = (): "taking" | "seeking" => (name === "else" || holds(args, scope) ? "taking" : "seeking");
    const innermost = open.at(-1);
    const isActive = !innermost || innermost.branch === "taking";
    if (name === "if") open.push({ place, branch: isActive ? choose() : "done" });
    else if (["elseif", "else", "endif"].includes(name)) {
      if (!innermost) throw new UserError(`${name} has no if`);
      if (name === "endif") open.pop();
      else innermost.branch = innermost.branch === "seeking" ? choose() : "done";
    } else if (!isActive) return;
    else if (Object.hasOwn(COMMANDS, name)) COMMANDS[name](expand(args, scope), state);
    else if (Object.hasOwn(CHECKS, name)) scope.set(...(await CHECKS[name](expand(args, scope), tools)));
    else throw new NeedsCMake(name);
  };

  for (const call of calls) {
    try {
      await step(call);
    } catch (error) {
      if (error instanceof NeedsCMake)
        return `${call.place}: ${error.message} needs CMake. Build with CMake, and name the build folder`;
      const problem = error instanceof UserError ? error.message : `wrong arguments to ${call.name}`;
      throw new UserError(`${call.place}: ${problem}`);
    }
  }
  if (open.length > 0) throw new UserError(`${open[0].place}: this if has no endif`);
  return undefined;
}
