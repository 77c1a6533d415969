/** Less than this is a click by an unsteady hand. */
const LEAST_PIXELS = 4;

/**
 * Follows a pointer that has gone down, by mouse, pen or finger. Nothing is called unless it moves, and then no click
 * follows.
 * @param {PointerEvent} down
 * @param {{move: (at: PointerEvent) => void, end: (dropped?: PointerEvent) => void}} follower `end` gets no event where
 *   the drag was given up
 */
export function followDrag(down, { move, end }) {
  if (down.button !== 0) return;
  const life = new AbortController();
  let moved = false;

  /** @param {PointerEvent} [dropped] */
  function finish(dropped) {
    life.abort();
    if (!moved) return;
    end(dropped);
    const swallowing = new AbortController();
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: swallowing.signal });
    addEventListener("pointerdown", () => swallowing.abort(), { capture: true, signal: swallowing.signal });
    setTimeout(() => swallowing.abort());
  }

  /** @param {PointerEvent} at */
  function follow(at) {
    moved ||= Math.hypot(at.clientX - down.clientX, at.clientY - down.clientY) >= LEAST_PIXELS;
    if (moved) move(at);
  }

  addEventListener("pointermove", follow, life);
  addEventListener("pointerup", finish, life);
  addEventListener("pointercancel", () => finish(), life);
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(), life);
}
