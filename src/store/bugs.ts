import type { Database } from "better-sqlite3";
import { digest, type Finding, groupOf, type Kind } from "./finding.js";

export type Status = "new" | "suspect" | "reported" | "fixed" | "ignored";

/** A group of findings with one cause. Its kind, flags and seed are those of its best finding. */
export interface Bug {
  readonly id: string;
  readonly kind: Kind;
  readonly signature: string;
  /** The family, such as "gcc". */
  readonly compiler: string;
  readonly flags: readonly string[];
  readonly seed: string | null;
  readonly findings: number;
  /** The id of the finding to show: the smallest reduced one, or else the smallest. */
  readonly best: string;
  readonly status: Status;
  readonly url: string | null;
  /** How much CPU time its first campaign had used when it came. */
  readonly firstSeenCpuSeconds: number;
  readonly firstSeenAt: string;
  readonly pass: string | null;
  readonly firstBad: string | null;
  readonly firstGood: string | null;
}

const SELECT = `
  SELECT bugs.id, best.kind, best.signature, best.compiler, best.flags, best.seed,
    (SELECT count(*) FROM findings WHERE bug = bugs.id)
      + (SELECT coalesce(sum(findings), 0) FROM surplus WHERE bug = bugs.id) AS findings,
    best.id AS best, status, url, first.cpu_seconds AS firstSeenCpuSeconds, first.found_at AS firstSeenAt,
    pass, first_bad AS firstBad, first_good AS firstGood
  FROM bugs
  JOIN findings best ON best.id = (SELECT id FROM findings WHERE bug = bugs.id ORDER BY is_reduced DESC, size, id LIMIT 1)
  JOIN findings first ON first.rowid = (SELECT min(rowid) FROM findings WHERE bug = bugs.id)`;

type Row = Omit<Bug, "flags"> & { readonly flags: string };

export class Bugs {
  constructor(private readonly database: Database) {}

  /** In the order of their first findings. */
  list(): Bug[] {
    return this.select("ORDER BY first.rowid");
  }

  /** Those that a campaign came upon, whether or not it was the first to. */
  seenBy(campaign: number): Bug[] {
    return this.select(
      `WHERE bugs.id IN (
        SELECT bug FROM sightings JOIN findings ON id = finding WHERE sightings.campaign = @campaign
        UNION SELECT bug FROM surplus WHERE campaign = @campaign)
      ORDER BY first.rowid`,
      { campaign },
    );
  }

  /** The id of a bug that was merged leads to the bug that it is now a part of. */
  get(id: string): Bug | undefined {
    const merged = this.database.prepare<[string], string | null>("SELECT merged_into FROM bugs WHERE id = upper(?)");
    const into = merged.pluck().get(id);
    return into ? this.get(into) : this.select("WHERE bugs.id = upper(@id)", { id })[0];
  }

  /**
   * The bug that a finding goes to before triage, made if need be. A likeness this rough is no reason to hide a finding,
   * so it never joins a bug that the user has dealt with.
   */
  groupFor(finding: Finding): { readonly id: string; readonly isNew: boolean } {
    const grouping = groupOf(finding);
    const alike = this.database
      .prepare<[string], { id: string; open: number }>(
        "SELECT id, merged_into IS NULL AND status IN ('new', 'suspect') AS open FROM bugs WHERE grouping = ? ORDER BY rowid",
      )
      .all(grouping);
    const open = alike.find((bug) => bug.open);
    if (open) return { id: open.id, isNew: false };
    const id = `B${digest(7, grouping, alike.length)}`;
    this.database
      .prepare("INSERT INTO bugs (id, grouping, status) VALUES (?, ?, ?)")
      .run(id, grouping, finding.suspect ? "suspect" : "new");
    return { id, isNew: true };
  }

  private select(clauses: string, parameters: object = {}): Bug[] {
    const rows = this.database.prepare<object, Row>(`${SELECT} ${clauses}`).all(parameters);
    return rows.map((row) => ({ ...row, flags: JSON.parse(row.flags) }));
  }
}
