import { joinWords } from "../../base/words.js";
import { cmakeArguments } from "../cmake.js";
import { type Files, type Format, needsOwnCommands, text } from "../format.js";
import type { RegressionTest } from "../regression-test.js";
import { runControl, sourceFiles, sourceNames, within } from "../sources.js";

export const llvmTestSuite: Format = {
  refusal: needsOwnCommands,
  files(test) {
    const { name, stage, expected } = test;
    const helpers = helpersOf(test);
    return within(name, {
      ...sourceFiles(test),
      ...helpers,
      "CMakeLists.txt": declaration(test, Object.keys(helpers)),
      ...(stage !== "link" && { [`${name}.reference_output`]: `${expected.stdout}exit ${expected.status}\n` }),
    });
  },
  commonFiles: (listings) => ({
    "CMakeLists.txt": text(
      ...listings.map(({ name }) => `add_subdirectory(${name})`),
      "",
      `file(COPY lit.local.cfg DESTINATION "\${CMAKE_CURRENT_BINARY_DIR}")`,
    ),
    "lit.local.cfg": text("config.traditional_output = True"),
  }),
  usage: (folder) =>
    `Run them with: fuzz suite ${folder} --cc COMPILER\nOr give the folder to the test-suite's CMake as TEST_SUITE_SUBDIRS.`,
};

/** Every test of the test-suite is a program that runs, and may take two hours over it. */
function helpersOf(test: RegressionTest): Files {
  const { stage, runs, runSeconds } = test;
  if (stage === "compile") {
    return {
      "main.c": text("/* The test is that the library beside this compiles. */", "int main(void) { return 0; }"),
    };
  }
  return stage === "run" && (runs > 1 || runSeconds !== undefined) ? { "control.c": runControl(test) } : {};
}

function declaration(test: RegressionTest, helpers: readonly string[]): string {
  const { name, stage, pipeline, compileSeconds } = test;
  const flags = cmakeArguments(pipeline.flags);
  const sources = sourceNames(test);
  const library = `${name}-code`;
  const settings = Object.entries(pipeline.env ?? {}).map(([key, value]) => `${key}=${joinWords([value])}`);
  const program = settings.length > 0 ? ` EXECUTABLE ${cmakeArguments([`${settings.join(" ")} $EXECUTABLE$`])}` : "";
  const reference = `${name}.reference_output`;
  return text(
    `list(APPEND CFLAGS ${flags})`,
    `list(APPEND LDFLAGS ${flags})`,
    compileSeconds !== undefined && `set(CMAKE_C_COMPILER_LAUNCHER timeout ${compileSeconds})`,
    stage === "compile" && `llvm_test_library(${library} STATIC ${sources.join(" ")})`,
    `llvm_test_run(WORKDIR %S${program})`,
    stage !== "link" && `llvm_test_verify(%b/\${FPCMP} %o %S/${reference})`,
    `llvm_test_executable(${[name, ...(stage === "compile" ? [] : sources), ...helpers].join(" ")})`,
    stage === "compile" && `target_link_libraries(${name} ${library})`,
    stage !== "link" && `llvm_test_data(${name} ${reference})`,
  );
}
