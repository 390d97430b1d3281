import { gunzipSync, gzipSync } from "node:zlib";
import type { Database } from "better-sqlite3";
import { flagsOf } from "../core/pipeline.js";
import type { Bugs } from "./bugs.js";
import { type Finding, idOf, type Kind, type Reproducer } from "./finding.js";

/** What a list of findings shows of each. */
export interface FindingSummary {
  readonly id: string;
  readonly bug: string;
  readonly kind: Kind;
  readonly signature: string;
  /** The family, such as "gcc". */
  readonly compiler: string;
  readonly flags: readonly string[];
  readonly seed: string | null;
  readonly campaign: number | null;
  /** How much CPU time that campaign had used. */
  readonly cpuSeconds: number;
  readonly foundAt: string;
}

export interface StoredFinding extends Finding {
  readonly id: string;
  readonly bug: string;
  readonly reduced?: Reproducer;
}

export interface Sighting {
  readonly campaign: number;
  readonly cpuSeconds: number;
}

export interface Added {
  /** Absent if its bug has enough findings from this campaign: see `addSurplus`. */
  readonly id?: string;
  readonly bug: string;
  readonly isNewBug: boolean;
}

/** One campaign stores this many findings of one bug, and counts the rest. */
export const KEPT_FOR_A_BUG = 1000;

const pack = (value: unknown): Buffer => gzipSync(JSON.stringify(value));
const unpack = <T>(blob: Buffer): T => JSON.parse(gunzipSync(blob).toString());
const sizeOf = ({ files }: Reproducer): number => files.join("").length;

export function bestOf({ original, reduced }: StoredFinding): Reproducer {
  return reduced ?? original;
}

export class Findings {
  constructor(
    private readonly database: Database,
    private readonly bugs: Bugs,
  ) {}

  /** The finding is on disk when this returns. Adding it again changes nothing. */
  add(finding: Finding, sighting?: Sighting): Added {
    const add = this.database.transaction((): Added => {
      const id = idOf(finding);
      const known = this.database.prepare<[string], string>("SELECT bug FROM findings WHERE id = ?").pluck().get(id);
      const bug = known ? { id: known, isNew: false } : this.bugs.groupFor(finding);
      if (!known && sighting && this.isFull(bug.id, sighting.campaign)) return { bug: bug.id, isNewBug: false };
      if (!known) this.insert(id, bug.id, finding, sighting);
      if (sighting) this.database.prepare("INSERT OR IGNORE INTO sightings VALUES (?, ?)").run(sighting.campaign, id);
      return { id, bug: bug.id, isNewBug: bug.isNew };
    });
    return add.immediate();
  }

  /** Counts a finding that `add` did not store. */
  addSurplus(campaign: number, bug: string): void {
    this.database
      .prepare("INSERT INTO surplus VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET findings = findings + 1")
      .run(campaign, bug);
  }

  get(id: string): StoredFinding | undefined {
    const row = this.database
      .prepare<[string], { id: string; bug: string; original: Buffer; reduced: Buffer | null }>(
        "SELECT id, bug, original, reduced FROM findings JOIN details ON finding = id WHERE id = upper(?)",
      )
      .get(id);
    if (!row) return undefined;
    const reduced = row.reduced ? unpack<Reproducer>(row.reduced) : undefined;
    return { id: row.id, bug: row.bug, ...unpack<Finding>(row.original), reduced };
  }

  /** In the order in which they were found. */
  list(filter: { readonly bug?: string; readonly seed?: string } = {}): FindingSummary[] {
    const tests = ["true", ...(filter.bug ? ["bug = @bug"] : []), ...(filter.seed ? ["seed = @seed"] : [])];
    return this.database
      .prepare<object, Omit<FindingSummary, "flags"> & { flags: string }>(
        `SELECT id, bug, kind, signature, compiler, flags, seed, campaign, cpu_seconds AS cpuSeconds, found_at AS foundAt
        FROM findings WHERE ${tests.join(" AND ")} ORDER BY rowid`,
      )
      .all(filter)
      .map((row) => ({ ...row, flags: JSON.parse(row.flags) }));
  }

  /** How many a campaign came upon, stored or only counted. */
  countSeenBy(campaign: number): number {
    const count = this.database.prepare<object, number>(
      `SELECT (SELECT count(*) FROM sightings WHERE campaign = @campaign)
        + (SELECT coalesce(sum(findings), 0) FROM surplus WHERE campaign = @campaign)`,
    );
    return count.pluck().get({ campaign }) as number;
  }

  /** The original stays as it is. */
  setReduced(id: string, reduced: Reproducer): void {
    this.database.transaction(() => {
      this.database.prepare("UPDATE details SET reduced = ? WHERE finding = ?").run(pack(reduced), id);
      this.database
        .prepare("UPDATE findings SET is_reduced = 1, size = ?, flags = ? WHERE id = ?")
        .run(sizeOf(reduced), JSON.stringify(flagsOf(reduced.pipeline)), id);
    })();
  }

  private isFull(bug: string, campaign: number): boolean {
    const count = this.database.prepare<[string, number], number>(
      "SELECT count(*) FROM findings WHERE bug = ? AND campaign = ?",
    );
    return (count.pluck().get(bug, campaign) as number) >= KEPT_FOR_A_BUG;
  }

  private insert(id: string, bug: string, finding: Finding, sighting?: Sighting): void {
    this.database
      .prepare(
        `INSERT INTO findings (id, bug, campaign, kind, signature, compiler, flags, seed, size, cpu_seconds, found_at)
        VALUES (@id, @bug, @campaign, @kind, @signature, @compiler, @flags, @seed, @size, @cpuSeconds, @foundAt)`,
      )
      .run({
        id,
        bug,
        campaign: sighting?.campaign ?? null,
        kind: finding.kind,
        signature: finding.signature,
        compiler: finding.compiler.family,
        flags: JSON.stringify(flagsOf(finding.original.pipeline)),
        seed: finding.recipe?.seed ?? null,
        size: sizeOf(finding.original),
        cpuSeconds: Math.round(10 * (sighting?.cpuSeconds ?? 0)) / 10,
        foundAt: new Date().toISOString(),
      });
    this.database.prepare("INSERT INTO details (finding, original) VALUES (?, ?)").run(id, pack(finding));
  }
}
