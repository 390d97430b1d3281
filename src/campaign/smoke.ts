/** Programs that pass, as regression tests. */
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { generatorNamed } from "../../generators/index.js";
import { UserError } from "../base/errors.js";
import { range } from "../base/lists.js";
import { nameOf } from "../core/pipeline.js";
import { type RegressionTest, smokeTest } from "../export/regression-test.js";
import type { LeftOut } from "../export/select.js";
import { FEATURES } from "../ir/features.js";
import { patientLimits } from "../triage/limits.js";
import { replay } from "../triage/replay.js";
import { standingAlone } from "../triage/reproducer.js";
import { makePlan, type Request, recipeOf } from "./plan.js";

const MOST_PROGRAMS = 10_000;

/** The levels and settings take turns by seed. Each program is built and run, and left out unless it passes. */
export async function smokeTests(
  request: Request,
  count: number,
  signal: AbortSignal,
): Promise<{ tests: RegressionTest[]; leftOut: LeftOut[] }> {
  const generator = generatorNamed(request.generator);
  if (count > MOST_PROGRAMS) throw new UserError(`--smoke takes at most ${MOST_PROGRAMS} programs.`);
  if (generator.kind !== "trials") {
    throw new UserError(`${generator.name}'s programs do not check themselves, so they make no smoke tests.`);
  }
  await generator.prepare?.();
  const plan = await makePlan(request);
  const drivers = plan.subjects.filter(({ compiler }) => compiler.family === "dvm");
  const [subject, another] = drivers.length > 0 ? drivers : plan.subjects;
  if (another) throw new UserError("smoke tests are checked with one compiler. Give one --cc.");
  const without = FEATURES.filter((feature) => !subject.features.includes(feature));

  const attempt = async (offset: number): Promise<RegressionTest | LeftOut> => {
    const seed = BigInt.asUintN(64, request.seed + BigInt(offset));
    const pipeline = subject.pipelines[Number(seed % BigInt(subject.pipelines.length))];
    const program = await standingAlone(generator.generate(recipeOf(plan, subject, seed)), pipeline, { without });
    const symptom = await replay(program, { ...patientLimits(pipeline), signal });
    if (symptom) return { id: `seed ${seed}`, reason: `it fails with ${nameOf(pipeline)} (${symptom.kind})` };
    return smokeTest({ compiler: subject.compiler, generator: generator.name, seed: String(seed) }, program);
  };
  const results = await pLimit(availableParallelism()).map(range(count), attempt);
  return { tests: results.filter((result) => "name" in result), leftOut: results.filter((result) => "id" in result) };
}
