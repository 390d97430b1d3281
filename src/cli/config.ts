import { existsSync } from "node:fs";
import type { Command, Option } from "commander";
import { messageOf, UserError } from "../base/errors.js";
import { didYouMean, readText } from "../base/text.js";

const DEFAULT_FILE = "fuzz.toml";
const FLAGS_ONLY = ["config", "version"];

/** Fills in the options that a command's own flags left open: from flags before its name, then from the settings file. */
export async function applyConfig(root: Command, command: Command): Promise<void> {
  if (command !== root) inheritFlags(root, command);
  const file: string | undefined = command.opts().config ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
  if (file === undefined) return;

  const known = [root, ...root.commands]
    .flatMap(({ options }) => options.map((option) => option.name()))
    .filter((name) => !FLAGS_ONLY.includes(name));
  for (const [key, value] of Object.entries(await readSettings(file))) {
    if (Object.prototype.toString.call(value) === "[object Object]") {
      throw new UserError(
        `${file}: settings are not grouped. Move those of [${key}] to the top, and remove the table.`,
      );
    }
    if (!known.includes(key)) {
      const meant = known.includes(`no-${key}`) ? [`no-${key}`] : known;
      throw new UserError(`${file}: unknown key "${key}". ${didYouMean(key, meant)}`);
    }
    const option = command.options.find((candidate) => candidate.name() === key);
    if (!option || rivalOf(option, command, "cli")) continue;
    const rival = rivalOf(option, command, "config");
    if (rival) throw new UserError(`${file}: give "${rival}" or "${key}", not both.`);
    try {
      command.setOptionValueWithSource(option.attributeName(), parseSetting(option, value), "config");
    } catch (error) {
      throw new UserError(`${file}: bad value for "${key}". ${messageOf(error)}`);
    }
  }
}

function inheritFlags(root: Command, command: Command): void {
  for (const option of root.options) {
    const name = option.attributeName();
    if (root.getOptionValueSource(name) !== "cli" || command.getOptionValueSource(name) === "cli") continue;
    if (!command.options.some((own) => own.long === option.long)) {
      throw new UserError(`${option.long} is not an option of "fuzz ${command.name()}"`);
    }
    command.setOptionValueWithSource(name, root.getOptionValue(name), "cli");
  }
}

/** The option itself, or one that it conflicts with, if that has a value from this source: `--programs` beats `hours`. */
function rivalOf(option: Option, command: Command, source: "cli" | "config"): string | undefined {
  const { conflictsWith } = option as Option & { conflictsWith: string[] };
  return [option.attributeName(), ...conflictsWith].find((name) => command.getOptionValueSource(name) === source);
}

async function readSettings(file: string): Promise<Record<string, unknown>> {
  const { parse } = await import("smol-toml");
  const text = readText(file);
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    // The parser quotes the lines around the mistake, and a queue's address may hold a password.
    throw new UserError(`${file}: ${messageOf(error).replace(/(:\/\/).*@/g, "$1")}`);
  }
}

/** Gives a setting the meaning that the same flag would have. A list stands for a repeated flag. */
function parseSetting(option: Option, value: unknown): unknown {
  if (!option.required && !option.optional) {
    if (typeof value !== "boolean") throw new Error("Give true or false.");
    return option.negate ? !value : value;
  }
  const values = [value].flat();
  if (values.length === 0 || values.some((item) => typeof item === "object" || typeof item === "boolean")) {
    throw new Error("Give a string, a number or a list of them.");
  }
  const parsed = values.reduce((earlier, item) => option.parseArg?.(String(item), earlier) ?? String(item), undefined);
  if (values.length > 1 && !Array.isArray(parsed)) throw new Error("Give one value, not a list.");
  return parsed;
}
