/** Looks for undefined behaviour in C text, with a compiler other than the one under test. */
import { UserError } from "../base/errors.js";
import { joinWords } from "../base/words.js";
import type { Pipeline } from "../core/pipeline.js";
import { type Finished, hung } from "../process/run.js";
import { withScratch } from "../process/scratch.js";
import { build, type Executable, launch } from "../toolchain/build.js";
import { behaviourOf } from "../toolchain/faults.js";
import { identify } from "../toolchain/identity.js";
import { installed } from "../toolchain/installed.js";
import { checkPipeline } from "../toolchain/probe.js";
import { clang } from "../toolchain/profiles/clang.js";
import { gcc } from "../toolchain/profiles/gcc.js";
import type { TimeLimits } from "./limits.js";

/** One compiler's ways to build a program, all at -O0. Where the program is sound, all give the same. */
export interface Screener {
  readonly plain: Pipeline;
  readonly sanitized: readonly Pipeline[];
  /** Fills uninitialised memory with a pattern, where `plain` fills it with zeros. */
  readonly refilled?: Pipeline;
}

export type Screening =
  | { readonly kind: "clean"; readonly behaviour: string; readonly doubt?: string }
  | { readonly kind: "undefined" | "unstable" | "unknown"; readonly reason: string };

export type ScreenOptions = TimeLimits & { readonly signal?: AbortSignal };

const ENVIRONMENT = {
  ASAN_OPTIONS: "detect_leaks=0:detect_stack_use_after_return=1:allocator_may_return_null=1:symbolize=0",
  MSAN_OPTIONS: "allocator_may_return_null=1:symbolize=0",
  UBSAN_OPTIONS: "symbolize=0",
};
const SANITIZERS = ["address,undefined,float-cast-overflow", "memory"];
const REPORT = /^.*runtime error: .*|(?<=(?:ERROR|WARNING): )(?:Address|Memory|UndefinedBehavior)Sanitizer: [\w-]+/m;
const UNSEQUENCED = /^.*warning: .*\[-W(?:unsequenced|sequence-point)\]/m;
const DOUBTFUL = /^.*warning: .*\[-W(?:return-type|return-stack-address|return-local-addr)\]/m;
const WARNINGS = ["-Wsequence-point", "-Wreturn-type"];
/** Options that steer one compiler, and leave the meaning of a program alone. */
const STEERING =
  /^-(O|W(?!l,)|w$|-param|mllvm|march|mtune|f(?!wrapv|(un)?signed-|no-strict-|openmp|common|short-|pack-|gnu89))/;
const LONGEST_BUILD_SECONDS = 120;
const RERUNS = 2;
/** Sanitizers slow a program down by about this much. */
const SLOWDOWN = 5;

const screeners = new Map<string, Promise<Screener | undefined>>();

/** Clang comes first, since only it can see a read of uninitialised memory. */
export function screenerFor(tested: Pipeline): Promise<Screener | undefined> {
  const key = JSON.stringify([tested.cc, tested.cflags]);
  const screener = screeners.get(key) ?? findScreener(tested);
  screeners.set(key, screener);
  return screener;
}

async function findScreener(tested: Pipeline): Promise<Screener | undefined> {
  const own = await identify(tested.cc);
  const cflags = meaningFlags(tested);
  for (const command of [clang, gcc].flatMap(installed)) {
    const { profile, version } = await identify([command]);
    if (profile === own.profile && version === own.version) continue;
    const variant = (flags: readonly string[], env = {}): Pipeline => ({
      cc: [command],
      flags: ["-O0", ...profile.exactFloatFlags, ...flags],
      cflags,
      env: { ...ENVIRONMENT, ...env },
    });
    const sanitized = await working(
      SANITIZERS.map((names) => variant([`-fsanitize=${names}`, "-fno-sanitize-recover=all"])),
    );
    if (sanitized.length === 0) continue;
    const [zeroed] = await working([variant([...WARNINGS, "-ftrivial-auto-var-init=zero"])]);
    const [refilled] = await working([variant(["-ftrivial-auto-var-init=pattern"], { MALLOC_PERTURB_: "90" })]);
    return { plain: zeroed ?? variant(WARNINGS), sanitized, refilled };
  }
  return undefined;
}

/** The options that another compiler needs to read a program as this pipeline does. */
export function meaningFlags({ cc, cflags = [] }: Pipeline): string[] {
  const options = [...cc.filter((word) => /^-[mfDI]/.test(word)), ...cflags];
  return options.filter((flag, at) => !STEERING.test(flag) && options[at - 1] !== "-mllvm");
}

async function working(pipelines: readonly Pipeline[]): Promise<Pipeline[]> {
  const found: Pipeline[] = [];
  for (const pipeline of pipelines) {
    try {
      await checkPipeline(pipeline);
      found.push(pipeline);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return found;
}

export function screen(
  files: readonly string[],
  screener: Screener | undefined,
  options: ScreenOptions,
): Promise<Screening> {
  const unknown = (reason: string): Screening => ({ kind: "unknown", reason });
  if (!screener)
    return Promise.resolve(unknown("no other compiler with sanitizers is installed (on Debian: apt install clang)"));
  const { plain, sanitized, refilled } = screener;
  const name = joinWords(plain.cc);
  const limits = { ...options, compileSeconds: LONGEST_BUILD_SECONDS, runSeconds: SLOWDOWN * options.runSeconds };
  return withScratch(async (scratch) => {
    const built = await build(plain, files, { ...limits, scratch });
    if (built.kind === "fault") return unknown(`${name} does not build it`);
    const unsequenced = UNSEQUENCED.exec(built.log)?.[0];
    if (unsequenced) return { kind: "undefined", reason: unsequenced };
    const first = await launch(built, options);

    const others: Finished[] = [];
    for (const pipeline of [...sanitized, ...(refilled ? [refilled] : [])]) {
      const other = await build(pipeline, files, { ...limits, scratch });
      if (other.kind === "fault") return unknown(`${name} does not build it with sanitizers`);
      // An endless loop may follow from undefined behaviour, which a sanitizer reports long before the limit.
      const finished = await launch(other, hung(first.ending) ? options : limits);
      const report = REPORT.exec(finished.stderr.toString())?.[0];
      if (report) return { kind: "undefined", reason: report };
      if (hung(finished.ending)) return unknown(`it does not finish when ${name} builds it with sanitizers`);
      others.push(finished);
    }

    const behaviour = behaviourOf(first);
    const differs = (finished: Finished): boolean => behaviourOf(finished) !== behaviour;
    if (await varies(built, behaviour, options))
      return { kind: "unstable", reason: "its output varies from run to run" };
    if (refilled && differs(others[others.length - 1])) {
      return { kind: "undefined", reason: "its output depends on what uninitialised memory holds" };
    }
    if (others.some(differs))
      return { kind: "unstable", reason: "its output depends on the layout of memory, as an address does" };
    return { kind: "clean", behaviour, doubt: DOUBTFUL.exec(built.log)?.[0] };
  });
}

export async function varies(built: Executable, behaviour: string, options: ScreenOptions): Promise<boolean> {
  for (let run = 0; run < RERUNS; run++) if (behaviourOf(await launch(built, options)) !== behaviour) return true;
  return false;
}
