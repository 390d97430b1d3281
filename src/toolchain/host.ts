/** Whether this machine can run what a compiler builds. */
import { UserError } from "../base/errors.js";
import { joinWords } from "../base/words.js";
import { flagsOf, type Pipeline } from "../core/pipeline.js";
import { type Finished, run } from "../process/run.js";

/** The extensions of x86 that a compiler uses unasked. */
const INSTRUCTION_SET =
  /^#define __((?:S?SSE|AVX|BMI|FMA|F16C|LZCNT|POPCNT|MOVBE|ADX|XOP|TBM|GFNI|PRFCHW|APX|V?PCLMUL)\w*)__ 1$/gm;
const NO_LIBRARY = /error while loading shared libraries: .*cannot open shared object file|version `.*' not found/;

const known = new Map<string, readonly string[]>();

/** The extensions that a compiler may use under a command, and that this processor lacks. Nothing if it will not say. */
export async function lackingFor(command: readonly string[]): Promise<string[] | undefined> {
  const plain = command.filter((word) => !isMachineFlag(word));
  const [needed, present] = [await extensionsOf(command), await extensionsOf([...plain, "-march=native"])];
  return present && needed?.filter((name) => !present.includes(name));
}

/** Throws a `UserError` if a program failed for want of a library or an instruction, as after a move to another machine. */
export async function demandFitHost(pipeline: Pipeline, { ending, stderr }: Finished): Promise<void> {
  const library = ending.kind === "exit" && ending.code !== 0 && NO_LIBRARY.exec(stderr.toString())?.[0];
  if (library) {
    throw new UserError(
      `what ${joinWords(pipeline.cc)} builds cannot start: ${library}. Set LD_LIBRARY_PATH, or add --cflags -static.`,
    );
  }
  if (ending.kind !== "signal" || ending.signal !== "SIGILL" || pipeline.runUnder) return;
  const command = [...pipeline.cc, ...flagsOf(pipeline).filter(isMachineFlag)];
  const lacking = command.some(isMachineFlag) && (await lackingFor(command));
  if (lacking && lacking.length > 0) {
    throw new UserError(
      `this processor cannot run what "${joinWords(command)}" builds: it lacks ${lacking.join(", ")}. Use another machine, or an emulator with --run-under.`,
    );
  }
}

function isMachineFlag(word: string): boolean {
  return /^-m(?!llvm)/.test(word);
}

async function extensionsOf(command: readonly string[]): Promise<readonly string[] | undefined> {
  const key = command.join("\0");
  if (!known.has(key)) {
    const { ok, stdout } = await run([...command, "-dM", "-E", "-x", "c", "/dev/null"]);
    const names = [...stdout.toString().matchAll(INSTRUCTION_SET)].map(([, name]) => name);
    if (ok) known.set(key, names);
  }
  return known.get(key);
}
