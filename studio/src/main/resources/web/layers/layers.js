import { html } from "lit";
import { api } from "../shell/api.js";
import { linkTo } from "../shell/pages.js";
import { emptyState } from "../shell/parts.js";

/** @typedef {import("./types.js").Layer} Layer */

const NUMBER_TYPES = ["BYTE", "INT16", "INT32", "INT64", "SINGLE", "DOUBLE", "ANY"];

/** @returns {Promise<Layer[]>} */
export const listLayers = () => api("GET", "/api/layers");

/**
 * @param {string} layer
 * @param {string} path
 * @param {Record<string, string | number | undefined>} [query] what is undefined or empty is left out
 */
export function layerPath(layer, path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `/api/layers/${encodeURIComponent(layer)}${path}${given.length ? `?${search}` : ""}`;
}

/**
 * The fields that can be charted, with coordinates last.
 * @param {Layer | undefined} layer
 */
export function numberFields(layer) {
  const names = (layer?.fields ?? []).filter(({ type }) => NUMBER_TYPES.includes(type)).map(({ name }) => name);
  const isDull = (/** @type {string} */ name) =>
    name === layer?.idProperty || /^(x|y|lon|lng|lat|l\w+itude)$/i.test(name);
  return [...names.filter((name) => !isDull(name)), ...names.filter(isDull)];
}

/** @type {Map<string, number>} */
const colours = new Map();

/**
 * A layer keeps its colour from page to page.
 * @param {string} layer
 */
export const colourOf = (layer) => colours.get(layer) ?? colours.set(layer, colours.size).size - 1;

export const noLayers = () =>
  emptyState({
    icon: "radar",
    title: "No live layers yet",
    text: html`End a model with a <code>DashboardSender</code> and run it. Its layer shows here with the first record.`,
    actions: html`<a class="button primary" href=${linkTo("editor")}>Open the editor</a>`,
  });
