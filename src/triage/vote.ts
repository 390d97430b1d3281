/** A compiler of another family gets a vote. Where it fails in the same way, the mistake is most likely ours. */
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../base/errors.js";
import { levelOf, type Pipeline } from "../core/pipeline.js";
import type { Target } from "../ir/types.js";
import { identify } from "../toolchain/identity.js";
import { installed } from "../toolchain/installed.js";
import { probeTarget } from "../toolchain/probe.js";
import { PROFILES } from "../toolchain/profiles/index.js";
import { type ReplayOptions, replay } from "./replay.js";
import type { Failing } from "./reproducer.js";

const voters = new Map<string, Promise<Pipeline | undefined>>();

/** An installed compiler of another family that builds for the same target, with the same arguments if it takes them. */
export function voterFor(pipeline: Pipeline, target: Target): Promise<Pipeline | undefined> {
  const key = JSON.stringify([pipeline.cc, pipeline.cflags]);
  const voter = voters.get(key) ?? findVoter(pipeline, target);
  voters.set(key, voter);
  return voter;
}

async function findVoter({ cc, cflags, runUnder }: Pipeline, target: Target): Promise<Pipeline | undefined> {
  const {
    profile: { family },
    triple,
  } = await identify(cc);
  for (const command of PROFILES.filter((profile) => profile.family !== family).flatMap(installed)) {
    // On some systems `gcc` is Clang.
    if ((await identify([command])).profile.family === family) continue;
    const plain = { cc: [command], flags: [] };
    const sameModel = [
      ...(target.longBits === 32 ? ["-m32"] : []),
      target.charSigned ? "-fsigned-char" : "-funsigned-char",
      ...(cflags ?? []).filter((flag) => flag === "-fopenmp"),
    ];
    // Clang builds for any target whose libraries are installed. It is the only voter for a big-endian one.
    const cross = runUnder && triple ? [{ ...plain, cflags: [`--target=${triple}`, ...(cflags ?? [])], runUnder }] : [];
    for (const voter of [
      ...cross,
      { ...plain, cflags: [...cc.slice(1), ...(cflags ?? [])] },
      { ...plain, cflags: sameModel },
    ]) {
      if (await builds(voter, target)) return voter;
    }
  }
  return undefined;
}

async function builds(voter: Pipeline, target: Target): Promise<boolean> {
  try {
    return isDeepStrictEqual(await probeTarget(voter), target);
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** Why a finding is suspect, if the other compiler makes it so. A crash is a bug whatever the program means. */
export async function vote(
  { symptom, reproducer }: Failing,
  target: Target,
  options: ReplayOptions,
): Promise<string | undefined> {
  if (symptom.kind === "crash" || symptom.kind === "compile-timeout") return undefined;
  const voter = await voterFor(reproducer.pipeline, target);
  if (!voter) return undefined;
  const { profile, banner } = await identify(voter.cc);
  const flags = [levelOf(reproducer.pipeline), ...profile.exactFloatFlags].filter(Boolean);
  const { env, tries } = reproducer.pipeline;
  const other = await replay({ ...reproducer, pipeline: { ...voter, flags, env, tries } }, options);
  const sameValue =
    other?.signature === symptom.signature && (other.signature !== "" || other.observed === symptom.observed);
  const agrees = other?.kind === symptom.kind && (symptom.kind === "rejects-valid" || sameValue);
  return agrees ? `${banner} fails in the same way` : undefined;
}
