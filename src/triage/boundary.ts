/** Bisection, over passes and over commits. */

/** Two places, the first before a change and the second after it. */
export interface Bounds {
  readonly before: number;
  readonly after: number;
}

/**
 * Narrows bounds until no place between them can be judged. `isAfter` gives nothing for a place that it cannot judge.
 * Each list of `guesses` holds places where the change may come, and is searched before the next: a right guess of
 * one place costs two tests.
 */
export async function narrow(
  bounds: Bounds,
  isAfter: (place: number) => Promise<boolean | undefined>,
  guesses: readonly (readonly number[])[] = [],
): Promise<Bounds> {
  let { before, after } = bounds;
  const skipped = new Set<number>();
  const isOpen = (place: number): boolean => before < place && place < after && !skipped.has(place);
  const next = (): number | undefined => {
    for (const list of guesses) {
      const open = list.filter(isOpen).sort((a, b) => a - b);
      if (open.length > 0) return open[(open.length - 1) >> 1];
      if (list.includes(after) && isOpen(after - 1)) return after - 1;
    }
    // Places that cannot be judged come in runs, so the step away from the middle doubles at first.
    const middle = (before + after) >> 1;
    for (const widen of [(step: number) => 2 * step || 1, (step: number) => step + 1]) {
      for (let step = 0; step < after - before; step = widen(step)) {
        const place = [middle + step, middle - step].find(isOpen);
        if (place !== undefined) return place;
      }
    }
    return undefined;
  };
  for (let place = next(); place !== undefined; place = next()) {
    const answer = await isAfter(place);
    if (answer === undefined) skipped.add(place);
    else if (answer) after = place;
    else before = place;
  }
  return { before, after };
}
