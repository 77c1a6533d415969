import { html, nothing } from "lit";
import uPlot from "uplot";
import { time } from "../shell/format.js";
import { loadStyle } from "../shell/load.js";
import { cssValue } from "../shell/theme.js";
import { View } from "../shell/view.js";
import { textOf } from "./values.js";

await Promise.all([loadStyle("/lib/uplot/dist/uPlot.min.css"), loadStyle("/ui/layers/layers.css")]);

/** @typedef {{times: number[], values: number[], from: number, to: number, manyObjects: boolean}} Series */

const MINUTE = 60_000;
const DAY = 86_400_000;

/**
 * @param {number[]} ticks
 * @param {number} step
 */
function timeLabels(ticks, step) {
  const days = (ticks.at(-1) ?? 0) - ticks[0] > DAY;
  const format = new Intl.DateTimeFormat(undefined, {
    ...(days && { month: "short", day: "numeric" }),
    ...(step < DAY && { hour: "2-digit", minute: "2-digit" }),
    ...(step < MINUTE && { second: "2-digit" }),
    ...(step < 1000 && { fractionalSecondDigits: 1 }),
  });
  return ticks.map((tick) => format.format(tick));
}

/**
 * Times, with the highest and the lowest value at each. A line through the values of many objects would join what does not
 * belong together, so those become a band. Each stretch of it takes in several of the lows and highs that the server has kept.
 * @param {Series} series
 * @returns {[number[], number[], (number | null)[]]}
 */
function columnsOf({ times, values, manyObjects }) {
  if (!manyObjects) return [times, values, values.map(() => null)];
  /** @type {[number[], number[], number[]]} */
  const [middles, highs, lows] = [[], [], []];
  for (let from = 0, to; from < times.length; from = to) {
    to = Math.min(times.length, from + (times.length > 40 ? 4 : 1));
    while (times[to] === times[to - 1]) to++;
    middles.push((times[from] + times[to - 1]) / 2);
    highs.push(Math.max(...values.slice(from, to)));
    lows.push(Math.min(...values.slice(from, to)));
  }
  return [middles, highs, lows];
}

/** A field over time. With `zoomable`, a drag across it fires `range` with `{from, to}`. */
export class TimeChart extends View {
  /** @override */
  static properties = { series: {}, label: {}, colour: {}, moment: {}, zoomable: { type: Boolean } };

  /** @type {uPlot | undefined} */
  #plot;
  #line = Object.assign(document.createElement("div"), { className: "moment" });
  /** @type {number | null | undefined} */
  #hovered;

  constructor() {
    super();
    /** @type {Series} */
    this.series = { times: [], values: [], from: 0, to: 1, manyObjects: false };
    this.label = "";
    this.colour = "--series-1";
    /** A time to mark, or NaN. */
    this.moment = NaN;
    this.zoomable = false;
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    const sizes = new ResizeObserver(() => this.#plot?.setSize(this.#size()));
    sizes.observe(this);
    this.signal.addEventListener("abort", () => sizes.disconnect());
    addEventListener("themechange", () => this.#plot?.redraw(), { signal: this.signal });
    this.requestUpdate();
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  #size = () => ({ width: this.clientWidth, height: this.clientHeight });

  /** @override */
  render() {
    const { values, manyObjects } = this.series;
    return html`<div
        role="img"
        aria-label="${this.label}: ${values.length} values, the last ${textOf(values.at(-1))}"
      ></div>
      ${this.#readout() ?? (manyObjects ? html`<div class="readout muted">Lowest to highest of all objects</div>` : nothing)}`;
  }

  #readout() {
    const [at, high, low] = this.#plot?.data.map((column) => column[this.#hovered ?? -1]) ?? [];
    if (at == null) return undefined;
    return html`<div class="card readout number">
      <b>${low == null || low === high ? "" : `${textOf(low)} to `}${textOf(high)}</b>
      <span class="muted">${time(at)}</span>
    </div>`;
  }

  /**
   * @override
   * @param {Map<PropertyKey, unknown>} changed
   */
  updated(changed) {
    if (!this.isConnected) return;
    if (!this.#plot || changed.has("series")) {
      this.#plot ??= new uPlot(
        this.#options(),
        [[], [], []],
        /** @type {HTMLElement} */ (this.querySelector("[role=img]")),
      );
      this.#plot.over.append(this.#line);
      this.#plot.setData(columnsOf(this.series));
    }
    const share = (this.moment - this.series.from) / Math.max(this.series.to - this.series.from, 1000);
    this.#line.hidden = !(share >= 0 && share <= 1);
    this.#line.style.left = `${100 * share}%`;
  }

  /** @returns {uPlot.Options} */
  #options() {
    const colour = () => cssValue(this.colour);
    const axis = { stroke: () => cssValue("--text-muted"), font: `11px ${cssValue("--font")}`, ticks: { show: false } };
    const points = { show: (/** @type {uPlot} */ { data }) => data[0].length < 30, size: 5, width: 0, fill: colour };
    const line = { stroke: colour, width: 1.75, points };
    const widest = (/** @type {string[] | null} */ labels) =>
      Math.max(2, ...(labels ?? []).map(({ length }) => length));
    return {
      ...this.#size(),
      ms: 1,
      padding: [18, 20, 0, 4],
      legend: { show: false },
      cursor: { y: false, drag: { x: this.zoomable, setScale: false } },
      scales: { x: { range: () => [this.series.from, Math.max(this.series.to, this.series.from + 1000)] } },
      axes: [
        {
          ...axis,
          size: 30,
          space: 100,
          grid: { show: false },
          values: (_, ticks, __, ___, step) => timeLabels(ticks, step),
        },
        {
          ...axis,
          size: (_, labels) => 16 + 7 * widest(labels),
          grid: { stroke: () => cssValue("--border"), width: 1 },
          values: (_, ticks) => ticks.map(textOf),
        },
      ],
      series: [{}, { ...line, fill: () => `${colour()}1a` }, line],
      bands: [{ series: [1, 2] }],
      hooks: {
        setCursor: [
          ({ cursor }) => {
            if (this.#hovered !== cursor.idx) this.requestUpdate();
            this.#hovered = cursor.idx;
          },
        ],
        setSelect: [(plot) => this.#choose(plot)],
      },
    };
  }

  /** @param {uPlot} plot */
  #choose(plot) {
    const { left, width } = plot.select;
    const [from, to] = [left, left + width].map((at) => Math.round(plot.posToVal(at, "x")));
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width > 4) this.dispatchEvent(new CustomEvent("range", { detail: { from, to } }));
  }
}

customElements.define("tl-time-chart", TimeChart);
