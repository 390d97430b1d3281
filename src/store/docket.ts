/** Triage's side of the store: what waits, what has been learnt, and which bug each finding is filed under. */

import { groupBy } from "../base/lists.js";
import type { Kind } from "../core/symptom.js";
import { type Bug, type Bugs, isMarked, type Status } from "./bugs.js";
import type { Database } from "./database.js";
import { type Evidence, realmOf } from "./finding.js";
import { type Findings, KEPT_FOR_A_BUG, type StoredFinding } from "./findings.js";

/** A finding that triage has looked at. */
export interface Examined {
  readonly id: string;
  readonly bug: string;
  /** Of its bug. */
  readonly status: Status;
  readonly tie: string | null;
  /** Its bug's id and mark go wherever it goes. */
  readonly holdsBug: boolean;
  readonly kind: Kind;
  readonly signature: string;
  readonly realm: string;
  readonly grouping: string;
  /** A typed tree, which reduces in seconds; a mutant; C text from a peer generator; or a user's file. */
  readonly origin: "tree" | "mutant" | "peer" | "user";
  readonly size: number;
  readonly evidence: Evidence;
}

/** Findings with one cause. */
export interface Cluster {
  readonly lead: Examined;
  /** Each with the reason why it is like the lead. */
  readonly members: { readonly finding: Examined; readonly tie: string }[];
}

/** The findings of one rough group that wait. */
export interface Queue extends Pick<Bug, "kind" | "signature"> {
  readonly grouping: string;
  readonly generator: string | null;
  readonly findings: number;
  /** How many of the group have been looked at, and how many bugs those turned out to be. */
  readonly examined: number;
  readonly bugs: number;
  /** Whether all are known to be no regression, or no fault of the compiler's. */
  readonly isMinor: boolean;
  /** Whether all are filed under bugs that the user has marked. */
  readonly isMarked: boolean;
}

export interface Construct extends Pick<Bug, "id" | "status" | "kind" | "signature" | "compiler" | "findings"> {
  readonly shape: readonly string[];
  readonly origin: Examined["origin"];
  readonly generator: string | null;
}

interface BugRow {
  id: string;
  status: Status;
  lead: string | null;
  /** The finding that the id stays with: the one that the user marked, or else the first to be tied to the bug. */
  anchor: string | null;
  merged_into: string | null;
}

type Claim = BugRow & { anchor: string };

const IS_MARKED = "status NOT IN ('new', 'suspect')";

export const LEADS = "it stands for the bug";

export class Docket {
  constructor(
    private readonly database: Database,
    private readonly bugs: Bugs,
    private readonly findings: Findings,
  ) {}

  queues(): Queue[] {
    return this.database.rows<Queue>(`SELECT grouping, kind, signature, generator,
          count(*) AS findings, count(finding) AS examined,
          count(DISTINCT iif(finding IS NULL, NULL, bug)) AS bugs,
          min(regression IS 0 OR kind IN ('unsupported', 'crash-after-error')) AS isMinor,
          min(${IS_MARKED}) AS isMarked
        FROM findings JOIN bugs ON bugs.id = bug LEFT JOIN evidence ON finding = findings.id AND tie IS NOT NULL
        GROUP BY grouping HAVING max(tie IS NULL AND NOT is_stale) ORDER BY min(findings.rowid)`);
  }

  /** Programs that a user has marked come first, then the latest campaign's, in the order in which they were found. */
  waiting(grouping: string): { id: string; isLead: boolean }[] {
    return this.database.rows<{ id: string; isLead: boolean }>(
      `SELECT id, EXISTS (SELECT 1 FROM bugs WHERE lead = findings.id) AS isLead FROM findings
        WHERE grouping = ? AND tie IS NULL AND NOT is_stale ORDER BY isLead DESC, campaign DESC, rowid`,
      grouping,
    );
  }

  /** A campaign's findings that only look like a marked bug. Each may be a new one, until triage ties it. */
  doubtful(campaign: number): { id: string; lead: string | null }[] {
    return this.database.rows(
      `SELECT findings.id, lead FROM sightings JOIN findings ON findings.id = finding JOIN bugs ON bugs.id = bug
      WHERE sightings.campaign = ? AND tie IS NULL AND ${IS_MARKED} AND regression IS NOT 0
        AND findings.id IS NOT lead AND findings.id IS NOT anchor ORDER BY findings.rowid`,
      campaign,
    );
  }

  /** Moves those to bugs with no mark. Triage can still take them back. */
  release(campaign: number): void {
    this.database.transaction(() => {
      for (const { id } of this.doubtful(campaign)) {
        const bug = this.bugs.groupFor(this.findings.get(id) as StoredFinding);
        this.database.run("UPDATE findings SET bug = ? WHERE id = ?", bug.id, id);
      }
    });
  }

  isWaiting(id: string): boolean {
    return this.database.row("SELECT 1 FROM findings WHERE id = ? AND tie IS NULL", id) !== undefined;
  }

  /** What is known of each bug. */
  known(): Evidence[] {
    return this.database
      .values<string>("SELECT facts FROM bugs JOIN evidence ON finding = lead WHERE merged_into IS NULL")
      .map((facts) => JSON.parse(facts));
  }

  /**
   * The shape of each bug's reduced lead, with the number of findings that are tied to the bug or like it. Other edits may
   * lead to the same crash, so every reduced mutant has a row.
   */
  constructs(): Construct[] {
    const rows = this.database.rows<Omit<Construct, "shape"> & { facts: string }>(
      `SELECT bugs.id, status, kind, signature, compiler, origin, findings.generator, facts,
        (SELECT count(*) FROM findings WHERE bug = bugs.id)
        + (SELECT total(findings) FROM surplus WHERE bug = bugs.id) AS findings
      FROM evidence JOIN findings ON findings.id = finding JOIN bugs ON bugs.id = findings.bug
      WHERE facts ->> 'isReduced' AND (origin = 'mutant' OR origin = 'tree' AND finding = lead)`,
    );
    return rows
      .map(({ facts, ...row }) => ({ ...row, shape: JSON.parse(facts).shape ?? [] }))
      .filter(({ shape }) => shape.length > 0);
  }

  examined(): Examined[] {
    return this.database
      .rows<
        Omit<Examined, "evidence"> & { facts: string }
      >(`SELECT findings.id, bug, status, tie, kind, signature, realm, grouping, origin, size, facts,
          findings.id IS lead OR findings.id IS anchor AS holdsBug
        FROM evidence JOIN findings ON findings.id = finding JOIN bugs ON bugs.id = bug ORDER BY findings.rowid`)
      .map(({ facts, ...row }) => ({ ...row, evidence: JSON.parse(facts) }));
  }

  learn(finding: StoredFinding, evidence: Evidence): void {
    this.database.run(
      "INSERT OR REPLACE INTO evidence VALUES (?, ?, ?, ?)",
      finding.id,
      realmOf(finding),
      originOf(finding),
      JSON.stringify(evidence),
    );
    this.database.run("UPDATE findings SET is_stale = 0 WHERE id = ?", finding.id);
  }

  /** For a finding that its compiler no longer shows. Campaigns leave it alone from then on. */
  setStale(id: string): void {
    this.database.run("UPDATE findings SET is_stale = 1 WHERE id = ?", id);
  }

  /** Makes a finding from an earlier campaign count for this one too. */
  sight(campaign: number, id: string): void {
    this.database.run("INSERT OR IGNORE INTO sightings VALUES (?, ?)", campaign, id);
  }

  isSighted(campaign: number, id: string): boolean {
    return this.database.row("SELECT 1 FROM sightings WHERE campaign = ? AND finding = ?", campaign, id) !== undefined;
  }

  /** Makes each cluster a bug. An examined finding that is in none of them goes back to waiting, where it is. */
  file(examined: readonly Examined[], clusters: readonly Cluster[]): void {
    const rows = this.database.rows<BugRow>("SELECT * FROM bugs ORDER BY rowid");
    const claims = claimsOn(clusters, rows);
    const loose = new Set(examined);
    for (const { lead, members } of clusters) {
      const all = [{ finding: lead, tie: LEADS }, ...members];
      const bug = this.settle(claims.get(lead) ?? [], lead);
      for (const { finding, tie } of all) {
        loose.delete(finding);
        if (finding.bug !== bug || finding.tie !== tie)
          this.database.run("UPDATE findings SET bug = ?, tie = ? WHERE id = ?", bug, tie, finding.id);
        if (finding.tie === null) this.reopenFor(finding.id, bug);
      }
      const plain = members.filter(({ finding }) => !finding.evidence.isReduced && finding.origin !== "user");
      for (const { finding } of plain.slice(KEPT_FOR_A_BUG)) this.onlyCount(finding.id, bug);
    }
    for (const { id, tie } of loose)
      if (tie !== null) this.database.run("UPDATE findings SET tie = NULL WHERE id = ?", id);
  }

  /** Chooses the id that stays among those that claim one cluster, and makes the others its aliases. */
  private settle(heirs: readonly Claim[], lead: Examined): string {
    const rank = ({ status, merged_into }: BugRow): number => (merged_into ? 2 : isMarked(status) ? 0 : 1);
    const [heir, ...others] = heirs.toSorted((a, b) => rank(a) - rank(b));
    const id = heir?.id ?? this.bugs.open(lead.id, !!this.findings.get(lead.id)?.suspect);
    if (heir?.lead !== lead.id || heir.merged_into) {
      this.database.run(
        "UPDATE bugs SET lead = ?, anchor = ?, merged_into = NULL WHERE id = ?",
        lead.id,
        heir?.anchor ?? lead.id,
        id,
      );
    }
    for (const other of others.filter(({ merged_into }) => merged_into !== id)) {
      const names = { id, other: other.id, anchor: other.anchor };
      for (const statement of [
        "UPDATE bugs SET url = coalesce(url, (SELECT url FROM bugs WHERE id = @other)) WHERE id = @id",
        "UPDATE bugs SET merged_into = @id, lead = NULL, anchor = @anchor WHERE id = @other",
        "UPDATE findings SET bug = @id WHERE bug = @other",
        `INSERT INTO surplus SELECT campaign, @id, findings FROM surplus WHERE bug = @other
        ON CONFLICT DO UPDATE SET findings = findings + excluded.findings`,
        "DELETE FROM surplus WHERE bug = @other",
      ]) {
        this.database.run(statement, names);
      }
    }
    return id;
  }

  /** A finding from before the bug's program passed says nothing against the fix. */
  private reopenFor(id: string, bug: string): void {
    const version = this.database.value<string>(
      `SELECT version FROM findings WHERE id = @id
        AND coalesce(campaign >= (SELECT max(campaign) FROM rechecks WHERE bug = @bug), true)`,
      { id, bug },
    );
    if (version !== undefined) this.bugs.cameBack(bug, version);
  }

  private onlyCount(id: string, bug: string): void {
    if (this.database.row("SELECT 1 FROM bugs WHERE ? IN (lead, anchor)", id)) return;
    for (const campaign of this.database.values<number>("SELECT campaign FROM sightings WHERE finding = ?", id))
      this.findings.addSurplus(campaign, bug);
    this.database.run("DELETE FROM findings WHERE id = ?", id);
  }
}

export function originOf({ original, recipe }: StoredFinding): Examined["origin"] {
  return original.trial ? "tree" : original.descent ? "mutant" : recipe ? "peer" : "user";
}

/** The bugs that each cluster, known by its lead, may be. An anchor that waits again leaves the bug with its lead. */
function claimsOn(clusters: readonly Cluster[], rows: readonly BugRow[]): Map<Examined | undefined, Claim[]> {
  const placed = clusters.flatMap(({ lead, members }) =>
    [lead, ...members.map(({ finding }) => finding)].map((finding) => ({ finding, lead })),
  );
  const leadOf = new Map<string | null, Examined>(placed.map(({ finding, lead }) => [finding.id, lead]));
  const claims = rows.flatMap((row) => {
    const anchor = row.anchor ?? placed.find(({ finding }) => finding.bug === row.id)?.finding.id;
    return anchor ? [{ ...row, anchor }] : [];
  });
  return groupBy(claims, ({ anchor, lead }) => leadOf.get(anchor) ?? leadOf.get(lead));
}
