import { isDeepStrictEqual } from "node:util";

export interface Difference {
  /** The indices and keys that lead to it. */
  readonly path: readonly (string | number)[];
  readonly left: unknown;
  readonly right: unknown;
}

/** Where two values first differ. By default any NaN equals any other, and the two zeros differ. */
export function firstDifference(
  left: unknown,
  right: unknown,
  same: (left: unknown, right: unknown) => boolean = Object.is,
): Difference | undefined {
  if (typeof left !== "object" || typeof right !== "object" || left === null || right === null) {
    return same(left, right) ? undefined : { path: [], left, right };
  }
  const below = (key: string | number): Difference | undefined => {
    const found = firstDifference(Reflect.get(left, key), Reflect.get(right, key), same);
    return found && { ...found, path: [key, ...found.path] };
  };
  let found: Difference | undefined;
  if (Array.isArray(left) && Array.isArray(right)) {
    if (left.length !== right.length)
      return below("length") ?? { path: ["length"], left: left.length, right: right.length };
    for (let at = 0; at < left.length && !found; at++) {
      if (!Object.is(left[at], right[at]) || same !== Object.is) found = below(at);
    }
    return found;
  }
  // The contents of a Map, a Set or a Date are not among its keys, and an array is no other kind of object.
  const isPlain = (value: object): boolean => Object.prototype.toString.call(value) === "[object Object]";
  if (![left, right].every(isPlain) && ![left, right].every(ArrayBuffer.isView)) {
    return isDeepStrictEqual(left, right) ? undefined : { path: [], left, right };
  }
  for (const key in left) found ??= below(key);
  for (const key in right) if (!(key in left)) found ??= below(key);
  return found;
}
