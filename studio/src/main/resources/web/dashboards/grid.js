import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { styleMap } from "lit/directives/style-map.js";
import { loadStyle } from "../shell/load.js";
import { icon } from "../shell/parts.js";
import { View } from "../shell/view.js";
import { createWidget } from "./widgets.js";

await loadStyle("/ui/dashboards/dashboards.css");

/** @typedef {import("./types.js").Widget} Widget */
/** @typedef {{arrange: (widgets: Widget[]) => void, configure: (widget: Widget) => void, remove: (widget: Widget) => void}} Editor */

const COLUMNS = 12;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Widget[]} widgets
 * @param {Widget} widget
 * @param {number} across
 * @param {number} down
 */
function resized(widgets, widget, across, down) {
  const width = Math.max(2, Math.min(COLUMNS, widget.width + across));
  const height = Math.max(2, Math.min(12, widget.height + down));
  return widgets.map((each) => (each.id === widget.id ? { ...widget, width, height } : each));
}

/**
 * @param {Widget[]} widgets
 * @param {Widget} widget
 * @param {number} index
 */
const moved = (widgets, widget, index) =>
  widgets.filter(({ id }) => id !== widget.id).toSpliced(Math.max(0, index), 0, widget);

/** Lays widgets out. Given an editor, it lets the user move and resize them, by pointer or by arrow keys. */
class WidgetGrid extends View {
  /** @override */
  static properties = { widgets: {}, editor: {} };

  /** @type {{id: string, widgets: Widget[]} | undefined} how they would lie if the drag ended now */
  #drag;

  constructor() {
    super();
    /** @type {Widget[]} */
    this.widgets = [];
    /** @type {Editor | undefined} */
    this.editor = undefined;
  }

  /**
   * @param {PointerEvent & {currentTarget: HTMLElement}} start
   * @param {Widget} widget
   * @param {(event: PointerEvent, widgets: Widget[]) => Widget[]} rearrange
   */
  #startDrag({ currentTarget: handle, pointerId, button }, widget, rearrange) {
    if (button !== 0) return;
    const drag = (this.#drag = { id: widget.id, widgets: this.widgets });
    const listening = new AbortController();
    const end = (/** @type {Event} */ { type }) => {
      listening.abort();
      this.#drag = undefined;
      if (type === "pointerup") this.#arrange(drag.widgets);
      this.requestUpdate();
    };
    const move = (/** @type {PointerEvent} */ event) => {
      drag.widgets = rearrange(event, drag.widgets);
      this.requestUpdate();
    };
    handle.setPointerCapture(pointerId);
    handle.addEventListener("pointermove", move, listening);
    handle.addEventListener("pointerup", end, listening);
    handle.addEventListener("pointercancel", end, listening);
  }

  /** @param {Widget[]} widgets */
  async #arrange(widgets) {
    if (JSON.stringify(widgets) === JSON.stringify(this.widgets)) return;
    const focused = document.activeElement;
    this.widgets = widgets;
    this.editor?.arrange(widgets);
    await this.updateComplete;
    // An element that is moved loses the focus.
    if (focused instanceof HTMLElement) focused.focus();
  }

  /**
   * @param {PointerEvent & {currentTarget: HTMLElement}} start
   * @param {Widget} widget
   */
  #startMove(start, widget) {
    /** @type {string | undefined} */
    let passed;
    this.#startDrag(start, widget, ({ clientX, clientY }, widgets) => {
      const over = document.elementFromPoint(clientX, clientY)?.closest("[data-widget]")?.getAttribute("data-widget");
      // A large widget can still be under the pointer once the two have changed places.
      if (!over || over === passed) return widgets;
      passed = over;
      return moved(
        widgets,
        widget,
        widgets.findIndex(({ id }) => id === over),
      );
    });
  }

  /**
   * @param {PointerEvent & {currentTarget: HTMLElement}} start
   * @param {Widget} widget
   */
  #startResize(start, widget) {
    const { gap, gridAutoRows } = getComputedStyle(this);
    const column = (this.clientWidth + parseFloat(gap)) / COLUMNS;
    const row = parseFloat(gridAutoRows) + parseFloat(gap);
    this.#startDrag(start, widget, ({ clientX, clientY }, widgets) =>
      resized(
        widgets,
        widget,
        Math.round((clientX - start.clientX) / column),
        Math.round((clientY - start.clientY) / row),
      ),
    );
  }

  /**
   * @param {(across: number, down: number) => Widget[]} rearrange
   * @returns {(event: KeyboardEvent) => void}
   */
  #onArrow = (rearrange) => (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    this.#arrange(rearrange(...ARROWS[event.key]));
  };

  /** @override */
  render() {
    return repeat(
      this.widgets,
      ({ id }) => id,
      (widget) => this.#card(widget),
    );
  }

  /** @param {Widget} widget */
  #card(widget) {
    // During a drag only styles change, since moving the element would end the drag.
    const laid = this.#drag?.widgets ?? this.widgets;
    const order = laid.findIndex(({ id }) => id === widget.id);
    const { width, height } = laid[order] ?? widget;
    const content = JSON.stringify(
      Object.entries({ ...widget, title: "", width: 0, height: 0 })
        .filter(([, value]) => value !== undefined)
        .sort(),
    );
    return html`<section
      class="card widget ${this.#drag?.id === widget.id ? "dragged" : ""}"
      aria-label=${widget.title}
      data-widget=${widget.id}
      style=${styleMap({ order, "--width": width, "--height": height })}
    >
      <header class="row">
        <h2 class="ellipsis spacer">${widget.title}</h2>
        ${this.editor ? this.#tools(widget, this.editor) : nothing}
      </header>
      ${guard([content], () => createWidget(widget))} ${this.editor ? this.#corner(widget) : nothing}
    </section>`;
  }

  /**
   * @param {Widget} widget
   * @param {Editor} editor
   */
  #tools(widget, editor) {
    const index = this.widgets.indexOf(widget);
    return html`<div class="tools">
      <button
        class="button quiet small icon-only grip"
        aria-label="Move"
        title="Drag, or use the arrow keys"
        @pointerdown=${(/** @type {any} */ event) => this.#startMove(event, widget)}
        @keydown=${this.#onArrow((across, down) => moved(this.widgets, widget, index + across + down))}
      >
        ${icon("grip-vertical")}
      </button>
      <button
        class="button quiet small icon-only"
        aria-label="Configure"
        title="Configure"
        @click=${() => editor.configure(widget)}
      >
        ${icon("settings-2")}
      </button>
      <button
        class="button quiet small icon-only"
        aria-label="Remove"
        title="Remove"
        @click=${() => editor.remove(widget)}
      >
        ${icon("trash-2")}
      </button>
    </div>`;
  }

  /** @param {Widget} widget */
  #corner(widget) {
    return html`<button
      class="corner"
      aria-label="Resize"
      title="Drag, or use the arrow keys"
      @pointerdown=${(/** @type {any} */ event) => this.#startResize(event, widget)}
      @keydown=${this.#onArrow((across, down) => resized(this.widgets, widget, across, down))}
    ></button>`;
  }
}

customElements.define("tl-widget-grid", WidgetGrid);
