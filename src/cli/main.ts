#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { codeOf, explainsItself, messageOf } from "../base/errors.js";
import { commands } from "./commands/index.js";
import { applyConfig } from "./config.js";
import { EXIT } from "./output.js";

const program = new Command("fuzz").exitOverride().enablePositionalOptions().hook("preAction", applyConfig);
for (const register of commands) register(program);

// `fuzz bugs | head` closes the pipe early, which is no error.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.error;
  } else {
    console.error(explainsItself(error) ? `fuzz: ${messageOf(error)}` : error);
    process.exitCode = EXIT.error;
  }
}
