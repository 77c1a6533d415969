import * as L from "leaflet";
import { latitudeOf, longitudeOf, nearest } from "./mercator.js";

/** The least box around some positions, which may lie across the antimeridian. */
export class Extent {
  #north = Infinity;
  #south = -Infinity;
  /** As seen on a map with Greenwich in its middle, and on one with the antimeridian there. */
  #spans = [0.5, 1].map((middle) => ({ middle, west: Infinity, east: -Infinity }));

  /**
   * @param {number} x on the unit square
   * @param {number} y
   */
  add(x, y) {
    if (!Number.isFinite(x + y)) return;
    this.#north = Math.min(this.#north, y);
    this.#south = Math.max(this.#south, y);
    for (const span of this.#spans) {
      span.west = Math.min(span.west, nearest(x, span.middle));
      span.east = Math.max(span.east, nearest(x, span.middle));
    }
  }

  /** @param {import("./shape.js").Shape} shape */
  addShape({ west, north, east, south }) {
    this.add(west, north);
    this.add((west + east) / 2, north);
    this.add(east, south);
  }

  /** Null if nothing was added. */
  get bounds() {
    if (this.#north > this.#south) return null;
    const [usual, across] = this.#spans;
    const { west, east } = across.east - across.west < usual.east - usual.west - 0.2 ? across : usual;
    return L.latLngBounds([latitudeOf(this.#south), longitudeOf(west)], [latitudeOf(this.#north), longitudeOf(east)]);
  }
}
