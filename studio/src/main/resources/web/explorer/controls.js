// The explorer's bars and its table.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { cell } from "../layers/values.js";
import { count, time } from "../shell/format.js";
import { icon } from "../shell/parts.js";

/** @typedef {import("../layers/types.js").Feature} Feature */
/** @typedef {{target: HTMLInputElement}} Input */

export const ROWS = 100;
const SPEEDS = [1, 2, 5, 10, 30, 60, 300, 1800, 3600, 21600, 86400];
const SPANS = { 5: "Last 5 minutes", 15: "Last 15 minutes", 60: "Last hour", 1440: "Last day", 10080: "Last 7 days" };

/**
 * A speed at which that span takes about half a minute, or less.
 * @param {number} millis
 */
export const speedFor = (millis) => SPEEDS.find((speed) => millis / speed <= 30_000) ?? Math.max(...SPEEDS);

/** @param {number} millis */
const localText = (millis) =>
  new Date(millis - new Date(millis).getTimezoneOffset() * 60_000).toISOString().slice(0, 19);

/**
 * @param {URLSearchParams} query
 * @param {{from: number, to: number} | undefined} range what the query comes to
 * @param {(change: Record<string, string | number>) => void} ask
 */
export function rangeFields(query, range, ask) {
  const fixed = query.has("from") || query.has("to");
  const chosen = fixed ? "fixed" : (query.get("last") ?? "");
  const choose = (/** @type {Input} */ { target: { value } }) =>
    ask(value === "fixed" ? { last: "", ...range } : { last: value, from: "", to: "" });
  const bound = (/** @type {"from" | "to"} */ name, /** @type {string} */ label) => {
    // The field has whole seconds, and an end takes in all of its second.
    const set = (/** @type {Input} */ { target: { value } }) =>
      value && ask({ [name]: Date.parse(value) + (name === "to" ? 999 : 0) });
    return html`<input
      type="datetime-local"
      step="1"
      aria-label=${label}
      .value=${range ? localText(range[name]) : ""}
      @change=${set}
    />`;
  };
  const option = (/** @type {string[]} */ [value, label]) =>
    html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`;
  return html`<select aria-label="Time range" @change=${choose}>
      ${[["", "All history"], ...Object.entries(SPANS), ["fixed", "From and to"]].map(option)}
    </select>
    ${fixed ? html`${bound("from", "From")}${bound("to", "To")}` : nothing}`;
}

/** @param {import("./replay.js").Replay} replay */
export function replayBar(replay) {
  const { playing, from, to } = replay;
  const label = playing ? "Pause" : "Play";
  return html`<div class="row replay-bar">
    <button
      class="button primary icon-only"
      aria-label=${label}
      title=${label}
      @click=${() => (playing ? replay.pause() : replay.play())}
    >
      ${icon(playing ? "pause" : "play")}
    </button>
    <select aria-label="Speed" @change=${(/** @type {Input} */ { target }) => (replay.speed = Number(target.value))}>
      ${SPEEDS.map((speed) => html`<option value=${speed} .selected=${live(speed === replay.speed)}>${count(speed)}×</option>`)}
    </select>
    <input
      type="range"
      class="spacer"
      aria-label="Time"
      aria-valuetext=${time(replay.time)}
      min="0"
      max="1000"
      .valueAsNumber=${live(Math.round((1000 * (replay.time - from)) / (to - from || 1)))}
      @input=${(/** @type {Input} */ { target }) => replay.seek(from + ((to - from) * target.valueAsNumber) / 1000)}
    />
    <output class="number" aria-live="off">${time(replay.time)}</output>
  </div>`;
}

/**
 * @param {Feature[]} features
 * @param {number} page from 0
 * @param {(feature: Feature) => void} visit
 */
export function recordTable(features, page, visit) {
  const rows = features.slice(page * ROWS, (page + 1) * ROWS);
  const columns = [...new Set(rows.flatMap(({ properties }) => Object.keys(properties ?? {})))];
  const isNumber = (/** @type {string} */ name) =>
    rows.some(({ properties }) => typeof properties?.[name] === "number");
  const row = (/** @type {Feature} */ feature) =>
    html`<tr>
      <td>
        <button class="text-button visit" title="Show on the map" @click=${() => visit(feature)}>
          ${time(feature.time)}
        </button>
      </td>
      ${columns.map((name) => cell(feature.properties?.[name]))}
    </tr>`;
  return html`<div class="scroller">
    <table class="table records" aria-label="Records">
      <thead>
        <tr>
          <th>Time</th>
          ${columns.map((name) => html`<th class=${isNumber(name) ? "number" : ""}>${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(row)}
      </tbody>
    </table>
  </div>`;
}

/**
 * @param {number} total
 * @param {number} page
 * @param {(page: number) => void} turn
 */
export const pager = (total, page, turn) =>
  html`<span class="muted number"
      >${count(page * ROWS + 1)}–${count(Math.min(total, (page + 1) * ROWS))} of ${count(total)}</span
    >
    <button
      class="button quiet small icon-only"
      aria-label="Earlier rows"
      ?disabled=${page === 0}
      @click=${() => turn(page - 1)}
    >
      ${icon("chevron-left")}
    </button>
    <button
      class="button quiet small icon-only"
      aria-label="Later rows"
      ?disabled=${(page + 1) * ROWS >= total}
      @click=${() => turn(page + 1)}
    >
      ${icon("chevron-right")}
    </button>`;
