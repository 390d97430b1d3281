import type { Command } from "commander";
import { compareCommand } from "./compare.js";
import { suiteCommand } from "./suite.js";

/** Each entry declares one command. Its action imports the rest lazily, so that `fuzz --help` is quick. */
export const commands: readonly ((program: Command) => void)[] = [suiteCommand, compareCommand];
