import * as L from "leaflet";
import { createBaseMap } from "../../map/base-map.js";

/** @import { Fence } from "./fence-file.js" */

/**
 * @typedef {object} Listener
 * @property {(geometry: GeoJSON.Geometry, radius?: number) => void} drawn
 * @property {(index: number, coordinates: unknown) => void} reshaped
 * @property {(index: number) => void} picked
 * @property {() => void} progressed a point of the fence that is being drawn has come or gone
 */

/** A fence with more corners than this shows no handles. */
const MOST_HANDLES = 400;
const NEAR_PIXELS = 9;

/**
 * To about a decimetre.
 * @param {L.LatLng} point
 */
const position = ({ lng, lat }) =>
  [Math.max(-180, Math.min(180, lng)), lat].map((degrees) => Number(degrees.toFixed(6)));

/** @param {number[]} position */
const latLng = ([x, y]) => L.latLng(y, x);

/** Shows fences, and lets the user draw polygons and circles and move their corners. */
export class FenceMap {
  /** @type {"polygon" | "circle" | undefined} */
  tool;
  /** Of the fence that is being drawn. @type {L.LatLng[]} */
  points = [];
  #map;
  #listener;
  #fences = L.featureGroup();
  #sketch = L.layerGroup();
  /** @type {L.Layer[]} */
  #shapes = [];

  /**
   * @param {HTMLElement} element
   * @param {number[][]} samples positions of sample records, to draw around
   * @param {Listener} listener
   */
  constructor(element, samples, listener) {
    this.#listener = listener;
    const maxBounds = L.latLngBounds([-86, -190], [86, 190]);
    const map = (this.#map = createBaseMap(element, { worldCopyJump: false, doubleClickZoom: false, maxBounds }));
    const dot = { radius: 4, className: "sample-dot", interactive: false };
    const dots = L.featureGroup(samples.map((sample) => L.circleMarker(latLng(sample), dot)));
    [dots, this.#fences, this.#sketch].forEach((layer) => layer.addTo(map));
    this.#frame(dots.getBounds());
    map.on("click", ({ latlng }) => this.#place(latlng));
    map.on("mousemove", ({ latlng }) => this.#trace(latlng));
    map.on("move", () => element.matches(":focus-visible") && this.#trace(map.getCenter()));
    element.addEventListener("keydown", (event) => event.target === element && this.#press(event));
  }

  /** @param {L.LatLngBounds} bounds */
  #frame(bounds) {
    if (bounds.isValid()) this.#map.fitBounds(bounds, { padding: [70, 70], maxZoom: 14, animate: false });
  }

  /** @param {number} [index] by default, all fences */
  frame(index) {
    const shape = index === undefined ? this.#fences : L.featureGroup([this.#shapes[index]]);
    this.#frame(shape.getBounds());
  }

  /** @param {FenceMap["tool"]} tool */
  use(tool) {
    this.tool = tool;
    this.points = [];
    this.#trace();
    this.#map.getContainer().classList.toggle("drawing", tool !== undefined);
    this.#listener.progressed();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === " ") {
      this.#place(this.#map.getCenter());
    } else if (event.key === "Enter") {
      this.finish();
    } else if (event.key === "Backspace") {
      this.points.pop();
      this.#trace();
      this.#listener.progressed();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {L.LatLng} point */
  #place(point) {
    if (!this.tool) return;
    const pixel = this.#map.latLngToLayerPoint(point);
    /** @param {L.LatLng | undefined} other */
    const isNear = (other) => other && this.#map.latLngToLayerPoint(other).distanceTo(pixel) < NEAR_PIXELS;
    const [first] = this.points;
    if (isNear(first) || isNear(this.points.at(-1))) {
      this.finish();
    } else if (this.tool === "circle" && first) {
      this.use(undefined);
      this.#listener.drawn({ type: "Point", coordinates: position(first) }, Math.ceil(first.distanceTo(point)));
    } else {
      this.points.push(point);
      this.#trace();
      this.#listener.progressed();
    }
  }

  /** Closes the polygon that is being drawn, if it has three corners. */
  finish() {
    if (this.points.length < 3) return;
    const ring = [...this.points, this.points[0]].map(position);
    this.use(undefined);
    this.#listener.drawn({ type: "Polygon", coordinates: [ring] });
  }

  /** @param {L.LatLng} [pointer] */
  #trace(pointer) {
    this.#sketch.clearLayers();
    const [first] = this.points;
    if (!first) return;
    const look = { className: "fence-sketch", interactive: false };
    const outline =
      this.tool === "circle"
        ? L.circle(first, { ...look, radius: first.distanceTo(pointer ?? first) })
        : L.polygon([...this.points, ...(pointer ? [pointer] : [])], look);
    const corners = this.points.map((point) =>
      L.circleMarker(point, { radius: 4, className: "fence-corner", interactive: false }),
    );
    [outline, ...corners].forEach((layer) => this.#sketch.addLayer(layer));
  }

  /** @type {(fences: Fence[], picked: number) => void} */
  show(fences, picked) {
    this.#fences.clearLayers();
    this.#shapes = fences.map(({ geometry, radius }, index) => {
      const look = { className: index === picked ? "fence picked" : "fence" };
      /** @type {L.GeoJSONOptions["pointToLayer"]} */
      const pointToLayer = (_, centre) =>
        radius ? L.circle(centre, { ...look, radius }) : L.circleMarker(centre, look);
      return L.geoJSON(geometry ?? undefined, { style: look, pointToLayer })
        .on("click", () => this.tool || this.#listener.picked(index))
        .addTo(this.#fences);
    });
    const geometry = fences[picked]?.geometry;
    if (geometry?.type === "Point") {
      this.#handle(geometry.coordinates, "", (moved) => this.#listener.reshaped(picked, moved));
    } else if (geometry?.type === "Polygon" && geometry.coordinates.flat().length <= MOST_HANDLES) {
      geometry.coordinates.forEach((ring, number) =>
        this.#handles(ring.slice(0, -1), (corners) =>
          this.#listener.reshaped(picked, geometry.coordinates.with(number, [...corners, corners[0]])),
        ),
      );
    }
  }

  /**
   * One for each corner, and one in the middle of each side that makes a new corner.
   * @type {(corners: number[][], change: (corners: number[][]) => void) => void}
   */
  #handles(corners, change) {
    corners.forEach((corner, index) => {
      const next = corners[(index + 1) % corners.length];
      const middle = [(corner[0] + next[0]) / 2, (corner[1] + next[1]) / 2];
      this.#handle(middle, "middle", (moved) => change(corners.toSpliced(index + 1, 0, moved)));
      this.#handle(corner, "", (moved) => change(corners.with(index, moved))).on(
        "dblclick",
        () => corners.length > 3 && change(corners.toSpliced(index, 1)),
      );
    });
  }

  /** @type {(at: number[], look: string, moved: (to: number[]) => void) => L.Marker} */
  #handle(at, look, moved) {
    const icon = L.divIcon({ className: `fence-handle ${look}`, iconSize: [12, 12] });
    const marker = L.marker(latLng(at), { icon, draggable: true, keyboard: false }).addTo(this.#fences);
    return marker.on("dragend", () => moved(position(marker.getLatLng())));
  }

  remove() {
    this.#map.remove();
  }
}
