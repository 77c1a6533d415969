// The content of each kind of widget. An element keeps its settings: other settings get a new one.
import { html, nothing } from "lit";
import { Feed } from "../layers/feed.js";
import { colourOf, layerPath } from "../layers/layers.js";
import "../layers/time-chart.js";
import { isOwnId } from "../layers/types.js";
import { cell, textOf } from "../layers/values.js";
import { objectCard } from "../map/object-card.js";
import { ObjectMap } from "../map/object-map.js";
import { layerColour } from "../map/palette.js";
import { api, ApiError, messageOf } from "../shell/api.js";
import { count, time } from "../shell/format.js";
import { icon } from "../shell/parts.js";
import { View } from "../shell/view.js";
import { FIGURES } from "./types.js";

/** @typedef {import("./types.js").Widget} Widget */
/** @typedef {import("../layers/types.js").Feature} Feature */

const MOST_ROWS = 100;

/** @param {unknown} text */
const waiting = (text) => html`<p class="waiting muted">${text}</p>`;

class WidgetBody extends View {
  /** @param {Widget} settings */
  constructor(settings) {
    super();
    this.settings = settings;
    this.className = "widget-body";
  }
}

/** A widget that follows its layers. */
class LiveWidget extends WidgetBody {
  /** @type {Feed[]} */
  feeds = [];

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.feeds = this.settings.layers.map((layer) => Feed.watch(layer, this.signal, () => this.requestUpdate()));
    this.requestUpdate();
  }

  /** @override */
  updated() {
    this.classList.toggle(
      "stale",
      this.feeds.some(({ state }) => state === "away"),
    );
  }

  waiting() {
    const { object, layers } = this.settings;
    return waiting(`Waiting for ${object ? `${object} in ` : ""}${layers[0]}`);
  }
}

/** @type {Record<string, (numbers: number[]) => number>} */
const SUMS = {
  sum: (numbers) => numbers.reduce((a, b) => a + b),
  mean: (numbers) => SUMS.sum(numbers) / numbers.length,
  min: (numbers) => numbers.reduce((a, b) => Math.min(a, b)),
  max: (numbers) => numbers.reduce((a, b) => Math.max(a, b)),
};

class ValueWidget extends LiveWidget {
  /** @returns {{value: unknown, note: string} | undefined} */
  #read() {
    const { figure = "latest", field = "", object, layers } = this.settings;
    const [{ tracks, state }] = this.feeds;
    if (figure === "count")
      return state === "connecting" ? undefined : { value: tracks.byId.size, note: `in ${layers[0]}` };
    if (figure === "latest") {
      const feature = (object ? tracks.byId.get(object) : tracks.latest)?.feature;
      return (
        feature && {
          value: feature.properties?.[field],
          note: `${isOwnId(feature.id) ? feature.id : layers[0]} · ${time(feature.time)}`,
        }
      );
    }
    const numbers = [...tracks.byId.values()]
      .map(({ feature }) => feature.properties?.[field])
      .filter((value) => typeof value === "number");
    const note = `${FIGURES[figure]} of ${count(numbers.length)} in ${layers[0]}`;
    return tracks.byId.size ? { value: numbers.length ? SUMS[figure](numbers) : null, note } : undefined;
  }

  /** @override */
  render() {
    const reading = this.#read();
    if (!reading) return this.waiting();
    const { value, note } = reading;
    const { decimals, unit } = this.settings;
    const digits =
      decimals === undefined
        ? {
            maximumFractionDigits: 2,
            maximumSignificantDigits: 3,
            roundingPriority: /** @type {const} */ ("morePrecision"),
          }
        : { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    const text = typeof value === "number" ? value.toLocaleString(undefined, digits) : textOf(value);
    return html`<div class="reading">
      <div class="figure">
        <span class="value ellipsis number" title=${text}>${text}</span><span class="muted">${unit}</span>
      </div>
      <div class="muted ellipsis number note">${note}</div>
    </div>`;
  }
}

class TableWidget extends LiveWidget {
  /** @type {{column: string, sign: number} | undefined} by ID, unless the user has chosen */
  #order;

  /** @param {string} column */
  #sortBy(column) {
    this.#order = { column, sign: this.#order?.column === column ? -this.#order.sign : 1 };
    this.requestUpdate();
  }

  /** The first in the chosen order, with missing values last. It does not sort them all, as there may be very many. */
  #rows() {
    const { column, sign = 1 } = this.#order ?? {};
    const valueOf = (/** @type {Feature} */ feature) => (column ? feature.properties?.[column] : feature.id);
    const compare = (/** @type {Feature} */ one, /** @type {Feature} */ other) => {
      const [a, b] = [valueOf(one), valueOf(other)];
      if (a == null || b == null) return Number(a == null) - Number(b == null);
      return sign * (typeof a === "number" && typeof b === "number" ? a - b : byText.compare(String(a), String(b)));
    };
    /** @type {Feature[]} */
    let rows = [];
    let last;
    for (const { feature } of this.feeds[0].tracks.byId.values()) {
      if ((!last || compare(feature, last) < 0) && rows.push(feature) === 2 * MOST_ROWS) {
        rows = rows.sort(compare).slice(0, MOST_ROWS);
        last = rows.at(-1);
      }
    }
    return rows.sort(compare).slice(0, MOST_ROWS);
  }

  /** @override */
  render() {
    const rows = this.#rows();
    if (!rows.length) return this.waiting();
    const columns = this.settings.columns?.length ? this.settings.columns : Object.keys(rows[0].properties ?? {});
    const total = this.feeds[0].tracks.byId.size;
    const heading = (/** @type {string} */ column) => {
      const sign = this.#order?.column === column ? this.#order.sign : 0;
      const numeric = rows.some(({ properties }) => typeof properties?.[column] === "number");
      return html`<th
        class=${numeric ? "number" : ""}
        aria-sort=${sign ? (sign > 0 ? "ascending" : "descending") : "none"}
      >
        <button class="text-button" @click=${() => this.#sortBy(column)}>
          ${column}${sign ? icon(sign > 0 ? "chevron-up" : "chevron-down") : nothing}
        </button>
      </th>`;
    };
    return html`<div class="scroller">
      <table class="table records">
        <thead>
          <tr>
            ${columns.map(heading)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            ({ properties }) =>
              html`<tr>
                ${columns.map((column) => cell(properties?.[column]))}
              </tr>`,
          )}
        </tbody>
      </table>
      ${total > rows.length ? waiting(`The first ${rows.length} of ${count(total)}. A heading sorts them all.`) : nothing}
    </div>`;
  }
}

const byText = new Intl.Collator(undefined, { numeric: true });

class MapWidget extends LiveWidget {
  /** @type {ObjectMap | undefined} */
  #map;

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#map = undefined;
    this.querySelector(".base-map")?.remove();
  }

  /** @override */
  updated() {
    super.updated();
    if (!this.isConnected) return;
    if (!this.#map) {
      const element = Object.assign(document.createElement("div"), { role: "application", ariaLabel: "Map" });
      this.querySelector(".map-area")?.prepend(element);
      // The wheel scrolls the dashboard.
      this.#map = new ObjectMap(element, this.signal, () => this.requestUpdate(), { scrollWheelZoom: false });
    }
    this.#map.show(this.feeds);
  }

  /** @override */
  render() {
    return html`<div class="map-area">${objectCard(this.#map)}</div>`;
  }
}

class ChartWidget extends WidgetBody {
  /** @type {import("../layers/time-chart.js").Series | undefined} */
  #series;
  #failure = "";

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    // The longer the span, the more each query costs and the less a new value shows.
    this.every(Math.min(60_000, Math.max(2000, 200 * this.#minutes)), () => this.#load());
  }

  get #minutes() {
    return this.settings.minutes ?? 15;
  }

  async #load() {
    const { layers, field, object: id } = this.settings;
    const get = (/** @type {string} */ path, query = {}) => api("GET", layerPath(layers[0], `/history/${path}`, query));
    try {
      // It ends at the layer's latest time, so that a recorded day shows as a live one does.
      const [extent, objects] = await Promise.all([get("extent"), id ? [id] : get("objects", { limit: 2 })]);
      const [from, to] = [Math.max(extent.from, extent.to - this.#minutes * 60_000), extent.to];
      const series = extent.count ? await get("series", { field, id, from, to, points: 600 }) : undefined;
      this.#series = series && { ...series, from, to, manyObjects: objects.filter(isOwnId).length > 1 };
      this.#failure = "";
    } catch (error) {
      this.#failure = error instanceof ApiError && error.status === 404 ? "" : messageOf(error);
    }
    this.classList.toggle("stale", this.#failure !== "");
    this.requestUpdate();
  }

  /** @override */
  render() {
    const { layers, field, object } = this.settings;
    if (!this.#series?.times.length) return waiting(this.#failure || `Waiting for ${field} of ${object ?? layers[0]}`);
    return html`<tl-time-chart
      .series=${this.#series}
      .label=${field}
      .colour=${layerColour(colourOf(layers[0]))}
    ></tl-time-chart>`;
  }
}

const ELEMENTS = { value: ValueWidget, chart: ChartWidget, table: TableWidget, map: MapWidget };
Object.entries(ELEMENTS).forEach(([type, element]) => customElements.define(`tl-${type}-widget`, element));

/** @param {Widget} settings */
export const createWidget = (settings) => new ELEMENTS[settings.type](settings);
