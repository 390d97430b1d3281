import type { Command } from "commander";
import { bugsCommand } from "./bugs.js";
import { campaignCommand } from "./campaign.js";
import { checkCommand } from "./check.js";
import { compareCommand } from "./compare.js";
import { doctorCommand } from "./doctor.js";
import { equivCommand } from "./equiv.js";
import { evaluateCommand } from "./evaluate.js";
import { exportCommand } from "./export.js";
import { generateCommand } from "./generate.js";
import { markCommand } from "./mark.js";
import { reduceCommand } from "./reduce.js";
import { reportCommand } from "./report.js";
import { reproCommand } from "./repro.js";
import { showCommand } from "./show.js";
import { suiteCommand } from "./suite.js";
import { testCommand } from "./test.js";
import { trainCommand } from "./train.js";
import { triageCommand } from "./triage.js";
import { workerCommand } from "./worker.js";

/** Each entry declares one command. Its action imports the rest lazily, so that `fuzz --help` is quick. */
export const commands: readonly ((program: Command) => void)[] = [
  campaignCommand,
  bugsCommand,
  showCommand,
  reproCommand,
  checkCommand,
  reduceCommand,
  triageCommand,
  markCommand,
  generateCommand,
  testCommand,
  exportCommand,
  suiteCommand,
  compareCommand,
  trainCommand,
  evaluateCommand,
  reportCommand,
  equivCommand,
  workerCommand,
  doctorCommand,
];
