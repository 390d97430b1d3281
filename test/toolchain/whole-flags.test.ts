import { expect, test } from "vitest";
import { wholeFlags } from "../../src/toolchain/extra-flags.js";

test("a forced vector width is never parted from the flag that keeps floating sums in order", () => {
  const width = ["-mllvm", "-force-vector-width=2", "-mllvm", "-hints-allow-reordering=false"];
  const unroll = ["-mllvm", "-unroll-runtime"];
  expect(wholeFlags(["-march=haswell", ...width, ...unroll, "-g"])).toEqual([
    ["-march=haswell"],
    width,
    unroll,
    ["-g"],
  ]);
});
