import type { Format } from "../format.js";
import type { FormatName } from "../names.js";
import { csv } from "./csv.js";
import { dejagnu } from "./dejagnu.js";
import { lit } from "./lit.js";
import { llvmTestSuite } from "./llvm-test-suite.js";
import { pts } from "./pts.js";

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  lit,
  "llvm-test-suite": llvmTestSuite,
  dejagnu,
  pts,
  csv,
};
