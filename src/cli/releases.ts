import { splitWords } from "../base/words.js";
import { anchored } from "../process/which.js";
import { Releases } from "../triage/releases.js";

/** What `--releases` names. */
export async function releasesOf({
  releases,
}: {
  readonly releases?: readonly string[];
}): Promise<Releases | undefined> {
  return releases && Releases.of(releases.map((command) => anchored(splitWords(command))));
}
