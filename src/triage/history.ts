/** Bisects a compiler's git history for the commit that brought a bug, and for the one that corrected it. */
import { relative } from "node:path";
import { UserError } from "../base/errors.js";
import { unique } from "../base/lists.js";
import { which } from "../process/which.js";
import type { Evidence } from "../store/finding.js";
import { type Bounds, narrow } from "./boundary.js";
import { type BuildContext, type BuildRecipe, Builds, git } from "./builds.js";
import { pipelineWith } from "./releases.js";
import type { Specimen } from "./specimen.js";

/** The search for any commit that fails gives up after so many, spread evenly. */
const MOST_SOUNDINGS = 64;

export class History {
  private constructor(
    /** Along first parents, the oldest first. */
    private readonly commits: readonly string[],
    private readonly builds: Builds,
  ) {}

  /** `revisions` is what `git rev-list` takes, such as "HEAD" or "v1..v2". */
  static async of(recipe: BuildRecipe, revisions: string, workspace: string, context: BuildContext): Promise<History> {
    const repo = await git(recipe.repo, ["rev-parse", "--show-toplevel"]);
    const list = ["rev-list", "--first-parent", "--reverse", "--end-of-options", revisions, "--"];
    const commits = (await git(repo, list, context.signal)).split("\n").filter(Boolean);
    if (commits.length === 0) throw new UserError(`${recipe.repo} has no commits in ${revisions}.`);
    return new History(commits, new Builds({ ...recipe, repo }, workspace, context));
  }

  /** Gives nothing if no commit was seen to fail. The commits of `known` bugs are tried first. */
  async span(specimen: Specimen, known: readonly Evidence[]): Promise<Evidence["commits"]> {
    const { commits, builds } = this;
    const { pipeline } = specimen.form;
    const inRepo = relative(builds.recipe.repo, which(pipeline.cc[0]) ?? "/");
    const answers = new Map<number, boolean | undefined>();
    const fails = async (at: number): Promise<boolean | undefined> => {
      if (answers.has(at)) return answers.get(at);
      const compiler = await builds.compilerAt(commits[at], inRepo.startsWith("..") ? undefined : inRepo);
      answers.set(at, compiler ? await specimen.fails(pipelineWith(pipeline, [compiler])) : undefined);
      return answers.get(at);
    };
    const placesOf = (some: readonly (string | undefined)[]): number[] =>
      some.map((commit) => commits.indexOf(commit ?? "")).filter((at) => at >= 0);

    const anchor = await this.anyFailing(fails, placesOf(builds.cached()));
    builds.demandOne();
    if (anchor === undefined) return undefined;
    const passes = async (at: number): Promise<boolean | undefined> => {
      const answer = await fails(at);
      return answer === undefined ? undefined : !answer;
    };
    const guesses = (end: "firstBad" | "firstGood"): number[][] => [
      placesOf(known.map(({ commits }) => commits?.[end])),
    ];
    const start = await narrow({ before: -1, after: anchor }, fails, guesses("firstBad"));
    const end = await narrow({ before: anchor, after: commits.length }, passes, guesses("firstGood"));
    const between = ({ before, after }: Bounds): string[] => commits.slice(before + 1, after);
    return {
      firstBad: commits[start.after],
      firstGood: commits[end.after],
      isOlder: start.before < 0,
      unsure: [...between(start), ...between(end)],
    };
  }

  /** Tries what is built already, the two ends, and then the middles of ever shorter stretches. */
  private async anyFailing(
    fails: (at: number) => Promise<boolean | undefined>,
    built: readonly number[],
  ): Promise<number | undefined> {
    const last = this.commits.length - 1;
    const spread = [last, 0];
    for (let parts = 2; parts <= MOST_SOUNDINGS; parts *= 2) {
      for (let part = parts - 1; part > 0; part -= 2) spread.push(Math.round((last * part) / parts));
    }
    for (const at of unique([...built.toSorted((a, b) => b - a), ...spread])) if (await fails(at)) return at;
    return undefined;
  }
}
