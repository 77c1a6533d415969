import { html, nothing } from "lit";
import uPlot from "uplot";
import { time } from "../shell/format.js";
import { loadStyle } from "../shell/load.js";
import { cssValue } from "../shell/theme.js";
import { View } from "../shell/view.js";
import { textOf } from "./values.js";

await Promise.all([loadStyle("/lib/uplot/dist/uPlot.min.css"), loadStyle("/ui/layers/layers.css")]);

/** @typedef {{times: number[], values: (number | null)[], from: number, to: number, scatter: boolean}} Series */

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
    /** @type {Series} Values of many objects are scattered, since a line would join what does not belong together. */
    this.series = { times: [], values: [], from: 0, to: 1, scatter: false };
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
    const { times, values } = this.series;
    const at = this.#hovered ?? -1;
    return html`<div
        role="img"
        aria-label="${this.label}: ${times.length} values, the last ${textOf(values.at(-1))}"
      ></div>
      ${at in times ? html`<div class="card readout number"><b>${textOf(values[at])}</b> <span class="muted">${time(times[at])}</span></div>` : nothing}`;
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
        [[], []],
        /** @type {HTMLElement} */ (this.querySelector("[role=img]")),
      );
      this.#plot.over.append(this.#line);
      this.#plot.setData([this.series.times, this.series.values]);
    }
    const share = (this.moment - this.series.from) / (this.series.to - this.series.from);
    this.#line.hidden = !(share >= 0 && share <= 1);
    this.#line.style.left = `${100 * share}%`;
  }

  /** @returns {uPlot.Options} */
  #options() {
    const colour = () => cssValue(this.colour);
    const axis = { stroke: () => cssValue("--text-muted"), font: `11px ${cssValue("--font")}`, ticks: { show: false } };
    const line = uPlot.paths.linear?.();
    const widest = (/** @type {string[] | null} */ labels) =>
      Math.max(2, ...(labels ?? []).map(({ length }) => length));
    return {
      ...this.#size(),
      ms: 1,
      padding: [10, 20, 0, 4],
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
      series: [
        {},
        {
          stroke: colour,
          fill: () => `${colour()}1a`,
          width: 1.75,
          paths: (...span) => (this.series.scatter ? null : (line?.(...span) ?? null)),
          points: { show: () => this.series.scatter || this.series.times.length < 30, size: 4, width: 0, fill: colour },
        },
      ],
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
