#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { codeOf, explainsItself, messageOf, UserError } from "../base/errors.js";
import { didYouMean } from "../base/text.js";
import { commands } from "./commands/index.js";
import { applyConfig } from "./config.js";
import { EXIT } from "./output.js";

const { version } = createRequire(import.meta.url)("../../../package.json");

const program = new Command("fuzz").version(version).helpCommand(true).exitOverride().enablePositionalOptions();
for (const register of commands) register(program);
// A campaign needs no command, so commander would take a mistyped one for an excess argument.
// Commands inherit this setting when they are made, so it comes after them.
program.allowExcessArguments().hook("preAction", refuseUnknownCommand).hook("preAction", applyConfig);

function refuseUnknownCommand(root: Command, command: Command): void {
  if (command !== root || root.args.length === 0) return;
  const [word] = root.args;
  const names = root.commands.map((known) => known.name());
  throw new UserError(`no command is named "${word}". ${didYouMean(word, names)} "fuzz --help" lists them.`);
}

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
