import { type Command, Option } from "commander";
import type { Label } from "../../campaign/predictor/fit-model.js";
import { type CommonOptions, common, count, jobsOption } from "../options.js";
import { type SourceOptions, sourceOptions } from "../predictor-options.js";

export interface TrainOptions extends CommonOptions, SourceOptions {
  readonly campaign?: number;
  readonly label?: Label;
  readonly examples?: number;
  readonly csv?: string;
  readonly out?: string;
  readonly jobs: number;
}

export function trainCommand(program: Command): void {
  common(sourceOptions(program.command("train")))
    .description("train the predictor on what the workspace's campaigns have tested")
    .option("--campaign <n>", "whose generator, compilers and flags to train for (default: the latest)", count)
    .addOption(
      new Option("--label <name>", "what counts as a bug (default: findings, once there are 30)").choices([
        "findings",
        "behaviour",
      ] satisfies Label[]),
    )
    .option(
      "--examples <n>",
      "measure past programs until there are so many (default: 3000; 300 if that is slow)",
      count,
    )
    .option("--csv <file>", "also write the data set")
    .option("--out <file>", "also write the model here, for --model")
    .addOption(jobsOption())
    .action(async (options: TrainOptions) => {
      const { train } = await import("../run-train.js");
      await train(options);
    });
}
