/** A summary for a CI job's page, or for mail. */
import { duration, plural } from "../base/text.js";
import { commandOf, placeOf, releasesOf } from "./bug-text.js";
import { accountOf, kindsOfNews, MOST_NEWS, verdictOf } from "./news.js";
import type { Overview } from "./overview.js";

export function markdownOf({ night, news, bugs }: Overview): string {
  const open = bugs.filter(({ status }) => status === "new" || status === "reported").length;
  const stock = `The workspace has ${plural(bugs.length, "bug")}, ${open} of them open.`;
  if (!night) return `## Sparfuzz: no campaign yet\n\n${stock}`;
  const work = `${plural(night.programs, "program")} and ${plural(night.checks, "check")} gave ${plural(night.findings, "finding")} in ${duration(night.cpuSeconds.total)} of CPU.`;
  const tables = kindsOfNews(news).map(([label, some]) =>
    [
      `### ${label}\n`,
      "| Bug | Kind | Compiler | Where | Releases | Findings |",
      "|---|---|---|---|---|--:|",
      ...some.slice(0, MOST_NEWS).map((bug) => {
        const texts = [commandOf(bug), placeOf(bug), releasesOf(bug)].map(code);
        return `| ${[bug.id, bug.kind, ...texts, bug.findings].join(" | ")} |`;
      }),
      ...(some.length > MOST_NEWS ? [`\nAnd ${some.length - MOST_NEWS} more.`] : []),
    ].join("\n"),
  );
  const account = accountOf(night).replace(/[\\`*_[\]<>&|]/g, "\\$&");
  return [`## Sparfuzz: ${verdictOf(news)}`, `${account} ${work} ${stock}`, ...tables].join("\n\n");
}

/** In a code span nothing is markup, a link or a mention. In a table, a bar must be escaped even there. */
function code(text: string): string {
  const flat = text.replace(/\s+/g, " ").replaceAll("`", "'").replace(/\\*\|/g, "\\|");
  return flat && `\`${flat}\``;
}
