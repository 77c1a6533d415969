import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { colourOf, layerPath, listLayers, noLayers, numberFields } from "../layers/layers.js";
import { objectField } from "../layers/object-field.js";
import "../layers/time-chart.js";
import { isOwnId } from "../layers/types.js";
import { fencesOf } from "../map/fence-painter.js";
import { objectCard } from "../map/object-card.js";
import { ObjectMap } from "../map/object-map.js";
import { layerColour } from "../map/palette.js";
import { api, download, messageOf } from "../shell/api.js";
import { count, time } from "../shell/format.js";
import { loadStyle } from "../shell/load.js";
import { linkTo } from "../shell/pages.js";
import { emptyState, icon, notice, tabs, toastError } from "../shell/parts.js";
import { Page } from "../shell/view.js";
import { pager, rangeFields, recordTable, replayBar, speedFor } from "./controls.js";
import { Replay } from "./replay.js";

await loadStyle("/ui/explorer/explorer.css");

/** @typedef {import("./controls.js").Input} Input */

const MOST_RECORDS = 20_000;
/** The latest time that a date can be written for, in a field's four digits of year. */
const LAST_TIME = Date.UTC(9999, 0);

/** A layer's history. The argument is the layer; the query has `id`, and `last` (minutes) or `from` and `to`. */
class ExplorerPage extends Page {
  /** @type {import("../layers/types.js").Layer[] | undefined} */
  #layers;
  /** @type {ObjectMap | undefined} */
  #map;
  /** @type {import("../map/fence-painter.js").Fence[]} */
  #fences = [];
  /** @type {{from: number, to: number} | undefined} */
  #range;
  /** @type {Replay | undefined} */
  #replay;
  /** @type {import("../layers/time-chart.js").Series | undefined} */
  #series;
  #truncated = false;
  #failure = "";
  #gaps = "";
  /** @type {AbortController | undefined} while a query runs */
  #loading;
  /** @type {string | undefined} the query that was last run */
  #asked;
  /** @type {"chart" | "table"} */
  #tab = "chart";
  #field = "";
  #page = 0;

  get #id() {
    return this.query.get("id") ?? "";
  }

  get #fields() {
    return numberFields(this.#layers?.find(({ name }) => name === this.argument));
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.signal.addEventListener("abort", () => this.#replay?.pause());
    if (!this.argument) this.every(2000, () => this.#openFirstLayer());
  }

  async #openFirstLayer() {
    this.#layers = await listLayers().catch(() => undefined);
    if (this.#layers?.length && !this.signal.aborted) location.replace(linkTo("explorer", this.#layers[0].name));
    this.requestUpdate();
  }

  /** @override */
  updated() {
    if (!this.argument || !this.isConnected) return;
    const element = /** @type {HTMLElement} */ (this.querySelector(".map-area > div"));
    this.#map ??= new ObjectMap(element, this.signal, () => this.requestUpdate());
    if (this.#asked !== String(this.query)) this.#load();
  }

  /** @param {Record<string, string | number>} change an empty value takes the parameter away */
  #ask(change) {
    const query = Object.entries({ ...Object.fromEntries(this.query), ...change }).filter(([, value]) => value !== "");
    location.hash = linkTo(
      "explorer",
      this.argument,
      Object.fromEntries(query.map(([name, value]) => [name, String(value)])),
    );
  }

  async #load() {
    this.#asked = String(this.query);
    this.#loading?.abort();
    const loading = (this.#loading = new AbortController());
    const signal = AbortSignal.any([loading.signal, this.signal]);
    const get = (/** @type {string} */ path, query = {}) =>
      api("GET", layerPath(this.argument, path, query), undefined, signal);
    this.requestUpdate();
    try {
      this.#layers = await listLayers();
      const [extent, fences] = await Promise.all([get("/history/extent"), get("/fences")]);
      const range = this.#rangeIn(extent);
      const { features, truncated } = await get("/history", { ...range, id: this.#id, limit: MOST_RECORDS });
      [this.#range, this.#fences, this.#truncated, this.#failure] = [range, fencesOf(fences), truncated, ""];
      this.#gaps =
        extent.problem ??
        (extent.skipped
          ? `Updates came faster than the history could take them, so it lacks ${count(extent.skipped)}.`
          : "");
      this.#present(features);
    } catch (error) {
      if (signal.aborted) return;
      [this.#truncated, this.#failure] = [false, messageOf(error)];
      this.#present([]);
    }
    this.#loading = undefined;
    await this.#chart(this.#fields.includes(this.#field) ? this.#field : (this.#fields[0] ?? ""));
  }

  /**
   * `last` counts back from the layer's latest time, so that it suits recorded data too.
   * @param {{from: number | null, to: number | null}} extent
   */
  #rangeIn(extent) {
    const [from, to, last] = ["from", "to", "last"]
      .map((name) => parseInt(this.query.get(name) ?? ""))
      .map((number) => (Math.abs(number) < LAST_TIME ? number : undefined));
    const end = to ?? extent.to ?? Date.now();
    return { from: from ?? Math.max(extent.from ?? end, last ? end - last * 60_000 : -Infinity), to: end };
  }

  /** @param {import("../layers/types.js").Feature[]} features */
  #present(features) {
    this.#replay?.pause();
    const replay = (this.#replay = features.length ? new Replay(features, () => this.#show()) : undefined);
    this.#page = 0;
    this.#show();
    if (!replay) return;
    replay.speed = speedFor(replay.to - replay.from);
    // The panel below the map takes its room first.
    this.updateComplete.then(() => this.isConnected && this.#map?.fit(replay.extent));
  }

  #show() {
    if (!this.isConnected) return;
    const name = this.argument;
    const tracks = this.#replay?.tracks;
    this.#map?.show(tracks ? [{ name, colour: colourOf(name), tracks, fences: this.#fences }] : []);
    this.requestUpdate();
  }

  /** @param {string} field */
  async #chart(field) {
    const [range, replay] = [this.#range, this.#replay];
    [this.#field, this.#series] = [field, undefined];
    this.requestUpdate();
    if (!field || !range || !replay) return;
    const path = layerPath(this.argument, "/history/series", { ...range, field, id: this.#id, points: 1500 });
    const series = await api("GET", path).catch(toastError);
    if (!series || field !== this.#field || range !== this.#range) return;
    this.#series = {
      ...series,
      ...range,
      manyObjects: replay.features.some(({ id }) => id !== replay.features[0].id && isOwnId(id)),
    };
    this.requestUpdate();
  }

  /** @param {"csv" | "geojson"} format */
  #export(format) {
    const path = layerPath(this.argument, "/history", { ...this.#range, id: this.#id, format });
    download(path, `${[this.argument, this.#id].filter(Boolean).join(" ")}.${format}`).catch(toastError);
  }

  /** @override */
  render() {
    if (!this.argument) {
      return html`<header class="page-header"><h1>Explorer</h1></header>
        ${this.#layers?.length === 0 ? noLayers() : nothing}`;
    }
    const only = (/** @type {{id: string}} */ { id }) =>
      id === this.#id
        ? nothing
        : html`<button class="button small" @click=${() => this.#ask({ id })}>${icon("filter")}Only this one</button>`;
    return html`${this.#header()} ${this.#gaps ? notice("warn", this.#gaps) : nothing}
      ${this.#truncated && this.#replay ? this.#cutShort(this.#replay) : nothing}
      <div class="map-area" aria-busy=${Boolean(this.#loading)}>
        <div role="application" aria-label="Map"></div>
        ${this.#replay ? objectCard(this.#map, only) : this.#whyEmpty()}
      </div>
      ${this.#replay ? html`${replayBar(this.#replay)}${this.#panel(this.#replay)}` : nothing}`;
  }

  #header() {
    const names = new Set([...(this.#layers ?? []).map(({ name }) => name), this.argument]);
    const exporter = (/** @type {"csv" | "geojson"} */ format, /** @type {string} */ label) =>
      html`<button
        class="button"
        aria-label="Export as ${label}"
        ?disabled=${!this.#replay}
        @click=${() => this.#export(format)}
      >
        ${icon("download")}${label}
      </button>`;
    return html`<header class="page-header">
      <h1>Explorer</h1>
      <select
        aria-label="Layer"
        @change=${(/** @type {Input} */ { target }) => (location.hash = linkTo("explorer", target.value))}
      >
        ${[...names].map((name) => html`<option value=${name} .selected=${name === this.argument}>${name}</option>`)}
      </select>
      <div @change=${(/** @type {Input} */ { target }) => this.#ask({ id: target.value })}>
        ${objectField(this.argument, this.#id, "All objects")}
      </div>
      ${rangeFields(this.query, this.#range, (change) => this.#ask(change))}
      <button class="button quiet icon-only" aria-label="Refresh" title="Refresh" @click=${() => this.#load()}>
        ${icon("refresh-cw")}
      </button>
      <span class="spacer muted" role="status">${this.#loading ? "Loading…" : ""}</span>
      ${exporter("csv", "CSV")} ${exporter("geojson", "GeoJSON")}
    </header>`;
  }

  /** @param {Replay} replay */
  #cutShort({ features, from, to }) {
    const next = () => this.#ask({ last: "", ...this.#range, from: Math.max(to, from + 1) });
    return notice(
      "accent",
      html`The replay and the table have the first ${count(features.length)} records, up to ${time(to)}. The chart and
        the exports cover the whole range. <button class="text-button visit" @click=${next}>Go on from there</button>`,
    );
  }

  #whyEmpty() {
    if (this.#loading || this.#asked === undefined) return nothing;
    const state = this.#failure
      ? emptyState({ icon: "circle-alert", tone: "bad", title: "The history did not load", text: this.#failure })
      : emptyState({
          icon: "history",
          title: "No records",
          text: `${this.argument} has none${this.#id && ` of ${this.#id}`} in this time range.`,
          actions: this.query.size
            ? html`<a class="button" href=${linkTo("explorer", this.argument)}>Show all history</a>`
            : undefined,
        });
    return html`<div class="card">${state}</div>`;
  }

  /** @param {Replay} replay */
  #panel(replay) {
    const { features } = replay;
    const choose = (/** @type {"chart" | "table"} */ tab) => {
      this.#tab = tab;
      this.requestUpdate();
    };
    const turn = (/** @type {number} */ page) => {
      this.#page = page;
      this.requestUpdate();
    };
    const visit = (/** @type {import("../layers/types.js").Feature} */ feature) => {
      replay.pause();
      replay.seek(feature.time);
      this.#map?.choose({ layer: this.argument, id: String(feature.id) });
    };
    const charting = this.#tab === "chart";
    return html`<section class="panel">
      <header class="row">
        ${tabs(
          [
            { id: "chart", label: "Chart" },
            { id: "table", label: "Table" },
          ],
          this.#tab,
          choose,
        )}
        <span class="spacer"></span>
        ${charting ? this.#fieldChoice() : pager(features.length, this.#page, turn)}
      </header>
      ${charting ? this.#plot(replay) : guard([features, this.#page], () => recordTable(features, this.#page, visit))}
    </section>`;
  }

  #fieldChoice() {
    if (!this.#field) return nothing;
    return html`<span class="muted">Drag across the chart to narrow the range</span>
      <select aria-label="Field" @change=${(/** @type {Input} */ { target }) => this.#chart(target.value)}>
        ${this.#fields.map((name) => html`<option value=${name} .selected=${name === this.#field}>${name}</option>`)}
      </select>`;
  }

  /** @param {Replay} replay */
  #plot(replay) {
    if (!this.#field) return html`<p class="muted">This layer has no numbers to chart.</p>`;
    if (!this.#series) return nothing;
    if (!this.#series.times.length) return html`<p class="muted">These records have no number in ${this.#field}.</p>`;
    return html`<tl-time-chart
      zoomable
      .series=${this.#series}
      .label=${this.#field}
      .colour=${layerColour(colourOf(this.argument))}
      .moment=${replay.time}
      @range=${(/** @type {CustomEvent} */ { detail }) => this.#ask({ last: "", ...detail })}
    ></tl-time-chart>`;
  }
}

customElements.define("tl-explorer-page", ExplorerPage);
