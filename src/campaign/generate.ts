import { generatorNamed } from "../../generators/index.js";
import { UserError } from "../base/errors.js";
import { range } from "../base/lists.js";
import { FEATURES, usesFloats } from "../ir/features.js";
import { printSelfChecking } from "../ir/print/self-checking.js";
import { makePlan, type Request, recipeOf } from "./plan.js";

const MOST_PROGRAMS = 10_000;

/** One C file with the programs that a campaign would test for the first `count` seeds. */
export async function generateFile(request: Request, count: number): Promise<string> {
  if (count > MOST_PROGRAMS)
    throw new UserError(`one file holds at most ${MOST_PROGRAMS} programs. Give a smaller --count.`);
  const generator = generatorNamed(request.generator);
  const plan = await makePlan(request);
  const [subject] = plan.subjects;
  const recipes = range(count).map((offset) =>
    recipeOf(plan, subject, BigInt.asUintN(64, request.seed + BigInt(offset))),
  );
  if (generator.kind === "files") {
    if (count > 1) throw new UserError(`${generator.name} makes one program a file. Leave out --count.`);
    const files = await generator.generate(recipes[0]);
    if (!files) throw new UserError(`${generator.name} fails on seed ${request.seed}. Try another.`);
    return files.join("\n");
  }
  await generator.prepare?.();
  const trials = recipes.map(generator.generate);
  const without = FEATURES.filter((feature) => !subject.features.includes(feature));
  const [file] = printSelfChecking(trials, {
    without,
    withStdio: generator.directives === "dvmh",
    suffixes: recipes.map(({ seed }) => `_${seed}`),
  });
  const advice = "/* Where the target has a fused multiply-add, build with -ffp-contract=off. */\n";
  return trials.some(({ program }) => usesFloats(program)) ? advice + file : file;
}
