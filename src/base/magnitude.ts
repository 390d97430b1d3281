/** Counts rounded down to their two leading bits, and numbered: 0, 1, 2, 3, 4, 6, 8, 12, 16 … are magnitudes 0, 1, 2 … */

const MAGNITUDES = 64;

export function magnitudeOf(count: number): number {
  if (count < 4) return Math.floor(count);
  const capped = Math.min(count, 2 ** 32 - 1);
  const exponent = 31 - Math.clz32(capped);
  return 2 * exponent + ((capped >>> (exponent - 1)) & 1);
}

/** The least count of a magnitude. */
export function countOf(magnitude: number): number {
  return magnitude < 4 ? magnitude : (2 + (magnitude & 1)) * 2 ** ((magnitude >> 1) - 1);
}

/** A feature's number and the magnitude of its count, in one word. */
export const entryOf = (feature: number, count: number): number => feature * MAGNITUDES + magnitudeOf(count);
export const featureIn = (entry: number): number => entry >>> 6;
export const magnitudeIn = (entry: number): number => entry & (MAGNITUDES - 1);
