import { joinWords } from "../../base/words.js";
import { scalarText } from "../../ir/arithmetic.js";
import { decodeTrial, inputFields } from "../../ir/trial.js";
import type { Kind, Reproducer, Symptom } from "../../store/finding.js";
import { buildCommands, fileNames, runCommand } from "../../toolchain/build.js";

const LONGEST_INPUT = 200;

const WHAT_HAPPENS: Record<Kind, string> = {
  "wrong-code": "the program goes wrong",
  hang: "the program does not end",
  crash: "the compiler crashes",
  "rejects-valid": "the compiler rejects the program",
  "compile-timeout": "the compiler does not finish",
};

export function commandsOf({ pipeline, files }: Reproducer): string[] {
  const settings = Object.entries(pipeline.env ?? {}).map(([name, value]) => `${name}=${joinWords([value])}`);
  return [
    ...buildCommands(pipeline, files.length).map(joinWords),
    [...settings, joinWords(runCommand(pipeline))].join(" "),
  ];
}

/** The files as one text. Two are set apart by their names. */
export function sourceOf({ files }: Reproducer): string {
  return files.length === 1
    ? files[0]
    : fileNames(files.length)
        .map((name, at) => `/* ${name} */\n${files[at]}`)
        .join("\n");
}

/** The input that a program failed on, such as "x = 7, a[] = 1 2 3". */
export function inputOf({ trial }: Reproducer, observed: string): string | undefined {
  if (!trial) return undefined;
  const { program, inputs } = decodeTrial(trial);
  const input = inputs[Number(/^input (\d+):/.exec(observed)?.[1] ?? (inputs.length === 1 ? 0 : Number.NaN))];
  if (!input) return undefined;
  const text = inputFields(program)
    .map(({ name }) => `${name} = ${input[name].map(scalarText).join(" ")}`)
    .join(", ");
  return text.length > LONGEST_INPUT ? `${text.slice(0, LONGEST_INPUT)}…` : text || undefined;
}

/** What should have happened, and what did. */
export function contrast(
  { expected }: Reproducer,
  { kind, signature, observed }: Symptom,
): { expected: string; actual: string } {
  const value = /^(?:input \d+: )?(.*) = (.*), expected (.*)$/m.exec(observed);
  if (kind === "wrong-code" && expected === undefined && value) {
    return { expected: `${value[1]} = ${value[3]}`, actual: `${value[1]} = ${value[2]}` };
  }
  const summary = kind === "wrong-code" && !signature ? [] : [`${WHAT_HAPPENS[kind]}: ${signature}`];
  return {
    expected: expected?.trimEnd() ?? "it builds, and exits with status 0",
    actual: [...summary, observed].join("\n").trimEnd(),
  };
}

/** Lines such as "Expected:  f() = 1", with the later lines of a value indented under its first. */
export function labelled(entries: readonly (readonly [label: string, value: string | null | undefined])[]): string {
  return entries
    .flatMap(([label, value]) =>
      value ? [`${`${label}:`.padEnd(11)}${value.replaceAll("\n", `\n${" ".repeat(11)}`)}`] : [],
    )
    .join("\n");
}
