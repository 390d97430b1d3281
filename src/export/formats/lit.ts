import { joinWords } from "../../base/words.js";
import { buildLines, runLine } from "../commands.js";
import { type Format, type Listing, text } from "../format.js";
import type { RegressionTest } from "../regression-test.js";
import { sourceFiles, sourceNames } from "../sources.js";

export const lit: Format = {
  files(test) {
    // lit would obey what looks like a directive in the rest of the file, were it not for END.
    const directives = text(
      `/* ${commandsOf(test)
        .map((line) => `RUN: ${line}\n   `)
        .join("")}END.`,
      " */",
    );
    const sources = Object.entries(sourceFiles(test, directives));
    return {
      ...Object.fromEntries(sources.map(([name, source]) => [pathOf(test, name), source])),
      ...(test.expected.stdout && { [`Inputs/${test.name}.expected`]: test.expected.stdout }),
    };
  },
  commonFiles: ([first]) => ({ "lit.cfg.py": configuration(first) }),
  usage: (folder) => `Run them with: lit ${folder} [--param cc=COMPILER]`,
};

/** A callee is no test of its own. */
function pathOf(test: RegressionTest, source: string): string {
  return source === `${test.name}.c` ? source : `Inputs/${source}`;
}

function commandsOf(test: RegressionTest): string[] {
  const { name, stage, expected, pipeline } = test;
  // Quoting puts every * within '', so two more quotes keep it from opening or ending a comment.
  const literal = (words: string): string => words.replaceAll("%", "%%").replace(/\*(?=\/)|\/(?=\*)/g, "$&''");
  const sources = sourceNames(test).map((source) => (source === `${name}.c` ? '"%s"' : `"%S/${pathOf(test, source)}"`));
  const build = [
    // Steps leave files where they run.
    ...(pipeline.steps ? ['rm -rf "%t" && mkdir "%t" && cd "%t"'] : []),
    ...buildLines(test, { cc: "%cc", sources, output: pipeline.steps ? "test" : '"%t"', literal }),
  ];
  if (stage !== "run") return build;
  const run = runLine(test, pipeline.steps ? "%run ./test" : '%run "%t"', literal);
  return [...build, ...(expected.stdout ? [`${run} > "%t.out"`, `diff "%S/Inputs/${name}.expected" "%t.out"`] : [run])];
}

function configuration({ cc, runUnder }: Listing): string {
  const [compiler, runner] = [cc, runUnder].map((words) => JSON.stringify(joinWords(words)));
  return `# lit [--param cc=COMMAND] [--param run_under=COMMAND] FOLDER
import os
import shlex

import lit.formats

config.name = "sparfuzz"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c"]
config.excludes = ["Inputs", "Output"]
config.test_source_root = os.path.dirname(os.path.abspath(__file__))


def command(line):
    """Tests run in another folder, so a program's relative path is made absolute."""
    words = shlex.split(line)
    if words and "/" in words[0]:
        words[0] = os.path.abspath(words[0])
    return shlex.join(words)


cc = lit_config.params.get("cc") or os.environ.get("CC") or ${compiler}
run_under = lit_config.params.get("run_under", ${runner})
config.substitutions += [("%cc", command(cc)), ("%run", command(run_under))]
`;
}
