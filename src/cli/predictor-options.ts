/** The options that say how candidates are judged. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { SOURCE_NAMES, type SourceName } from "../../models/features.js";
import { STRATEGY_NAMES, type StrategyName, strategyNamed } from "../../models/strategy.js";
import { messageOf } from "../base/errors.js";

export interface SourceOptions {
  /** By default `gcov` if there is an instrumented compiler, and else `shape`. */
  readonly features?: SourceName;
  readonly instrumentedCc?: string;
}

export interface PredictorOptions extends SourceOptions {
  readonly model?: string;
}

export function sourceOptions(command: Command): Command {
  return command
    .addOption(new Option("--features <source>", "what the predictor sees (default: shape)").choices(SOURCE_NAMES))
    .option("--instrumented-cc <command>", "a GCC with gcov counters, for --features gcov");
}

export function predictorOptions(command: Command): Command {
  return sourceOptions(command).option("--model <file>", "a model to use as it is, in place of the workspace's");
}

export function strategyOption(): Option {
  return new Option("--strategy <name>", `which programs to run: ${STRATEGY_NAMES.join(", ")}`)
    .argParser(strategy)
    .default("QO");
}

export function strategy(value: string): StrategyName {
  try {
    return strategyNamed(value);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error).replace(/^.*\. (?=Choose)/s, ""));
  }
}
