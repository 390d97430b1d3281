import type { Command } from "commander";
import type { Bug } from "../../store/bugs.js";
import { type CommonOptions, common } from "../options.js";
import { printResult } from "../output.js";

export function bugsCommand(program: Command): void {
  common(program.command("bugs"))
    .description("list the distinct bugs")
    .option("--findings", "list every finding")
    .action(async (options: CommonOptions & { findings?: boolean }) => {
      const { using, Workspace } = await import("../../store/workspace.js");
      const { bugTables, findingDocument, findingTable, noBugs } = await import("../views/bugs.js");
      await using(Workspace.read(options.dir), (workspace) => {
        const findings = options.findings ? workspace.findings.list() : undefined;
        const bugs = workspace.bugs.list();
        const byId = new Map(bugs.map((bug) => [bug.id, bug]));
        const document = findings?.map((finding) => findingDocument(finding, byId.get(finding.bug) as Bug)) ?? bugs;
        printResult(options, document, () => {
          if (bugs.length === 0) return noBugs(options.dir);
          return findings ? findingTable(findings) : bugTables(bugs);
        });
      });
    });
}
