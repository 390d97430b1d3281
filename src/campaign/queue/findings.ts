/** A stored finding's commands are run again later, so they never come from the queue. */
import { firstDifference } from "../../base/difference.js";
import { messageOf, UserError } from "../../base/errors.js";
import { splitWords } from "../../base/words.js";
import { levelOf, type Pipeline } from "../../core/pipeline.js";
import { decodeTrial, type StoredTrial } from "../../ir/trial.js";
import { validate } from "../../ir/validate.js";
import type { Finding } from "../../store/finding.js";
import type { Plan, Subject } from "../../store/plan.js";
import { PROFILES } from "../../toolchain/profiles/index.js";
import { isCandidateOf } from "../predictor/rounds.js";
import { seedsOf, type Unit } from "../unit.js";
import type { SentFinding } from "./messages.js";

export function sendable({ compiler, original, ...finding }: Finding, { subjects }: Plan): object {
  const { pipeline: used, ...reproducer } = original;
  const fixedPart = (pipeline: Pipeline): object => ({ ...pipeline, flags: levelOf(pipeline), callee: undefined });
  const isBase = (pipeline: Pipeline): boolean => !firstDifference(fixedPart(pipeline), fixedPart(used));
  const subject = subjects.findIndex(({ pipelines }) => pipelines.some(isBase));
  const pipeline = subjects[subject]?.pipelines.findIndex(isBase);
  return { ...finding, ...reproducer, subject, pipeline, flags: used.flags, hasCallee: used.callee !== undefined };
}

/** Throws a `UserError` unless this unit of this plan could have given the finding. */
export function received(sent: SentFinding, plan: Plan, unit: Unit): Finding {
  const { kind, signature, levels, recipe, suspect, warning, flags, hasCallee } = sent;
  const refuse = (why: string): UserError => new UserError(`a finding on the queue ${why}.`);
  const subject: Subject | undefined = plan.subjects[sent.subject];
  const base = subject?.pipelines[sent.pipeline];
  if (!base) throw refuse("names no pipeline of the campaign");
  const allowed = allowedFlags(subject, base);
  if (flags.some((flag) => !allowed.includes(flag))) throw refuse("has a flag that the campaign does not use");
  if (recipe.generator !== plan.generator || recipe.version !== plan.generatorVersion) {
    throw refuse("is from another generator");
  }
  if (!isCandidateOf(seedsOf(plan, unit), BigInt(recipe.seed))) throw refuse("has a seed outside its unit");
  const trial = sent.trial as StoredTrial | undefined;
  try {
    if (trial) validate(decodeTrial(trial).program);
  } catch (error) {
    throw refuse(`holds no valid program (${messageOf(error)})`);
  }
  const pipeline = { ...base, flags, ...(hasCallee && { callee: base.callee ?? base.cc }) };
  const { files, expected, limits, observed, rate } = sent;
  const original = { pipeline, files, trial, expected, limits, observed, rate };
  return { kind, signature, compiler: subject.compiler, levels, recipe, original, suspect, warning };
}

function allowedFlags({ randomFlags }: Subject, { flags }: Pipeline): string[] {
  const drawn = randomFlags ? [...randomFlags.machines, ...randomFlags.groups.flat().flatMap(splitWords), "-flto"] : [];
  return [...flags, ...drawn, ...PROFILES.flatMap(({ exactFloatFlags }) => exactFloatFlags)];
}
