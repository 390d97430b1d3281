import type { Command } from "commander";
import type { Bug } from "../../store/bugs.js";
import { type CommonOptions, common } from "../options.js";
import { printResult } from "../output.js";

export function showCommand(program: Command): void {
  common(program.command("show"))
    .description("show one bug or finding in full")
    .argument("<id>", "a bug or a finding")
    .option("--source", "print only its self-checking C file")
    .option("--original", "show the program as it was found, before reduction")
    .action(async (id: string, options: CommonOptions & { source?: boolean; original?: boolean }) => {
      const { using, Workspace } = await import("../../store/workspace.js");
      const { findingDetails, findingText } = await import("../views/finding.js");
      await using(Workspace.read(options.dir), (workspace) => {
        const stored = workspace.findingFor(id);
        const finding = options.original ? { ...stored, reduced: undefined } : stored;
        const bug = workspace.bugs.get(finding.bug) as Bug;
        const details = findingDetails(finding);
        printResult(options, { ...bug, ...details }, () =>
          options.source ? details.source.trimEnd() : findingText(finding, bug),
        );
      });
    });
}
