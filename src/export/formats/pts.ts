import { joinWords } from "../../base/words.js";
import { writeAddress } from "../../suite/pts/address.js";
import { writeWords } from "../../suite/pts/words.js";
import { buildLines, runLine } from "../commands.js";
import { type Files, type Format, linesOf, text } from "../format.js";
import type { RegressionTest } from "../regression-test.js";
import { sourceFiles, sourceNames, within } from "../sources.js";

const PROGRAM = "main$exe_extension";
const SAMPLE = "run.txt";

const literal = (words: string): string => words.replace(/[\\"$]/g, "\\$&");

/** A test goes in the set `fail` until its bug is marked fixed. */
export const pts: Format = {
  files: (test) =>
    within(test.name, {
      ...sourceFiles(test),
      ...(isParallel(test) ? parallelSubtests(test) : { "test.conf": wholeSubtest(test, "res") }),
      ...(test.stage === "run" && { [`sample/${SAMPLE}`]: test.expected.stdout }),
    }),
  lines(test) {
    const isOpen = (test.origin.failure?.status ?? "fixed") !== "fixed";
    return { [isOpen ? "fail" : "pass"]: text(`  ${test.name}/${isParallel(test) ? "all" : "test"}`) };
  },
  commonFiles(listings) {
    const set = (name: string, about: string): string => {
      const lines = linesOf(listings, name);
      return text(`# ${about}`) + (lines && `parallel\n${lines}end_parallel\n`);
    };
    return {
      pass: set("pass", "Fixed bugs, and smoke tests."),
      fail: set("fail", "Bugs that are not yet fixed."),
      all: text("./pass", "./fail"),
      "sys/config": text(`clang = ${writeWords([joinWords(listings[0].cc)])}`),
      "CMakeLists.txt": cmakeLists(["pass", "fail"].filter((name) => linesOf(listings, name))),
    };
  },
  usage: (folder) => `Run them with: fuzz suite ${folder} [--cc COMPILER]`,
};

function isParallel({ pipeline }: RegressionTest): boolean {
  return pipeline.flags.some((flag) => flag.startsWith("-fopenmp"));
}

/** As SAPFOR's own: `compile` builds once, `run` takes its settings from the set, and `seq` ignores the directives. */
function parallelSubtests(test: RegressionTest): Files {
  const { env = {}, flags } = test.pipeline;
  const bare = { ...test, pipeline: { ...test.pipeline, env: {} } };
  const sequential = { ...bare.pipeline, flags: flags.filter((flag) => !flag.startsWith("-fopenmp")) };
  const args = new Map(Object.entries(env).map(([name, value]) => [`env::${name}`, [value]]));
  const runs = test.stage === "run";
  return {
    "compile.conf": subtest(sourceLines(test), [`rm -f ${PROGRAM}`, ...build(test)]),
    ...(runs && { "run.conf": subtest([`sample = ${SAMPLE}`, "clean = $sample"], [run(bare)]) }),
    "seq.conf": wholeSubtest({ ...bare, pipeline: sequential }, "seq_res"),
    all: text("seq", "  ./seq", "  ./compile", runs && `  ${writeAddress({ path: "./run", args })}`, "end_seq"),
  };
}

function wholeSubtest(test: RegressionTest, workDir: string): string {
  const runs = test.stage === "run";
  return subtest(
    [`work_dir = ${workDir}`, ...(runs ? [`sample = ${SAMPLE}`] : []), ...sourceLines(test)],
    [...build(test), ...(runs ? [run(test)] : [])],
  );
}

function sourceLines(test: RegressionTest): string[] {
  return [`copy = ${sourceNames(test).join(" ")}`, "clean = *"];
}

function build(test: RegressionTest): string[] {
  return buildLines(test, { cc: "$clang", sources: sourceNames(test), output: PROGRAM, literal });
}

function run(test: RegressionTest): string {
  return `${runLine(test, `\${run_prefix}${PROGRAM}`, literal)} >${SAMPLE}`;
}

function subtest(lines: readonly string[], commands: readonly string[]): string {
  return text("plugin = TsarPlugin", ...lines, `run = "${commands.join(" && ")}"`, "[skip]", "not_set = ::clang");
}

function cmakeLists(sets: readonly string[]): string {
  return `# Among SAPFOR's tests, the sets are registered as all its others are.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(sapfor-testing OPTIONAL)
  if(COMMAND sapfor_add_test)
    sapfor_add_test(TARGET Sparfuzz TASKS "pass;fail" TEST pass PASSNAME sparfuzz)
    return()
  endif()
endif()

# Elsewhere Sparfuzz runs them: cmake [-DCMAKE_C_COMPILER=COMPILER] [-DFUZZ=PATH] FOLDER && ctest
cmake_minimum_required(VERSION 3.18)
project(sparfuzz-tests NONE)
enable_testing()
find_program(FUZZ fuzz REQUIRED)
if(CMAKE_C_COMPILER)
  set(compiler --cc "'\${CMAKE_C_COMPILER}'")
elseif(DEFINED ENV{CC})
  set(compiler --cc "$ENV{CC}")
endif()
foreach(set ${sets.join(" ")})
  add_test(NAME \${set} COMMAND "\${FUZZ}" suite \${compiler} --failed \${set}.failed "\${CMAKE_CURRENT_SOURCE_DIR}/\${set}")
endforeach()
`;
}
