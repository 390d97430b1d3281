/** With neither `absolute` nor `relative`, numbers are compared as text. Either one suffices. */
export interface Tolerance {
  readonly absolute?: number;
  readonly relative?: number;
  readonly ignoreWhitespace?: boolean;
}

/** Fortran writes its exponents with D. */
const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d*)(?:[deDE][+-]?\d+)?/y;
const STARTS_NUMBER = "0123456789+-.";
const SPACE = /[ \t-\r]*/y;

/** Compares by the rules of LLVM's `fpcmp`, and tells of the first difference, if there is one. */
export function firstDifference(actual: string, expected: string, tolerance: Tolerance): string | undefined {
  if (actual === expected) return undefined;
  const numeric = tolerance.absolute !== undefined || tolerance.relative !== undefined;
  let [a, e] = [0, 0];
  while (true) {
    while (a < actual.length && actual[a] === expected[e] && !(numeric && STARTS_NUMBER.includes(actual[a]))) {
      a++;
      e++;
    }
    const [aNext, eNext] = [a + matchAt(SPACE, actual, a).length, e + matchAt(SPACE, expected, e).length];
    if (tolerance.ignoreWhitespace) [a, e] = [aNext, eNext];
    if (a >= actual.length || e >= expected.length) break;
    // White space before a number never counts, since a sign or a digit more shifts a column.
    const [x, y] = numeric ? [matchAt(NUMBER, actual, aNext), matchAt(NUMBER, expected, eNext)] : ["", ""];
    if (x && y) {
      [a, e] = [aNext, eNext];
      if (!isClose(x, y, tolerance)) break;
      [a, e] = [a + x.length, e + y.length];
    } else if (actual[a] === expected[e]) {
      [a, e] = [a + 1, e + 1];
    } else {
      break;
    }
  }
  if (a >= actual.length && e >= expected.length) return undefined;
  const line = expected.slice(0, e).split("\n").length;
  return `line ${line}: expected ${excerpt(expected, e)}, got ${excerpt(actual, a)}`;
}

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

function isClose(actual: string, expected: string, { absolute = 0, relative = 0 }: Tolerance): boolean {
  const [x, y] = [actual, expected].map((text) => Number(text.replace(/d/i, "e")));
  if (actual === expected || x === y) return true;
  return Math.abs(x - y) <= absolute || (relative > 0 && Math.abs((y === 0 ? y / x : x / y) - 1) <= relative);
}

function excerpt(text: string, at: number): string {
  if (at >= text.length) return "the end";
  const before = text.slice(Math.max(0, at - 40), at).replace(/^[\s\S]*\n/, "");
  const after = text.slice(at, at + 40).replace(/(?<=.)\n[\s\S]*|(?<=\n)[\s\S]*/, "");
  return JSON.stringify(Buffer.from(before + after, "latin1").toString());
}
