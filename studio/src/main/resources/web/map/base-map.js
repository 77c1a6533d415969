import * as L from "leaflet";
import { html, render } from "lit";
import { loadStyle } from "../shell/load.js";
import { icon } from "../shell/parts.js";
import { OUTLINE_CREDIT, OutlineLayer } from "./outline-layer.js";
import { chooseTiles, tileSource } from "./tile-source.js";

await Promise.all([loadStyle("/lib/leaflet/dist/leaflet.css"), loadStyle("/ui/map/base-map.css")]);

/**
 * Adds an element over the map, which keeps its clicks to itself.
 * @param {L.Map} map
 * @param {L.ControlPosition} position
 * @param {string} className
 */
export function addControl(map, position, className) {
  const element = L.DomUtil.create("div", className);
  L.DomEvent.disableClickPropagation(element);
  Object.assign(new L.Control({ position }), { onAdd: () => element }).addTo(map);
  return element;
}

/**
 * @param {string} name the icon's
 * @param {string} label
 * @param {() => unknown} press
 */
export const mapButton = (name, label, press) =>
  html`<button type="button" class="button quiet icon-only" aria-label=${label} title=${label} @click=${press}>
    ${icon(name)}
  </button>`;

/**
 * Makes a Leaflet map of the world in an element, which it follows in size. It shows the built-in map or the user's
 * tiles, in the current theme, and fires `themechange` after a change of that. Call its `remove` when done.
 * @param {HTMLElement} element
 * @param {L.MapOptions} [options]
 */
export function createBaseMap(element, options = {}) {
  element.classList.add("base-map");
  const map = L.map(element, {
    center: [25, 10],
    zoom: 2,
    minZoom: 1,
    maxZoom: 19,
    worldCopyJump: true,
    zoomControl: false,
    // Leaflet's own takes markup.
    attributionControl: false,
    ...options,
  });
  const credit = addControl(map, "bottomright", "map-credit");
  L.control.scale({ position: "bottomleft", imperial: false }).addTo(map);
  render(
    html`${mapButton("plus", "Zoom in", () => map.zoomIn())} ${mapButton("minus", "Zoom out", () => map.zoomOut())}
    ${mapButton("map", "Base map", chooseTiles)}`,
    addControl(map, "bottomright", "map-buttons"),
  );

  /** @type {L.GridLayer | undefined} */
  let ground;
  function showGround() {
    const source = tileSource();
    ground?.remove();
    ground = source ? L.tileLayer(source.url, { maxZoom: 19 }) : new OutlineLayer();
    const words = source ? source.credit : OUTLINE_CREDIT;
    let loaded = false;
    ground.on("tileload", () => {
      loaded = true;
      credit.textContent = words;
    });
    ground.on("tileerror", () => {
      if (!loaded) credit.textContent = "The tiles do not load. Check the URL under Base map.";
    });
    credit.textContent = words;
    ground.addTo(map);
  }
  showGround();

  const life = new AbortController();
  const sizes = new ResizeObserver(() => map.invalidateSize());
  const restyle = () => {
    if (ground instanceof OutlineLayer) ground.redraw();
    map.fire("themechange");
  };
  sizes.observe(element);
  addEventListener("tileschange", showGround, life);
  addEventListener("themechange", restyle, life);
  return map.on("unload", () => {
    life.abort();
    sizes.disconnect();
  });
}
