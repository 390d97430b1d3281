import type { Lane } from "./lane.js";
import type { Unit } from "./unit.js";

const MILLISECONDS_BETWEEN_LOOKS = 500;

/** Keeps a lane as full as it wants to be, until there is no next unit and the last has ended. `test` never rejects. */
export function keepFull(lane: Lane, next: () => Unit | undefined, test: (unit: Unit) => Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    let running = 0;
    const fill = (): void => {
      while (running < (lane.capacity ?? 1)) {
        const unit = next();
        if (!unit) break;
        running++;
        void test(unit).then(() => {
          running--;
          fill();
        });
      }
      if (running > 0) return;
      clearInterval(looks);
      resolve();
    };
    const looks = setInterval(fill, MILLISECONDS_BETWEEN_LOOKS);
    fill();
  });
}
