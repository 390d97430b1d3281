import { defaultsOf, type Files, type Format, type Listing, needsOwnCommands, text } from "../format.js";
import type { RegressionTest } from "../regression-test.js";
import { runControl, sourceFiles, sourceNames, within } from "../sources.js";

const FOLDER = "testsuite/sparfuzz.dg";

/** The tests use GCC's directives, so they also run as they are in its `gcc.dg`. */
export const dejagnu: Format = {
  // DejaGnu splits options at spaces, and reads them as Tcl more than once.
  refusal: (test) =>
    needsOwnCommands(test) ??
    (test.pipeline.flags.some((flag) => /[\s"'\\$[\]{};*]/.test(flag))
      ? "one of its flags has a character that dg-options cannot hold"
      : undefined),
  files(test) {
    const forPart = directive("dg-do compile") + directive(`dg-options "${optionsOf(test)}"`);
    // A file from elsewhere may have directives of its own.
    const inert = (source: string): string => source.replace(/(?<=\{[ \t]+dg)-/g, "_");
    const sources = Object.entries({ ...sourceFiles(test), ...controlOf(test) }).map(([name, source]) => [
      name,
      (name === `${test.name}.c` ? directivesOf(test) : forPart) + inert(source),
    ]);
    return within(FOLDER, Object.fromEntries(sources));
  },
  commonFiles: (listings) => ({
    "site.exp": text("set tool sparfuzz", "set srcdir testsuite"),
    "testsuite/config/default.exp": text("# The tests run on this machine, which needs no settings."),
    "testsuite/lib/sparfuzz.exp": harness(listings),
    [`${FOLDER}/sparfuzz.exp`]: text(
      "load_lib dg.exp",
      "set dg-do-what-default compile",
      "dg-init",
      'dg-runtest [lsort [glob -directory $srcdir/$subdir *.c]] "" ""',
      "dg-finish",
    ),
  }),
  usage: (folder) => `Run them with: cd ${folder} && runtest [CC=COMPILER]`,
};

function controlOf(test: RegressionTest): Files {
  return test.stage === "run" && test.runs > 1 ? { [`${test.name}-control.c`]: runControl(test) } : {};
}

function directivesOf(test: RegressionTest): string {
  const { stage, expected, pipeline, runSeconds, compileSeconds } = test;
  const seconds = runSeconds ?? compileSeconds;
  const parts = stage === "compile" ? [] : [...sourceNames(test).slice(0, -1), ...Object.keys(controlOf(test))];
  // Only the assembler can tell that it was given wrong code.
  const action = stage === "compile" && test.origin.failure?.kind === "rejects-valid" ? "assemble" : stage;
  const atRun = [
    ...Object.entries(pipeline.env ?? {}).map(([name, value]) => `dg-set-target-env-var ${name} ${tclString(value)}`),
    expected.status !== 0 && `dg-shouldfail "exit status ${expected.status}"`,
    expected.stdout && `dg-output ${tclString(patternOf(expected.stdout))}`,
  ];
  return [
    `dg-do ${action}`,
    `dg-options "${optionsOf(test)}"`,
    parts.length > 0 && `dg-additional-sources "${parts.join(" ")}"`,
    seconds && `dg-timeout ${seconds}`,
    ...(stage === "run" ? atRun : []),
  ]
    .map((line) => (line ? directive(line) : ""))
    .join("");
}

function directive(line: string): string {
  return `/* { ${line} } */\n`;
}

/** Any message fails a GCC test, and `-w` leaves the notes on how vectors and packed fields are laid out. */
function optionsOf({ pipeline, files }: RegressionTest): string {
  const mentions = (word: string): boolean => files.some((file) => file.includes(word));
  return [
    ...pipeline.flags,
    "-w",
    ...(mentions("vector_size") ? ["-Wno-psabi"] : []),
    ...(mentions("packed") ? ["-Wno-packed-bitfield-compat"] : []),
  ].join(" ");
}

/** A board may add carriage returns, and drop the last line end. */
function patternOf(output: string): string {
  const lines = output.replace(/[\r\n]+$/, "").split("\n");
  return `^${lines.map((line) => line.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")).join("\r*\n")}[\r\n]*$`;
}

/** Braces and slashes are spelt in octal: DejaGnu counts the first, and the second could end the comment. */
function tclString(value: string): string {
  const named: Record<string, string> = { "\n": "\\n", "\r": "\\r" };
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${value.replace(/[\\"$[\]]/g, "\\$&").replace(/[{}\p{Cc}]|(?<=\*)\/|\/(?=\*)/gu, (found) => named[found] ?? octal(found))}"`;
}

/** Stands in for the harness in GCC's sources, with the directives that these tests use. */
function harness(listings: readonly Listing[]): string {
  const { cc, runUnder } = defaultsOf(listings);
  return `# runtest [CC=COMMAND] [RUN_UNDER=COMMAND]
if { ![info exists CC] } {
    set CC [expr { [info exists env(CC)] ? $env(CC) : ${tclString(cc)} }]
}
if { ![info exists RUN_UNDER] } { set RUN_UNDER ${tclString(runUnder)} }

# What the directives of the current test ask for.
set sparfuzz_defaults { sources {} env {} seconds 300 shouldfail 0 }
array set sparfuzz $sparfuzz_defaults
proc dg-additional-sources { line files } { set ::sparfuzz(sources) $files }
proc dg-set-target-env-var { line name value } { lappend ::sparfuzz(env) $name=$value }
proc dg-timeout { line seconds } { set ::sparfuzz(seconds) $seconds }
proc dg-shouldfail { line reason } { set ::sparfuzz(shouldfail) 1 }

# Runs a shell command with further arguments. Returns its status and its output.
proc sparfuzz_exec { command arguments { settings {} } } {
    verbose -log "Executing $settings $command $arguments" 2
    set limited "timeout $::sparfuzz_test(seconds) $command \\"\\$@\\""
    set pipe [open |[list env {*}$settings sh -c "$limited 2>&1" sh {*}$arguments < /dev/null]]
    fconfigure $pipe -translation lf
    set output [read $pipe]
    set status 0
    if { [catch { close $pipe }] } { set status [lindex $::errorCode 2] }
    verbose -log "$output\\nstatus $status" 2
    return [list $status $output]
}

proc sparfuzz-dg-test { source action flags } {
    array set ::sparfuzz_test [array get ::sparfuzz]
    array set ::sparfuzz $::sparfuzz_defaults
    set output [file rootname [file tail $source]].out
    set arguments [concat $flags [dict get { compile -S assemble -c link {} run {} } $action]]
    foreach name $::sparfuzz_test(sources) { lappend arguments [file dirname $source]/$name }
    file delete $output
    lassign [sparfuzz_exec $::CC [list {*}$arguments $source -o $output]] status messages
    return [list [expr { $status eq "0" ? "" : "$messages\\nThe compiler ended with $status." }] $output]
}

proc sparfuzz_load { program } {
    lassign [sparfuzz_exec $::RUN_UNDER [list ./$program] $::sparfuzz_test(env)] status output
    set passed [expr { $::sparfuzz_test(shouldfail) ? $status ni { 0 124 } : $status eq "0" }]
    return [list [expr { $passed ? "pass" : "fail" }] $output]
}

proc sparfuzz_version {} { clone_output "Compiler: $::CC" }
`;
}
