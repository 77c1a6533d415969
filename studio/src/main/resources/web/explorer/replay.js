import { Extent } from "../map/extent.js";
import { xOf, yOf } from "../map/mercator.js";
import { Shape } from "../map/shape.js";
import { Tracks } from "../map/tracks.js";

/** @typedef {import("../layers/types.js").Feature} Feature */

const LONGEST_TRAIL = 5000;

/** Recorded features, and where their objects were at a time that can be set or left to run. */
export class Replay {
  tracks = new Tracks(LONGEST_TRAIL);
  /** Recorded seconds to a real one. */
  speed = 1;
  /** The first feature that is still to come. */
  #next = 0;
  #frame = 0;
  #changed;

  /**
   * Starts at the end, where the whole of each path shows.
   * @param {Feature[]} features in time order; at least one
   * @param {() => void} changed
   */
  constructor(features, changed) {
    this.features = features;
    this.from = features[0].time;
    this.time = this.to = features[features.length - 1].time;
    this.#changed = changed;
    this.#advance(this.to, 0);
  }

  get playing() {
    return this.#frame !== 0;
  }

  get extent() {
    const extent = new Extent();
    for (const { geometry } of this.features) {
      if (geometry?.type === "Point") extent.add(xOf(geometry.coordinates[0]), yOf(geometry.coordinates[1]));
      else if (geometry) extent.addShape(new Shape(geometry));
    }
    return extent;
  }

  /** @param {number} time */
  seek(time) {
    this.#next = 0;
    this.#advance(time, 0);
    this.#changed();
  }

  /**
   * @param {number} time
   * @param {number} now by the page's clock, or 0 for objects to jump
   */
  #advance(time, now) {
    const first = this.#next;
    this.time = Math.max(this.from, Math.min(this.to, time));
    while (this.features[this.#next]?.time <= this.time) this.#next++;
    this.tracks.apply({ reset: first === 0, features: this.features.slice(first, this.#next), removed: [] }, now);
  }

  play() {
    if (this.time >= this.to) this.seek(this.from);
    let before = performance.now();
    const step = () => {
      const now = performance.now();
      // A tab that was hidden goes on where it was.
      this.#advance(this.time + Math.min(now - before, 1000) * this.speed, now);
      before = now;
      this.#frame = this.time < this.to ? requestAnimationFrame(step) : 0;
      this.#changed();
    };
    step();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#changed();
  }
}
