import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { unique } from "../../base/lists.js";
import { joinWords } from "../../base/words.js";
import { withScratch } from "../../process/scratch.js";
import { runTimed } from "../commands.js";
import { inside, readBytes, replaceFile } from "../files.js";
import { type Action, type Context, type Outcome, type Test, type Tools, Unbuilt } from "../plan.js";
import { cCompiler, cxxCompiler, isCxx } from "./compilers.js";
import { type Built, describeStatus, executeScript } from "./execute.js";
import type { Program, Target } from "./program.js";
import { parseScript, type Script } from "./script.js";
import { type Site, UNSUPPORTED } from "./site.js";

const SHOWN_BYTES = 4000;

/** The test that builds a program in a scratch folder, and runs it there. */
export function sourceTest(program: Program, site: Site, action: Action, tools: Tools): Test {
  const name = relative(site.root, resolve(program.folder, `${program.name}.test`));
  const hasCxx = [program, ...program.libraries].some(({ sources }) => sources.some(isCxx));
  const compilers = { c: cCompiler(tools), cxx: hasCxx ? cxxCompiler(tools) : undefined };
  const scriptIn = (folder: string): Script =>
    parseScript(program.script, join(folder, `${program.name}.test`), join(site.root, "tools"), name);
  // A wrong script is an error of the call, so it is found before anything runs.
  scriptIn(program.folder);

  const buildAndRun = async (scratch: string, context: Context): Promise<Outcome> => {
    const times = await build(program, compilers, tools.cflags, scratch, context);
    const script = scriptIn(scratch);
    const traditional = site.traditional ?? (action === "init" || recordsExit(program));
    const built = { name, script, traditional, runUnder: tools.runUnder, ...times };
    return action === "init" ? writeReference(program, built, context) : executeScript(built, context);
  };
  return {
    kind: "test",
    format: "test-suite",
    action,
    name,
    address: relative(".", program.sources.length === 1 ? program.sources[0] : program.folder) || ".",
    async execute(context) {
      if (!site.unsupported && (action === "check" || (action === "init" && program.reference))) {
        return withScratch((scratch) => buildAndRun(scratch, context));
      }
      context.print(site.unsupported ? UNSUPPORTED : `# "${action}" does not apply to this program`);
      return { status: "skipped" };
    },
  };
}

async function build(
  program: Program,
  { c, cxx }: { c: readonly string[]; cxx?: readonly string[] },
  cflags: readonly string[],
  scratch: string,
  context: Context,
): Promise<Pick<Built, "compileSeconds" | "linkSeconds">> {
  const { name, folder, sourceFlags, libraries, data, copies } = program;
  // The compiler runs where the user does, so that relative paths in --cflags mean what they seem to.
  const timed = async (command: readonly string[]): Promise<number> => {
    const { status, userSeconds, log } = await runTimed({ command }, context);
    if (status === 0) return userSeconds;
    context.print(log.slice(0, SHOWN_BYTES));
    throw new Unbuilt(`\`${joinWords(command)}\` failed\n${describeStatus(status)}`);
  };
  let compileSeconds = 0;
  const compile = async ({ name, sources, launcher, compileFlags }: Target): Promise<string[]> => {
    const objects = sources.map((_, index) => join(scratch, `${name}.${index}.o`));
    for (const [index, source] of sources.entries()) {
      const compiler = isCxx(source) && cxx ? cxx : [...launcher, ...c];
      const flags = [...cflags, ...compileFlags, ...(sourceFlags.get(source) ?? [])];
      compileSeconds += await timed([...compiler, ...flags, "-c", source, "-o", objects[index]]);
    }
    return objects;
  };
  const objects = await compile(program);
  for (const library of libraries) {
    const archive = join(scratch, `lib${library.name}.a`);
    await timed(["ar", "rcs", archive, ...(await compile(library))]);
    objects.push(archive);
  }
  const linkFlags = [program, ...libraries].flatMap((part) => part.linkFlags);
  // A library in --cflags counts only after the objects that need it.
  const linkSeconds = await timed([...(cxx ?? c), ...objects, ...cflags, "-o", join(scratch, name), ...linkFlags]);
  for (const file of copies)
    cpSync(resolve(folder, file), inside(scratch, file), { recursive: true, dereference: true });
  for (const file of unique(data)) {
    const link = inside(scratch, file);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(resolve(folder, file), link);
  }
  return { compileSeconds, linkSeconds };
}

/** Where no `lit.local.cfg` says whether the exit status is part of the output, the reference shows it. */
function recordsExit({ folder, reference, script }: Program): boolean {
  if (!reference || !existsSync(join(folder, reference))) return false;
  return script.includes("HashProgramOutput") || /exit \d+\s*$/.test(readBytes(join(folder, reference)));
}

async function writeReference({ folder, reference = "" }: Program, built: Built, context: Context): Promise<Outcome> {
  const target = inside(folder, reference);
  const script = { ...built.script, verify: built.script.verify.filter(({ kind }) => kind !== "compare") };
  const outcome = await executeScript({ ...built, script }, context);
  replaceFile(`${script.base}.out`, target);
  return outcome;
}
