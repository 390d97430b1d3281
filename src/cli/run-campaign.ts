import { range } from "../base/lists.js";
import { runCampaign } from "../campaign/campaign.js";
import { LocalLane } from "../campaign/lane.js";
import { openLog } from "../campaign/log.js";
import { makePlan } from "../campaign/plan.js";
import type { Budget } from "../store/plan.js";
import { using, Workspace } from "../store/workspace.js";
import type { CampaignOptions } from "./commands/campaign.js";
import { EXIT, interruption, printResult } from "./output.js";
import { randomSeed, requestOf } from "./request.js";
import { headline } from "./views/bugs.js";
import { opening, summaryDocument, summaryText } from "./views/campaign.js";
import { progressDisplay } from "./views/progress.js";

export async function campaign(options: CampaignOptions): Promise<void> {
  const signal = interruption();
  const { strategy, randomFlags, mixCompilers } = options;
  const request = requestOf(options, options.seed ?? randomSeed());
  const plan = await makePlan({ ...request, strategy, randomFlags, mixCompilers });
  await using(Workspace.open(options.dir), async (workspace) => {
    const started = workspace.campaigns.start(plan, budgetOf(options));
    console.error(opening(started, options.jobs));
    const display = progressDisplay(started.budget);
    const standing = await runCampaign(started, {
      workspace,
      lanes: range(options.jobs).map(() => new LocalLane()),
      log: openLog(options.dir, started.id),
      signal,
      announce: (bug) => display.say(`Found ${headline(bug)}`),
      progress: display.update,
    }).finally(display.stop);
    printResult(options, summaryDocument(plan, standing), () => summaryText(plan, standing, options.dir));
    if (standing.bugs.some(({ status }) => status === "new")) process.exitCode = EXIT.fault;
  });
}

function budgetOf({ hours, minutes, programs }: CampaignOptions): Budget {
  return { seconds: hours ? 3600 * hours : minutes && 60 * minutes, programs };
}
