import { nearest, xOf, yOf } from "./mercator.js";
import { Shape } from "./shape.js";

/** @typedef {import('../layers/types.js').Feature} Feature */

/** The most positions in all the trails of a layer. */
const ALL_TRAILS = 300_000;
/** An object that reports less often than this, in milliseconds, arrives early and waits. */
const LONGEST_GLIDE = 2000;
const HEADING = /^(heading|bearing|course|cog|true_track)$/i;

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {number} across
 * @param {number} down
 */
const headingOf = (across, down) => (across || down ? Math.atan2(across, -down) : NaN);

/** One object on the unit square: where it was last reported, where it has been, and where it is drawn. */
export class Track {
  x = NaN;
  y = NaN;
  /** Radians clockwise from north; NaN until it is known. */
  heading = NaN;
  /** @type {number[]} the positions before the latest, oldest first, as x, y, x, y... */
  trail = [];
  /** @type {Shape | null} for anything but a point */
  shape = null;
  /** The glide to the latest position: where it starts, when, and how long it takes. */
  fromX = NaN;
  fromY = NaN;
  movedAt = 0;
  glide = 0;
  /** Where it was last drawn, in CSS pixels; NaN when out of sight. */
  left = NaN;
  top = NaN;

  /** @param {Feature} feature */
  constructor(feature) {
    this.feature = feature;
    /** The time of the earliest position that it has had. */
    this.since = feature.time;
  }

  get id() {
    return String(this.feature.id);
  }

  /**
   * How much of the glide is done, from 0 to 1.
   * @param {number} now
   */
  progress(now) {
    return now >= this.movedAt + this.glide ? 1 : Math.max(0, (now - this.movedAt) / (this.glide || 1));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} now
   * @param {number} trailLength
   */
  moveTo(x, y, now, trailLength) {
    if (Number.isNaN(this.x)) {
      this.fromX = this.x = x;
      this.fromY = this.y = y;
      this.movedAt = now;
      return;
    }
    x = nearest(x, this.x);
    if (x === this.x && y === this.y) return;
    // Of several reports that come together, only the last is glided to.
    const together = now === this.movedAt;
    const done = together ? 1 : this.progress(now);
    this.fromX += (this.x - this.fromX) * done;
    this.fromY += (this.y - this.fromY) * done;
    this.heading = headingOf(x - this.x, y - this.y);
    const excess = this.trail.push(this.x, this.y) - 2 * trailLength;
    if (excess > 0) this.trail.splice(0, excess);
    // A little longer than the last wait, so that a report that is slightly late causes no halt.
    if (!together) this.glide = lessMotion.matches ? 0 : Math.min(LONGEST_GLIDE, 1.2 * (now - this.movedAt));
    this.movedAt = now;
    this.x = x;
    this.y = y;
  }
}

/** A layer's objects by ID. */
export class Tracks {
  /** @type {Map<string, Track>} */
  byId = new Map();
  /** @type {string | undefined} the property that gives the heading in degrees */
  #headingName;
  #longestTrail;
  /** @type {Track | undefined} the one with the latest time */
  latest;

  /** @param {number} longestTrail in positions */
  constructor(longestTrail = 120) {
    this.#longestTrail = longestTrail;
  }

  /**
   * @param {{reset: boolean, features: Feature[], removed: (string | number)[]}} change
   * @param {number} now
   */
  apply({ reset, features, removed }, now = performance.now()) {
    if (reset) this.byId.clear();
    if (features.length)
      this.#headingName = Object.keys(features[0].properties ?? {}).find((name) => HEADING.test(name));
    const trailLength = Math.max(2, Math.min(this.#longestTrail, Math.floor(ALL_TRAILS / (this.byId.size + 1))));
    for (const feature of features) {
      const id = String(feature.id);
      let track = this.byId.get(id);
      if (!track) this.byId.set(id, (track = new Track(feature)));
      track.feature = feature;
      this.#place(track, now, trailLength);
      if (!this.latest || feature.time >= this.latest.feature.time) this.latest = track;
    }
    for (const id of removed) this.byId.delete(String(id));
    if (this.latest && this.byId.get(this.latest.id) !== this.latest) this.latest = this.#findLatest();
  }

  #findLatest() {
    let latest;
    for (const track of this.byId.values()) if (!latest || track.feature.time >= latest.feature.time) latest = track;
    return latest;
  }

  /**
   * Puts earlier positions in front of the trails, up to the time at which each object was first seen here.
   * @param {Feature[]} features in time order
   */
  recall(features) {
    for (const { id, time, geometry } of features.toReversed()) {
      const track = this.byId.get(String(id));
      if (track && time < track.since && geometry?.type === "Point" && track.trail.length < 2 * this.#longestTrail) {
        track.trail.unshift(
          nearest(xOf(geometry.coordinates[0]), track.trail[0] ?? track.x),
          yOf(geometry.coordinates[1]),
        );
        track.since = time;
        if (Number.isNaN(track.heading)) track.heading = headingOf(track.x - track.trail[0], track.y - track.trail[1]);
      }
    }
  }

  /**
   * @param {Track} track
   * @param {number} now
   * @param {number} trailLength
   */
  #place(track, now, trailLength) {
    const { geometry, properties } = track.feature;
    if (geometry?.type === "Point" && geometry.coordinates.length > 1) {
      track.shape = null;
      track.moveTo(xOf(geometry.coordinates[0]), yOf(geometry.coordinates[1]), now, trailLength);
      // AIS gives 360 and 511 for a heading that is not known.
      const degrees = this.#headingName && properties?.[this.#headingName];
      if (typeof degrees === "number" && degrees >= 0 && degrees < 360) track.heading = (degrees * Math.PI) / 180;
    } else if (geometry) {
      const shape = (track.shape = new Shape(geometry));
      track.fromX = track.x = (shape.west + shape.east) / 2;
      track.fromY = track.y = (shape.north + shape.south) / 2;
    }
  }
}
