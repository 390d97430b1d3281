import { readdirSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve } from "node:path";
import picomatch from "picomatch";
import { UserError } from "../../base/errors.js";
import { splitWords } from "../../base/words.js";
import { readDescription, statOf } from "../files.js";
import { type Call, expand, holds, NeedsCMake, parseCalls } from "./cmake-syntax.js";
import { type Program, program, type Scope, sourcesIn, traditionalProgram } from "./program.js";

/** A part of a suite that only CMake itself can configure. */
export interface Unread {
  readonly folder: string;
  readonly reason: string;
}

interface State {
  readonly folder: string;
  readonly scope: Map<string, readonly string[]>;
  readonly programs: Program[];
  readonly subfolders: { folder: string; scope: Scope }[];
  readonly sourceFlags: Map<string, readonly string[]>;
}

type Command = (args: string[], state: State) => unknown;

const nothing: Command = () => {};
const addOptions: Command = (args, { scope }) => append(scope, "COMPILE_OPTIONS", args);

/** The commands with which the test-suite's folders declare their programs. */
const COMMANDS: Readonly<Record<string, Command>> = {
  include: ([name]) => name.endsWith(".cmake") && refuse(`include(${name})`),
  message: nothing,
  set: ([name, ...words], { scope }) => {
    if (words.includes("CACHE") || words.includes("PARENT_SCOPE")) refuse(`set(${name} … ${words.at(-1)})`);
    scope.set(name, words.flatMap((word) => word.split(";")).filter(Boolean));
  },
  unset: ([name], { scope }) => scope.delete(name),
  list: ([operation, name, ...words], { scope }) => {
    if (operation === "APPEND") append(scope, name, words);
    else if (operation !== "REMOVE_ITEM") refuse(`list(${operation})`);
    else scope.set(name, scope.get(name)?.filter((item) => !words.includes(item)) ?? []);
  },
  file: ([operation, name, ...words], { folder, scope }) => {
    if (operation === "COPY" && name === "lit.local.cfg") return;
    if (operation !== "GLOB") refuse(`file(${operation})`);
    const from = words[0] === "RELATIVE" ? words.splice(0, 2)[1] : undefined;
    const paths = words.flatMap((pattern) => glob(resolve(folder, pattern)));
    scope.set(name, from ? paths.map((path) => relative(from, path)) : paths);
  },
  add_subdirectory: ([name], { folder, scope, subfolders }) =>
    subfolders.push({ folder: join(folder, name), scope: new Map(scope) }),
  add_definitions: addOptions,
  add_compile_options: addOptions,
  include_directories: (paths, state) =>
    addOptions(
      paths.map((path) => `-I${resolve(state.folder, path)}`),
      state,
    ),
  set_property: ([kind, ...words], state) => {
    const [property, ...values] = words.splice(words.indexOf("PROPERTY")).slice(1);
    for (const name of words.filter((word) => word !== "APPEND")) setProperty(kind, name, property, values, state);
  },
  target_compile_options: ([name, , ...flags], state) => declared(name, state).compileFlags.push(...flags),
  llvm_singlesource: (args, { folder, scope, programs }) => {
    const prefix = args[0] === "PREFIX" ? args[1] : "";
    for (const source of scope.get("Source") ?? sourcesIn(folder)) {
      programs.push(traditionalProgram(prefix + parse(source).name, parse(source).name, folder, [source], scope));
    }
  },
  llvm_multisource: ([name, ...sources], { folder, scope, programs }) =>
    programs.push(traditionalProgram(name, name, folder, sources.length > 0 ? sources : sourcesIn(folder), scope)),
  llvm_test_executable: ([name, ...sources], { folder, scope, programs }) => {
    programs.push(program(name, folder, sources, scope, scope.get("TESTSCRIPT")?.join(" ") ?? ""));
    scope.delete("TESTSCRIPT");
  },
  llvm_test_data: ([name, ...files], state) =>
    files.includes("SOURCE_DIR")
      ? refuse("SOURCE_DIR")
      : declared(name, state).data.push(...files.filter((file) => file !== "MUST_COPY")),
  llvm_test_prepare: scriptLine("PREPARE"),
  llvm_test_run: scriptLine("RUN"),
  llvm_test_verify: scriptLine("VERIFY"),
  llvm_test_metric: scriptLine("METRIC"),
};

/** Reads a folder's `CMakeLists.txt`. Rather than build a program in the wrong way, it leaves the folder unread. */
export function readCMakeLists(folder: string, outer: Scope): (Program | Unread)[] {
  const file = join(folder, "CMakeLists.txt");
  const scope = new Map([...outer, ["CMAKE_CURRENT_SOURCE_DIR", [resolve(folder)]]]);
  const state: State = { folder, scope, programs: [], subfolders: [], sourceFlags: new Map() };
  const unread: Unread[] = [];
  const branches: ("taking" | "seeking" | "done")[] = [];

  const step = ({ name, args, place }: Call): void => {
    const choose = (): "taking" | "seeking" => (name === "else" || holds(args, scope) ? "taking" : "seeking");
    const isActive = branches.every((branch) => branch === "taking");
    if (name === "if") branches.push(isActive ? choose() : "done");
    else if (name === "elseif" || name === "else") branches.push(branches.pop() === "seeking" ? choose() : "done");
    else if (name === "endif") branches.pop();
    else if (isActive && /^check_/.test(name)) unread.push({ folder, reason: `${place}: ${name} is taken to say no` });
    else if (isActive) (Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : refuse(name))(expand(args, scope), state);
  };
  for (const call of parseCalls(readDescription(file), file)) {
    try {
      step(call);
    } catch (error) {
      if (!(error instanceof NeedsCMake)) throw new UserError(`${call.place}: wrong arguments to ${call.name}`);
      unread.push({ folder, reason: `${call.place}: ${error.message} needs CMake. Build with it, and name the build` });
      state.programs.length = 0;
      break;
    }
  }
  for (const { sources, compileFlags } of state.programs) {
    compileFlags.push(...sources.flatMap((source) => state.sourceFlags.get(source) ?? []));
  }
  return [...state.programs, ...unread.slice(-1), ...state.subfolders.flatMap((sub) => readSubfolder(folder, sub))];
}

function readSubfolder(parent: string, { folder, scope }: State["subfolders"][number]): (Program | Unread)[] {
  if (relative(folder, parent).startsWith("..")) return readCMakeLists(folder, scope);
  throw new UserError(`${join(parent, "CMakeLists.txt")}: add_subdirectory names a folder that holds this one`);
}

function refuse(what: string): never {
  throw new NeedsCMake(what);
}

function append(scope: State["scope"], name: string, words: readonly string[]): void {
  scope.set(name, [...(scope.get(name) ?? []), ...words]);
}

function declared(name: string, { programs }: State): Program {
  return programs.find((candidate) => candidate.name === name) ?? refuse(`the target ${name}`);
}

function glob(pattern: string): string[] {
  const folder = dirname(pattern);
  const names = statOf(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
  const isMatch = picomatch(basename(pattern));
  return names.filter((name) => isMatch(name)).map((name) => join(folder, name));
}

function setProperty(kind: string, name: string, property: string, values: readonly string[], state: State): void {
  const flags = splitWords(values.join(" "));
  const isFlags = property === "COMPILE_FLAGS" || property === "COMPILE_OPTIONS";
  if (kind === "SOURCE" && isFlags) state.sourceFlags.set(resolve(state.folder, name), flags);
  else if (kind !== "TARGET") refuse(`the property ${property}`);
  else if (isFlags) declared(name, state).compileFlags.push(...flags);
  else if (property === "C_STANDARD") declared(name, state).compileFlags.push(`-std=gnu${values[0]}`);
  else if (property === "CXX_STANDARD") declared(name, state).compileFlags.push(`-std=gnu++${values[0]}`);
  else if (property === "LINK_OPTIONS") declared(name, state).linkFlags.push(...flags);
  else refuse(`the property ${property}`);
}

function scriptLine(keyword: string): Command {
  return (args, { scope }) => {
    const option = (name: string): string | undefined =>
      args.includes(name) ? args.splice(args.indexOf(name), 2)[1] : undefined;
    const [type, workDir, metric, executable] = ["RUN_TYPE", "WORKDIR", "METRIC", "EXECUTABLE"].map(option);
    if (type && type !== (scope.get("TEST_SUITE_RUN_TYPE")?.[0] ?? "train")) return;
    const start = [
      metric && `${metric}:`,
      workDir && `cd ${workDir} ;`,
      keyword === "RUN" && (executable ?? "$EXECUTABLE$"),
    ];
    append(scope, "TESTSCRIPT", [`${keyword}: ${[...start, ...args].filter(Boolean).join(" ")}\n`]);
  };
}
