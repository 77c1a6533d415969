import * as L from "leaflet";
import { html, nothing, render } from "lit";
import { loadStyle } from "../shell/load.js";
import { addControl, createBaseMap, mapButton } from "./base-map.js";
import { CanvasLayer, viewOf } from "./canvas-layer.js";
import { Extent } from "./extent.js";
import { paintFences } from "./fence-painter.js";
import { latitudeOf, longitudeOf, nearest, xOf } from "./mercator.js";
import { ObjectPainter } from "./object-painter.js";
import { paletteOf } from "./palette.js";

await loadStyle("/ui/layers/layers.css");

/** @typedef {import("./tracks.js").Track} Track */
/** @typedef {import("./object-painter.js").DrawnLayer & {fences: import("./fence-painter.js").Fence[]}} ShownLayer */
/** @typedef {{layer: string, id: string}} Choice */

/** How near, in pixels, a click must be. */
const REACH = 12;
/** The closest that the map goes by itself, and the closest for a place with nothing around it. */
const CLOSEST = 15;
const CLOSEST_ALONE = 9;

/** A base map with layers of objects and fences on it. It keeps them all in view until the user moves it. */
export class ObjectMap {
  /** @type {Choice | null} */
  chosen = null;
  following = false;
  /** @type {ShownLayer[]} */
  #layers = [];
  /** @type {ShownLayer["fences"][]} */
  #drawnFences = [];
  #painter = new ObjectPainter();
  #fitting = true;
  #fitTimer = 0;
  #pin = L.marker([0, 0], { interactive: false, keyboard: false });
  #followedTo = "";
  #map;
  #objects;
  #fences;
  #changed;

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} signal removes the map
   * @param {() => void} changed is called when `chosen` or `following` has changed
   * @param {L.MapOptions} [options]
   */
  constructor(element, signal, changed, options) {
    const map = (this.#map = createBaseMap(element, options));
    this.#changed = changed;
    this.#fences = new CanvasLayer(map, (context, view) => {
      paintFences(context, view, this.#drawnFences.flat(), paletteOf());
      return Infinity;
    });
    this.#objects = new CanvasLayer(map, (context, view, now) =>
      this.#painter.paint(context, view, now, { layers: this.#layers, selected: this.track, palette: paletteOf() }),
    );
    render(
      mapButton("scan", "Show everything", () => this.fit()),
      addControl(map, "bottomright", "map-buttons"),
    );
    map.on("click", ({ containerPoint: at }) => this.choose(this.#markAt(at) ?? this.#shapeAt(at)));
    map.on("mousemove", ({ containerPoint: at }) => (element.style.cursor = this.#markAt(at) ? "pointer" : ""));
    map.on("dragstart", () => this.follow(false));
    map.on("resize", () => this.#fitSoon());
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      element.addEventListener(type, () => (this.#fitting = false), { signal, capture: true, passive: true });
    }
    signal.addEventListener("abort", () => {
      clearTimeout(this.#fitTimer);
      this.#layers = [];
      map.remove();
    });
  }

  /** The chosen object, while it is there. */
  get track() {
    const { chosen } = this;
    return chosen ? this.#layers.find(({ name }) => name === chosen.layer)?.tracks.byId.get(chosen.id) : undefined;
  }

  get trails() {
    return this.#painter.trails;
  }

  set trails(shown) {
    this.#painter.trails = shown;
    this.#objects.redraw();
  }

  /**
   * Call it again whenever something in them has changed.
   * @param {ShownLayer[]} layers
   */
  show(layers) {
    this.#layers = layers;
    const fences = layers.map((layer) => layer.fences);
    if (fences.length !== this.#drawnFences.length || fences.some((each, i) => each !== this.#drawnFences[i])) {
      this.#drawnFences = fences;
      this.#fences.redraw();
    }
    this.#objects.redraw();
    this.#keepUp();
    this.#fitSoon();
  }

  /** @param {Choice | null} choice */
  choose(choice) {
    this.chosen = choice;
    this.#pin.remove();
    this.#objects.redraw();
    this.follow(false);
  }

  /** @param {boolean} following */
  follow(following) {
    this.following = following;
    this.#followedTo = "";
    if (following) this.#fitting = false;
    this.#keepUp();
    this.#changed();
  }

  #keepUp() {
    const { track } = this;
    const to = `${track?.x} ${track?.y}`;
    if (!this.following || !track || to === this.#followedTo || !Number.isFinite(track.x + track.y)) return;
    const duration = this.#followedTo ? track.glide / 1000 : 0;
    this.#followedTo = to;
    const place = this.#nearby(longitudeOf(track.x), latitudeOf(track.y));
    this.#map.panTo(place, { animate: duration > 0 ? undefined : false, duration, easeLinearity: 1 });
  }

  /**
   * @param {number} longitude
   * @param {number} latitude
   */
  #nearby(longitude, latitude) {
    return L.latLng(latitude, longitudeOf(nearest(xOf(longitude), xOf(this.#map.getCenter().lng))));
  }

  /**
   * Goes to a place, and marks it until something is chosen.
   * @param {number} longitude
   * @param {number} latitude
   * @param {string} label
   */
  pin(longitude, latitude, label, zoom = Math.max(this.#map.getZoom(), CLOSEST_ALONE)) {
    const content = document.createElement("div");
    content.className = "map-pin";
    render(
      html`<span class="dot"></span>${label ? html`<div class="card ellipsis">${label}</div>` : nothing}`,
      content,
    );
    const place = this.#nearby(longitude, latitude);
    this.#fitting = false;
    this.follow(false);
    this.#pin.remove().setIcon(L.divIcon({ html: content, className: "", iconSize: [0, 0] }));
    this.#pin.setLatLng(place).addTo(this.#map);
    this.#map.setView(place, zoom, { animate: false });
  }

  /**
   * Shows all objects and fences, and goes on doing so. Given an extent, shows that and stays.
   * @param {Extent} [extent]
   */
  fit(extent) {
    this.follow(false);
    this.#fitting = !extent;
    this.#map.invalidateSize();
    this.#frame((extent ?? this.#extent()).bounds, true);
  }

  #fitSoon() {
    if (!this.#fitting || this.#fitTimer) return;
    this.#fitTimer = setTimeout(() => {
      this.#fitTimer = 0;
      if (this.#fitting) this.#frame(this.#extent().bounds, false);
    }, 150);
  }

  /**
   * @param {L.LatLngBounds | null} bounds
   * @param {boolean} always else only if part of it is out of sight, or it is far too small
   */
  #frame(bounds, always) {
    const map = this.#map;
    if (!bounds) return;
    const alone = bounds.getSouthWest().distanceTo(bounds.getNorthEast()) < 50;
    const zoom = Math.min(map.getBoundsZoom(bounds, false, L.point(48, 48)), alone ? CLOSEST_ALONE : CLOSEST);
    if (always || !map.getBounds().contains(bounds) || zoom > map.getZoom() + 1) {
      map.fitBounds(bounds, { maxZoom: zoom, animate: false });
    }
  }

  #extent() {
    const extent = new Extent();
    for (const { tracks, fences } of this.#layers) {
      fences.forEach(({ shape }) => extent.addShape(shape));
      for (const { x, y, trail, shape } of tracks.byId.values()) {
        if (shape) extent.addShape(shape);
        extent.add(x, y);
        extent.add(trail[0], trail[1]);
      }
    }
    return extent;
  }

  /**
   * @param {L.Point} at
   * @returns {Choice | null}
   */
  #markAt(at) {
    let [found, least] = [/** @type {Choice | null} */ (null), REACH ** 2];
    for (const { name, tracks } of this.#layers) {
      for (const track of tracks.byId.values()) {
        const distance = (track.left - at.x) ** 2 + (track.top - at.y) ** 2;
        if (distance <= least && !track.shape) [found, least] = [{ layer: name, id: track.id }, distance];
      }
    }
    return found;
  }

  /**
   * @param {L.Point} at
   * @returns {Choice | null}
   */
  #shapeAt({ x, y }) {
    const view = viewOf(this.#map);
    const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    Object.assign(probe, { lineWidth: REACH, lineCap: "round" });
    for (const { name, tracks } of this.#layers) {
      for (const { id, shape } of tracks.byId.values()) {
        if (!shape?.showsIn(view)) continue;
        const { regions, lines } = shape.pathsIn(view);
        if (
          probe.isPointInStroke(lines, x, y) ||
          regions.some((region) => probe.isPointInPath(region, x, y, "evenodd"))
        ) {
          return { layer: name, id };
        }
      }
    }
    return null;
  }
}
