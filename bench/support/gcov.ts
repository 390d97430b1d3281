import { readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { run } from "../../src/process/run.js";

export interface Coverage {
  /** `file:line` for each line that ran. */
  readonly lines: Set<string>;
  /** For each function, as `file name`: how many of its lines did not run. */
  readonly missed: Map<string, number>;
}

interface Report {
  files: { file: string; lines: { line_number: number; count: number; function_name?: string }[] }[];
}

/** Reads the counters that an instrumented GCC wrote under a `GCOV_PREFIX`. Lines of system headers do not count. */
export async function coverageUnder(prefix: string): Promise<Coverage> {
  const coverage: Coverage = { lines: new Set(), missed: new Map() };
  for (const path of readdirSync(prefix, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".gcda"),
  )) {
    const notes = path.replace(/gcda$/, "gcno");
    symlinkSync(join("/", notes), join(prefix, notes));
    const { stdout } = await run(["gcov", "--json-format", "--stdout", join(prefix, path)], {
      limits: { cpuSeconds: 300, outputBytes: 2 ** 29 },
    });
    for (const { file, lines } of (JSON.parse(stdout.toString()) as Report).files) {
      if (file.startsWith("/usr/")) continue;
      const name = basename(file);
      for (const { line_number, count, function_name } of lines) {
        const place = `${name} ${function_name}`;
        if (count > 0) coverage.lines.add(`${name}:${line_number}`);
        else if (name.endsWith(".cc")) coverage.missed.set(place, (coverage.missed.get(place) ?? 0) + 1);
      }
    }
  }
  return coverage;
}
