// Features' values as text.
import { html } from "lit";
import { time } from "../shell/format.js";

const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/;
const LONGEST = 500;

const usual = new Intl.NumberFormat(undefined, {
  maximumSignificantDigits: 6,
  maximumFractionDigits: 2,
  roundingPriority: "morePrecision",
  useGrouping: false,
});

/**
 * @param {unknown} value
 * @returns {string}
 */
export function textOf(value) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "number") return usual.format(value);
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  if (ISO_TIME.test(text) && !Number.isNaN(Date.parse(text))) return time(Date.parse(text));
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
}

/**
 * @param {number} longitude
 * @param {number} latitude
 */
export function placeText(longitude, latitude) {
  const east = longitude - 360 * Math.round(longitude / 360);
  return `${Math.abs(latitude).toFixed(5)}° ${latitude < 0 ? "S" : "N"}, ${Math.abs(east).toFixed(5)}° ${east < 0 ? "W" : "E"}`;
}

/** @param {Record<string, unknown>} properties */
export const propertyList = (properties) =>
  html`<dl class="properties">
    ${Object.entries(properties).map(
      ([name, value]) =>
        html`<dt class="ellipsis" title=${name}>${name}</dt>
          <dd>${textOf(value)}</dd>`,
    )}
  </dl>`;

/** @param {unknown} value */
export function cell(value) {
  const text = textOf(value);
  return html`<td class=${typeof value === "number" ? "number" : ""} title=${text}>${text}</td>`;
}
