import { readFileSync } from "node:fs";
import { sectionSizes } from "../../base/elf.js";
import type { Metric, Metrics } from "./metric.js";

/** `size` is the whole file, and `size..text` the section `.text`. Any target's ELF will do, with no tool for it. */
export const size: Metric = {
  measure({ executable }): Metrics {
    if (!executable) return {};
    const file = readFileSync(executable);
    const sections = sectionSizes(file);
    return { size: file.length, ...Object.fromEntries(sections.map(([name, bytes]) => [`size.${name}`, bytes])) };
  },
};
