import * as L from "leaflet";

/**
 * What the map shows: its size in CSS pixels, the pixels to a world, and its corner and middle on the unit square.
 * @typedef {{width: number, height: number, scale: number, west: number, north: number, middle: number}} View
 */

/**
 * @param {L.Map} map
 * @returns {View}
 */
export function viewOf(map) {
  const { x: width, y: height } = map.getSize();
  const scale = 256 * 2 ** map.getZoom();
  const corner = map.getPixelBounds().getTopLeft();
  const west = corner.x / scale;
  return { width, height, scale, west, north: corner.y / scale, middle: west + width / 2 / scale };
}

/**
 * Draws one frame, in CSS pixels, on a canvas that it must clear itself.
 * @callback Painter
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {number} now
 * @returns {number} the milliseconds until the picture changes by itself, or Infinity
 */

/** One canvas over the whole map, drawn at most once a frame and only when there is something new. */
export class CanvasLayer extends L.Layer {
  #canvas = L.DomUtil.create("canvas", "map-canvas leaflet-zoom-animated");
  #painter;
  #map;
  #corner = L.latLng(0, 0);
  #zoom = 0;
  #zooming = false;
  #frame = 0;
  #timer = 0;

  /**
   * @param {L.Map} map
   * @param {Painter} painter
   */
  constructor(map, painter) {
    super();
    this.#map = map;
    this.#painter = painter;
    this.addTo(map);
  }

  /** @override */
  onAdd() {
    this.#map.getPanes().overlayPane.append(this.#canvas);
    this.redraw();
    return this;
  }

  /** @override */
  onRemove() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#canvas.remove();
    return this;
  }

  /** @override */
  getEvents() {
    return {
      move: this.redraw,
      resize: this.redraw,
      viewreset: this.redraw,
      themechange: this.redraw,
      zoomanim: (/** @type {L.LeafletEvent} */ event) => this.#stretch(/** @type {L.ZoomAnimEvent} */ (event)),
      zoomend: () => {
        this.#zooming = false;
        this.redraw();
      },
    };
  }

  redraw() {
    if (!this.#frame && this.#canvas.parentNode) this.#frame = requestAnimationFrame((now) => this.#draw(now));
  }

  /**
   * While Leaflet animates a zoom, the last picture grows or shrinks with the tiles.
   * @param {L.ZoomAnimEvent} event
   */
  #stretch({ center, zoom }) {
    const map = this.#map;
    const fromMiddle = map.project(this.#corner, zoom).subtract(map.project(center, zoom));
    const corner = map.containerPointToLayerPoint(map.getSize().divideBy(2).add(fromMiddle));
    this.#zooming = true;
    L.DomUtil.setTransform(this.#canvas, corner, map.getZoomScale(zoom, this.#zoom));
  }

  /** @param {number} now */
  #draw(now) {
    this.#frame = 0;
    clearTimeout(this.#timer);
    const view = viewOf(this.#map);
    if (this.#zooming || !view.width || !view.height) return;
    const canvas = this.#canvas;
    const [width, height] = [view.width, view.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.width = `${view.width}px`;
    canvas.style.height = `${view.height}px`;
    this.#corner = this.#map.containerPointToLatLng([0, 0]);
    this.#zoom = this.#map.getZoom();
    L.DomUtil.setPosition(canvas, this.#map.containerPointToLayerPoint([0, 0]));

    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.save();
    context.scale(devicePixelRatio, devicePixelRatio);
    const still = this.#painter(context, view, now);
    context.restore();
    if (still < 20) this.redraw();
    else if (still < Infinity) this.#timer = setTimeout(() => this.redraw(), Math.min(still - 16, 1000));
  }
}
