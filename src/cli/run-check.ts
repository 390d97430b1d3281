import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { csmith } from "../../generators/peers/csmith.js";
import { UserError } from "../base/errors.js";
import { readText } from "../base/text.js";
import { flagsOf, levelOf, type Pipeline } from "../core/pipeline.js";
import { which } from "../process/which.js";
import type { Bug } from "../store/bugs.js";
import { using, Workspace } from "../store/workspace.js";
import { identify } from "../toolchain/identity.js";
import { levelsOf } from "../toolchain/levels.js";
import { checkPipeline } from "../toolchain/probe.js";
import { type Checked, check, type Verdict } from "../triage/check.js";
import { meaningFlags } from "../triage/screen.js";
import type { CheckOptions } from "./commands/check.js";
import { EXIT, interruption, printResult } from "./output.js";
import { compilerCommand, pipelinesOf } from "./request.js";
import { checkText, type Recorded } from "./views/check.js";

const LARGEST_FILE = 16 * 2 ** 20;
const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?\*\/|(["'])(?:\\[\s\S]|[^\\\n])*?\1/g;
const WORST_FIRST: readonly Verdict[] = ["bug", "undefined", "unstable", "suspect", "agrees"];

export async function checkFile(path: string, options: CheckOptions): Promise<void> {
  const signal = interruption();
  const source = sourceAt(path);
  const results: Checked[] = [];
  for (const given of pipelinesOf(options)) {
    const base = { ...given, cflags: [...(given.cflags ?? []), ...flagsNeededBy(source, path)] };
    const levels = options.levels?.map((level) => [level]) ?? (await levelsOf(base));
    const pipelines = await Promise.all(levels.map((flags) => exact({ ...base, flags }, source)));
    const reference =
      options.reference === undefined ? undefined : await exact(await referenceOf(options.reference, base), source);
    for (const pipeline of [...(options.levels ? pipelines : [pipelines[0]]), ...(reference ? [reference] : [])]) {
      await checkPipeline(pipeline, signal);
    }
    results.push(await check(source, pipelines, { reference, timeoutSeconds: options.timeout, signal }));
  }

  const [{ verdict, reason }] = results.toSorted(
    (a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict),
  );
  const found = results.flatMap(({ findings }) => findings);
  const recorded = await using(
    found.length > 0 ? Workspace.open(options.dir) : Workspace.read(options.dir),
    (workspace) =>
      found.map((finding): Recorded => {
        const stored = workspace.findingFor(workspace.findings.add(finding).id as string);
        return { finding: { ...stored, ...finding, reduced: undefined }, bug: workspace.bugs.get(stored.bug) as Bug };
      }),
  );
  const findings = recorded.map(({ finding: { id, kind, levels, suspect, warning, original }, bug }) => ({
    ...bug,
    id,
    bug: bug.id,
    kind,
    flags: flagsOf(original.pipeline),
    levels,
    suspect: suspect ?? null,
    warning: warning ?? null,
  }));
  printResult(options, { verdict, reason: reason ?? null, findings }, () =>
    checkText(path, verdict, reason, recorded, options.dir),
  );
  if (verdict === "bug") process.exitCode = EXIT.fault;
}

function sourceAt(path: string): string {
  const file = statSync(path, { throwIfNoEntry: false });
  if (file && !file.isFile()) throw new UserError(`${path} is not a file. Give one C file.`);
  if (file && file.size > LARGEST_FILE) throw new UserError(`${path} is larger than ${LARGEST_FILE / 2 ** 20} MB.`);
  const source = readText(path);
  if (source.trim() === "") throw new UserError(`${path} is empty. Give a whole program.`);
  // A finding stores its program as text, so a byte that is not UTF-8 would change the string that holds it.
  const damaged = [...source.matchAll(COMMENT_OR_LITERAL)].find(([token]) => /^["'].*\uFFFD/s.test(token));
  if (damaged && !isUtf8(readFileSync(path))) {
    const line = source.slice(0, damaged.index).split("\n").length;
    throw new UserError(
      `${path}:${line}: a literal is not UTF-8. Save the file as UTF-8, or write the bytes as escapes.`,
    );
  }
  return source;
}

function flagsNeededBy(source: string, path: string): string[] {
  const headers = [...source.matchAll(/^[ \t]*#[ \t]*include[ \t]*([<"].*?[>"])/gm)].map(([, header]) => header);
  const isCsmith = (header: string): boolean => header.slice(1, -1) === "csmith.h" && which("csmith") !== undefined;
  return [
    ...(headers.some((header) => header.startsWith('"') && !isCsmith(header)) ? [`-I${dirname(resolve(path))}`] : []),
    ...(headers.some(isCsmith) ? csmith.flags() : []),
    ...(headers.includes("<math.h>") ? ["-lm"] : []),
  ];
}

/** It builds at its lowest level, unless the user gave one. */
async function referenceOf(command: string, tested: Pipeline): Promise<Pipeline> {
  const cc = compilerCommand("--reference", command);
  const reference = { ...tested, cc, cflags: meaningFlags(tested) };
  return levelOf({ cc, flags: cc }) ? reference : { ...reference, flags: (await levelsOf(reference))[0] };
}

/** A compiler may fuse a multiplication with an addition at one level and not at another. */
async function exact(pipeline: Pipeline, source: string): Promise<Pipeline> {
  const { exactFloatFlags } = (await identify(pipeline.cc)).profile;
  return /\b(float|double)\b/.test(source) ? { ...pipeline, flags: [...pipeline.flags, ...exactFloatFlags] } : pipeline;
}
