/**
 * Looks for false reports from mutants that keep their parent's meaning. It tests only those, as a campaign does, and
 * stores what they find in a workspace. Whether each finding is true is then for the reader of `fuzz show` to say.
 *
 * node dist/bench/keeping.js --cc gcc-16 --corpus TESTS --mutants 10000
 */
import { mutantsOf } from "../generators/mutate/index.js";
import { Bill } from "../src/campaign/bill.js";
import { makePlan } from "../src/campaign/plan.js";
import { recipeOf, seedsOf, testSeeds } from "../src/campaign/unit.js";
import type { Finding } from "../src/store/finding.js";
import { Workspace } from "../src/store/workspace.js";
import { Executor } from "../src/toolchain/executor.js";
import { settings } from "./support/options.js";

const { cc, corpus, mutants, seed, dir } = settings({
  cc: "gcc",
  corpus: "",
  mutants: 10_000,
  seed: 0,
  dir: ".fuzz-bench",
});
const executor = new Executor();
const plan = await makePlan(
  {
    seed: BigInt(seed),
    strategy: "QO",
    generators: ["mutate"],
    pipelines: [{ cc: [cc], flags: [] }],
    ...(corpus && { corpus: [corpus] }),
    without: [],
    timeoutSeconds: 10,
  },
  executor,
);
const [track] = plan.tracks;
const [subject] = track.subjects;
const workspace = Workspace.open(dir);
const campaign = workspace.campaigns.start(plan, {}, {}).id;
const found = async (finding: Finding): Promise<void> => {
  const { bug } = workspace.findings.add(finding, { campaign, cpuSeconds: 0, triages: false });
  console.log(`${bug}: ${finding.kind} ${finding.signature}, from ${finding.original.descent?.path}`);
};

let tested = 0;
for (let position = 0; tested < mutants; position++) {
  const seeds = seedsOf(plan, { position, size: track.unitSize });
  const recipes = seeds.map((each) => recipeOf(track, subject, each));
  const made = (await mutantsOf(recipes, { track, subject, executor }, 1)).filter(
    ({ body }) => body.oracle === "self-check",
  );
  tested += made.length - (await testSeeds(track, seeds, { executor, found, bill: new Bill() }, made)).refused;
  process.stderr.write(`${tested}\r`);
}
console.log(`${tested} mutants kept their parent's meaning, and were tested.`);
workspace.close();
