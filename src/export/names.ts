export const FORMAT_NAMES = ["lit", "llvm-test-suite", "dejagnu", "pts", "csv"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];
