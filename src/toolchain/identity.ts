import { basename } from "node:path";
import { UserError } from "../base/errors.js";
import { run } from "../process/run.js";
import { which } from "../process/which.js";
import type { CompilerProfile } from "./profile.js";
import { dvm } from "./profiles/dvm.js";
import { genericProfile, PROFILES } from "./profiles/index.js";

/** Which compiler a command is. */
export interface Identity {
  readonly profile: CompilerProfile;
  /** Such as "12.2.0"; empty if the compiler does not say. */
  readonly version: string;
  /** The first line that `--version` prints. */
  readonly banner: string;
  /** Such as "x86_64-linux-gnu"; empty if the compiler does not say. */
  readonly triple: string;
}

/** How DVM's driver answers `--version`. */
const ASKS_FOR_COMMAND = /^Unknown command '--version'/;

const known = new Map<string, Promise<Identity>>();

/** Asks each compiler once. */
export function identify(cc: readonly string[]): Promise<Identity> {
  const key = cc.join("\0");
  const identity = known.get(key) ?? ask(cc);
  known.set(key, identity);
  return identity;
}

/** Has every compiler asked again. */
export function forgetIdentities(): void {
  known.clear();
}

async function ask(cc: readonly string[]): Promise<Identity> {
  if (cc.length === 0 || !which(cc[0])) {
    throw new UserError(`cannot find the compiler "${cc[0] ?? ""}". Install it, or name another with --cc.`);
  }
  const [text, machine] = await Promise.all(
    ["--version", "-dumpmachine"].map(async (flag) => {
      const { ok, stdout } = await run([...cc, flag], { limits: { cpuSeconds: 10 } });
      return ok || ASKS_FOR_COMMAND.test(stdout.toString()) ? stdout.toString().trim() : "";
    }),
  );
  if (ASKS_FOR_COMMAND.test(text)) return askDvm(cc);
  const banner = text.split("\n")[0];
  return {
    profile: PROFILES.find(({ identifies }) => identifies.test(text)) ?? genericProfile(basename(cc[0])),
    version: /\b\d+\.\d+\.\d+/.exec(banner.replace(/\(.*?\)/g, ""))?.[0] ?? "",
    banner,
    triple: /^[\w.]+-[\w.-]+$/.test(machine) ? machine : "",
  };
}

async function askDvm(cc: readonly string[]): Promise<Identity> {
  const text = (await run([...cc, "ver"], { limits: { cpuSeconds: 10 } })).stdout.toString();
  const version = dvm.identifies.exec(text)?.[1];
  if (!version) return { profile: genericProfile(basename(cc[0])), version: "", banner: "", triple: "" };
  return { profile: dvm, version, banner: `DVM-system ${version}`, triple: "" };
}
