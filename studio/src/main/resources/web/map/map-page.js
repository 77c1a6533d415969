import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Feed } from "../layers/feed.js";
import { listLayers, noLayers } from "../layers/layers.js";
import { editLayer } from "../layers/settings.js";
import { loadStyle } from "../shell/load.js";
import { linkTo } from "../shell/pages.js";
import { icon } from "../shell/parts.js";
import { Page } from "../shell/view.js";
import { objectCard } from "./object-card.js";
import { ObjectMap } from "./object-map.js";
import { eventList, latestEvents, layerRow, matchList, search, sentenceOf } from "./sidebar.js";

await loadStyle("/ui/map/map-page.css");

/** The layers that are switched off. They stay so when the user comes back. */
const hidden = new Set();

/** Every live layer on one map. `?at=LON,LAT&label=TEXT` marks a place. */
class MapPage extends Page {
  /** @type {import("../layers/types.js").Layer[] | undefined} */
  #layers;
  /** @type {Map<string, {feed: Feed, watch: AbortController}>} */
  #shown = new Map();
  /** @type {ObjectMap | undefined} */
  #map;
  #words = "";
  /** @type {import("./sidebar.js").LayerEvent[]} */
  #events = [];
  /** The list of events holds still under the pointer, so that a click hits what it was aimed at. */
  #reading = false;
  /** @type {URLSearchParams | undefined} */
  #obeyed;

  get #feeds() {
    return [...this.#shown.values()].map(({ feed }) => feed);
  }

  /** @override */
  firstUpdated() {
    const element = /** @type {HTMLElement} */ (this.querySelector(".map-area > div"));
    this.#map = new ObjectMap(element, this.signal, () => this.requestUpdate());
    this.every(2000, () => this.#poll());
    addEventListener("keydown", (event) => this.#press(event), { signal: this.signal });
  }

  /** @override */
  updated() {
    if (this.#obeyed === this.query) return;
    this.#obeyed = this.query;
    const [longitude, latitude] = (this.query.get("at") ?? "").split(",").map(parseFloat);
    if (Number.isFinite(longitude + latitude)) this.#map?.pin(longitude, latitude, this.query.get("label") ?? "");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.target instanceof Element && event.target.closest("input, dialog")) return;
    if (event.key === "Escape") this.#map?.choose(null);
    if (event.key === "/") {
      event.preventDefault();
      this.querySelector("input")?.focus();
    }
  }

  async #poll() {
    // The frame tells of a studio that is away.
    this.#layers = await listLayers().catch(() => this.#layers);
    this.#watch();
  }

  #watch() {
    if (this.signal.aborted) return;
    const wanted = (this.#layers ?? []).map(({ name }) => name).filter((name) => !hidden.has(name));
    for (const [name, { watch }] of this.#shown) {
      if (!wanted.includes(name)) {
        watch.abort();
        this.#shown.delete(name);
      }
    }
    for (const name of wanted.filter((each) => !this.#shown.has(each))) {
      const watch = new AbortController();
      const feed = Feed.watch(name, AbortSignal.any([watch.signal, this.signal]), () => this.#refresh());
      this.#shown.set(name, { feed, watch });
    }
    this.#refresh();
  }

  #refresh() {
    this.#map?.show(this.#feeds);
    if (!this.#reading || !this.#events.length) this.#events = latestEvents(this.#feeds);
    this.requestUpdate();
  }

  /** @param {string} words */
  #search(words) {
    this.#words = words;
    this.requestUpdate();
  }

  /** @param {import("./object-map.js").Choice | undefined} choice */
  #find(choice) {
    if (!choice) return;
    this.#map?.choose(choice);
    this.#map?.follow(true);
    this.#search("");
    this.querySelector("input")?.focus();
  }

  /** @param {import("./sidebar.js").LayerEvent} event */
  #visit(event) {
    this.#map?.choose(event);
    if (event.x !== null && event.y !== null) this.#map?.pin(event.x, event.y, sentenceOf(event));
  }

  /** @override */
  render() {
    const map = this.#map;
    const words = this.#words.trim();
    const toggleTrails = () => {
      if (map) map.trails = !map.trails;
      this.requestUpdate();
    };
    const history = (/** @type {import("./object-map.js").Choice} */ { layer, id }) =>
      html`<a class="button small" href=${linkTo("explorer", layer, { id })}>${icon("history")}History</a>`;
    return html`<header class="page-header">
        <h1 class="spacer">Map</h1>
        <button class="button" aria-pressed=${map?.trails ?? true} @click=${toggleTrails}>
          ${icon("spline")}Trails
        </button>
        <form
          role="search"
          @submit=${(/** @type {Event} */ event) => {
            event.preventDefault();
            if (words) this.#find(search(this.#feeds, words)[0]);
          }}
        >
          ${icon("search")}
          <input
            type="search"
            aria-label="Find an object"
            placeholder="Find an object"
            .value=${this.#words}
            @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => this.#search(target.value)}
          />
        </form>
      </header>
      <div class="split">
        <div class="map-area">
          <div role="application" aria-label="Map"></div>
          ${objectCard(map, history)}
          ${this.#layers?.length === 0 && !this.query.has("at") ? html`<div class="card">${noLayers()}</div>` : nothing}
        </div>
        <aside class="sidebar">${words ? this.#matches(words) : this.#lists()}</aside>
      </div>`;
  }

  /** @param {string} words */
  #matches(words) {
    return html`<section>
      <h2 class="eyebrow">Matches</h2>
      ${matchList(search(this.#feeds, words), (choice) => this.#find(choice))}
    </section>`;
  }

  #lists() {
    const row = (/** @type {import("../layers/types.js").Layer} */ layer) =>
      layerRow(layer, !hidden.has(layer.name), {
        toggle: () => {
          if (!hidden.delete(layer.name)) hidden.add(layer.name);
          this.#events = [];
          this.#watch();
        },
        edit: () => editLayer(layer).then(() => this.#poll()),
      });
    const read = (/** @type {boolean} */ reading) => () => {
      this.#reading = reading;
      this.#refresh();
    };
    return html`<section class="layers">
        <h2 class="eyebrow">Layers</h2>
        <ul aria-label="Layers">
          ${repeat(this.#layers ?? [], ({ name }) => name, row)}
        </ul>
        ${this.#layers?.length === 0 ? html`<p class="muted hint">None yet.</p>` : nothing}
      </section>
      <section @pointerenter=${read(true)} @pointerleave=${read(false)}>
        <h2 class="eyebrow">Fence events${this.#reading && this.#events.length ? " · paused" : ""}</h2>
        ${eventList(this.#events, (event) => this.#visit(event))}
      </section>`;
  }
}

customElements.define("tl-map-page", MapPage);
