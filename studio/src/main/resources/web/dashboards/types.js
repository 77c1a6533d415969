/**
 * @typedef {object} Widget
 * @property {string} id
 * @property {"value" | "chart" | "table" | "map"} type
 * @property {string} title
 * @property {string[]} layers one, or for a map several
 * @property {number} width in twelfths of the page
 * @property {number} height in rows
 * @property {string} [field]
 * @property {string} [object] the ID of the one object to show
 * @property {string} [figure] how a single value sums up the objects
 * @property {string} [unit]
 * @property {number} [decimals]
 * @property {number} [minutes] how far back a chart reaches
 * @property {string[]} [columns]
 */

/** @typedef {{name: string, widgets: Widget[]}} Dashboard */

/** @typedef {{id: string, dashboard: Dashboard, revision: string, link: string | null}} Saved */

/** @type {Record<Widget["type"], {label: string, icon: string, width: number, height: number}>} */
export const KINDS = {
  value: { label: "Single value", icon: "hash", width: 4, height: 2 },
  chart: { label: "Line chart", icon: "chart-line", width: 6, height: 4 },
  table: { label: "Table", icon: "table-2", width: 6, height: 4 },
  map: { label: "Map", icon: "map", width: 6, height: 4 },
};

/** @type {Record<string, string>} */
export const FIGURES = {
  latest: "Latest",
  mean: "Mean",
  min: "Minimum",
  max: "Maximum",
  sum: "Sum",
  count: "Number of objects",
};
