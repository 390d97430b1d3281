/** Small real programs. Where there is a choice, the reference uses another algorithm. */
import { tuple, vectorOf } from "../generators/values/combinators.js";
import { float32, float64, int16, int32, uint8, uint16, uint32, uint64 } from "../generators/values/types.js";
import { range, sum } from "../src/base/lists.js";
import { constant } from "../src/dsl/constant.js";
import { forLoop, whileLoop } from "../src/dsl/control.js";
import { fn } from "../src/dsl/fn.js";
import { vector } from "../src/dsl/types.js";
import { tabulate } from "../src/dsl/vector.js";
import { type Case, threeWays } from "./three-ways.js";

const bytes = vector(uint8, 12);

const fir = threeWays(
  "FIR filter in Q15",
  fn([vector(int16, 4), vector(int16, 16)], (taps, samples) =>
    samples.map((_, at) => {
      const window = samples.take(at.add(1)).reverse().zip(taps);
      const total = window.fold(constant(int32, 0), (total, [x, tap]) => total.add(x.to(int32).mul(tap.to(int32))));
      return total.shr(15).max(-32768).min(32767).to(int16);
    }),
  ),
  ([taps, samples]) =>
    samples.map((_, at) => {
      const total = sum(taps.map((tap, delay) => tap * (samples[at - delay] ?? 0)));
      return Math.min(Math.max(total >> 15, -32768), 32767);
    }),
);

const CRC_POLYNOMIAL = 0xedb88320;
const CRC_TABLE = range(256).map((byte) =>
  range(8).reduce((crc) => (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0), byte),
);

const crc32 = threeWays(
  "CRC-32",
  fn([bytes], (message) =>
    message
      .fold(constant(uint32, 0xffffffff), (crc, byte) =>
        forLoop(8, crc.xor(byte.to(uint32)), (rest) => rest.shr(1).xor(rest.and(1).neg().and(CRC_POLYNOMIAL))),
      )
      .not(),
  ),
  ([message]) => ~message.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1) >>> 0,
);

const adler32 = threeWays(
  "Adler-32",
  fn([bytes], (message) => {
    const [low, high] = message.fold(constant([uint32, uint32], [1, 0]), ([a, b], byte) => {
      const next = a.add(byte.to(uint32)).rem(65521);
      return [next, b.add(next).rem(65521)];
    });
    return high.shl(16).or(low);
  }),
  ([message]) => {
    const weighted = sum(message.map((byte, at) => byte * (message.length - at)));
    return ((message.length + weighted) % 65521) * 65536 + ((1 + sum(message)) % 65521);
  },
);

const matrix = vector(vector(float32, 3), 3);
const fullMatrix = vectorOf(3, vectorOf(3, float32({ min: -1000, max: 1000 })));

const matrixProduct = threeWays(
  "matrix product",
  fn([matrix, matrix], (a, b) =>
    a.map((row) => tabulate(3, (column) => row.map((x, k) => x.mul(b.index(k).index(column))).sum())),
  ),
  ([a, b]) =>
    a.map((row) =>
      range(3).map((column) => row.reduce((total, x, k) => Math.fround(total + Math.fround(x * b[k][column])), 0)),
    ),
  tuple(fullMatrix, fullMatrix),
);

/** Odd-even transposition: as many rounds as there are wires, each on every other pair of neighbours. */
const WIRES = 6;
const COMPARATORS = range(WIRES).flatMap((round) => range(WIRES - 1).filter((wire) => wire % 2 === round % 2));

const sortingNetwork = threeWays(
  "sorting network",
  fn([vector(int32, WIRES)], (xs) => {
    const wires = range(WIRES).map((at) => xs.index(at));
    for (const at of COMPARATORS)
      [wires[at], wires[at + 1]] = [wires[at].min(wires[at + 1]), wires[at].max(wires[at + 1])];
    return [wires[0], ...wires.slice(1)];
  }),
  ([xs]) => xs.toSorted((a, b) => a - b),
  tuple(vectorOf(WIRES, int32)),
);

const horner = threeWays(
  "Horner's rule",
  fn([vector(float64, 8), float64], (terms, x) => terms.fold(constant(float64, 0), (total, c) => total.mul(x).add(c))),
  ([terms, x]) => terms.reduce((total, c) => total * x + c, 0),
);

const greatestDivisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : greatestDivisor(b, a % b));

const gcd = threeWays(
  "greatest common divisor",
  fn(
    [uint64, uint64],
    (a, b) =>
      whileLoop(
        [a, b],
        ([, y]) => y.ne(0),
        ([x, y]) => [y, x.rem(y)],
      )[0],
  ),
  ([a, b]) => greatestDivisor(a, b),
);

const squareRoot = threeWays(
  "integer square root",
  fn([uint32], (x) =>
    forLoop(16, constant(uint32, 0), (root, at) => {
      const trial = root.or(constant(uint32, 0x8000).shr(at));
      return trial.mul(trial).le(x).select(trial, root);
    }).to(uint16),
  ),
  ([x]) => Math.floor(Math.sqrt(x)),
);

const populationCount = threeWays(
  "population count",
  fn(
    [uint64],
    (x) =>
      whileLoop(
        [x, constant(int32, 0)],
        ([rest]) => rest.ne(0),
        ([rest, count]) => [rest.and(rest.sub(1)), count.add(1)],
      )[1],
  ),
  ([x]) => x.toString(2).replaceAll("0", "").length,
);

const bitReversal = threeWays(
  "bit reversal",
  fn([uint16], (x) => forLoop(16, constant(uint16, 0), (reversed, at) => reversed.shl(1).or(x.shr(at).and(1)))),
  ([x]) => Number.parseInt([...x.toString(2).padStart(16, "0")].reverse().join(""), 2),
);

export const kernelCases: Case[] = [
  fir,
  crc32,
  adler32,
  matrixProduct,
  sortingNetwork,
  horner,
  gcd,
  squareRoot,
  populationCount,
  bitReversal,
];
