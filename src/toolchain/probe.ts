/** Learns a pipeline's target and language by building and running small programs. */
import { UserError } from "../base/errors.js";
import { joinWords } from "../base/words.js";
import type { Pipeline } from "../core/pipeline.js";
import { FEATURES, type Feature } from "../ir/features.js";
import type { Target } from "../ir/types.js";
import { describeEnding } from "../process/run.js";
import { buildAndRun, buildCommands, runCommand } from "./build.js";

export interface Dialect {
  readonly target: Target;
  readonly features: readonly Feature[];
}

/** Each is the body of a function that returns 1 where the feature works. The rest of `FEATURES` is plain C99. */
const FEATURE_PROBES: Partial<Record<Feature, string>> = {
  // With x87 arithmetic, intermediate results have more range and precision than their type.
  floats: "volatile double x = 1e308; volatile float y = 16777216; return x * 10 / 10 != x && y + 1 - y == 0;",
  enums: "enum e { A }; return sizeof(enum e) == sizeof(int);",
  varargs:
    "__builtin_va_list rest; __builtin_va_start(rest, one); one = __builtin_va_arg(rest, int); __builtin_va_end(rest); return one;",
  int128: "unsigned __int128 x = one; return sizeof x == 16 && (double)(x << 100) / (x << 99) == 2;",
  "wide-bit-fields": "struct { long long a : 40; unsigned char b : 3; } s = {one, 1}; return s.a == s.b;",
  packed: "struct __attribute__((packed)) p { char c; int i; }; return sizeof(struct p) == 5;",
  noinline: "__attribute__((noinline)) int other(void); return one;",
  "case-ranges": "switch (one) { case 0 ... 3: return 1; } return 0;",
  builtins: `return __builtin_popcount(one) + __builtin_popcountll(one) + __builtin_parityll(one) + __builtin_clzll(one)
    + __builtin_ctz(one) + __builtin_clrsb(one) + __builtin_ffsll(one) + __builtin_bswap16(one) + __builtin_llabs(-one)
    + (__builtin_bswap64(one) >> 56) + (__builtin_bswap32(one) >> 24) == 356;`,
  "overflow-builtins":
    "short r; return __builtin_add_overflow(one, 32767, &r) && !__builtin_mul_overflow(one, 2LL, &r);",
  hints: "if (__builtin_expect(one > 1, 0)) __builtin_unreachable(); return one;",
  vectors: `typedef int v4 __attribute__((vector_size(16))); v4 v = {one, 2, 3, 4}; v = (v + v) & (v4)(v > -v);
    return sizeof v == 16 && v[3] == 8;`,
};

const TARGET_PROBES: Record<string, [needs: Feature | undefined, body: string]> = {
  int32: [undefined, "return sizeof(int) == 4 && sizeof(short) == 2;"],
  long64: [undefined, "return sizeof(long) == 8;"],
  charSigned: [undefined, "char c = -one; return c < 0;"],
  enumSigned: ["enums", "enum e { A } e = A; return e - one < 0;"],
  bigEndian: ["pointers", "int x = one; return *(char *)&x == 0;"],
};

export async function runsTrivially(pipeline: Pipeline): Promise<boolean> {
  const result = await buildAndRun(pipeline, ["int main(void) { return 0; }\n"]);
  return result.kind === "ran" && result.finished.ok;
}

/** Throws a `UserError` unless the pipeline builds and runs the simplest of programs. */
export async function checkPipeline(pipeline: Pipeline, signal?: AbortSignal): Promise<void> {
  const source = "int putchar(int);\nint main(void) {\n  putchar(89);\n  return 0;\n}\n";
  const result = await buildAndRun(pipeline, [source], { signal });
  const commands = buildCommands(pipeline).map(joinWords).join(" && ");
  if (result.kind === "fault") {
    const { output, signature } = result.fault;
    throw new UserError(
      `"${commands}" cannot build a trivial program. Check --cc, --cflags and --levels.\n${output.trim() || signature}`,
    );
  }
  const { ok, ending, stdout, stderr } = result.finished;
  if (ok && stdout.toString().startsWith("Y")) return;
  throw new UserError(
    `"${joinWords(runCommand(pipeline))}" fails on a trivial program built by "${commands}" (${ok ? "wrong output" : describeEnding(ending)}). ` +
      `${adviceOn(pipeline, stderr.toString())}\n${stderr.toString("utf8", 0, 500)}`.trim(),
  );
}

function adviceOn({ runUnder, tries, slowness }: Pipeline, complaint: string): string {
  if (tries || slowness) return "Check --threads, --cudas, --grids and --transform.";
  if (!runUnder) return "A cross compiler needs --run-under.";
  return /Could not open '.*\bld/.test(complaint)
    ? 'Add --cflags -static, or name the target\'s libraries, as in --run-under "qemu-aarch64 -L /usr/aarch64-linux-gnu".'
    : "Check --run-under.";
}

export async function probeDialect(pipeline: Pipeline, without: readonly Feature[] = []): Promise<Dialect> {
  await checkPipeline(pipeline);
  const wanted = FEATURES.filter((feature) => !without.includes(feature));
  const targetProbes = Object.entries(TARGET_PROBES).filter(([, [needs]]) => !needs || wanted.includes(needs));
  const answers = await answer(pipeline, [
    ...targetProbes.map(([name, [, body]]): Probe => [name, body]),
    ...wanted.flatMap((feature): Probe[] => (FEATURE_PROBES[feature] ? [[feature, FEATURE_PROBES[feature]]] : [])),
  ]);
  if (!answers.has("int32"))
    throw new UserError(`${joinWords(pipeline.cc)}: only targets with a 32-bit int are supported.`);
  return {
    target: {
      longBits: answers.has("long64") ? 64 : 32,
      charSigned: answers.has("charSigned"),
      enumSigned: answers.has("enumSigned"),
      littleEndian: !answers.has("bigEndian"),
    },
    features: wanted.filter((feature) => !FEATURE_PROBES[feature] || answers.has(feature)),
  };
}

export async function probeTarget(pipeline: Pipeline): Promise<Target> {
  return (
    await probeDialect(
      pipeline,
      FEATURES.filter((feature) => feature !== "enums" && feature !== "pointers"),
    )
  ).target;
}

type Probe = readonly [name: string, body: string];

/** The probes that return 1. They share one build, unless that fails. */
async function answer(pipeline: Pipeline, probes: readonly Probe[]): Promise<Set<string>> {
  const source = [
    "int putchar(int);",
    ...probes.map(([name, body], at) => `int probe${at}(int one${name === "varargs" ? ", ..." : ""}) { ${body} }`),
    "int main(void) {",
    ...probes.map(([name], at) => `  putchar(48 + probe${at}(${name === "varargs" ? "0, 1" : "1"}));`),
    "  return 0;\n}\n",
  ].join("\n");
  const result = await buildAndRun(pipeline, [source]);
  if (result.kind === "ran" && result.finished.ok) {
    const digits = result.finished.stdout.toString();
    return new Set(probes.filter((_, at) => digits[at] === "1").map(([name]) => name));
  }
  const passed = new Set<string>();
  for (const probe of probes.length > 1 ? probes : [])
    if ((await answer(pipeline, [probe])).size > 0) passed.add(probe[0]);
  return passed;
}
