/** Delta debugging: drops ever smaller runs of items while the test holds. The test must hold for the whole list. */
export async function minimise<Item>(
  items: readonly Item[],
  holds: (items: readonly Item[]) => Promise<boolean>,
): Promise<readonly Item[]> {
  let kept = items;
  for (let size = Math.ceil(kept.length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let from = 0; from < kept.length; ) {
      const fewer = [...kept.slice(0, from), ...kept.slice(from + size)];
      if (await holds(fewer)) kept = fewer;
      else from += size;
    }
  }
  return kept;
}
