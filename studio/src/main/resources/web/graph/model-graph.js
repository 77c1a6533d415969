import { html, nothing, svg } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { View } from "../shell/view.js";
import { followDrag } from "./drag.js";
import { iconButton } from "./icon-button.js";
import { arrange } from "./layout.js";
import { nodeIcon, shortName } from "./node-look.js";
import { curve, Wires } from "./wires.js";

/** @import { Tone } from "../shell/parts.js" */
/** @import { Direction, Edge, Point } from "./layout.js" */

/**
 * @typedef {object} GraphNode
 * @property {string} id what edges and events call it
 * @property {string} [title] the card's first line; by default the ID
 * @property {string} className in full or its last part
 * @property {string} [group] `receiver`, `filter`, `map` or `sender`; by default, what the class name ends in
 * @property {string} [detail] the card's second line, such as its figures; by default the class name
 * @property {Tone} [tone] colours the card's edge and its badge
 * @property {string} [badge] a few characters at the card's corner
 * @property {string} [tip] shown under the pointer, and read out with the card
 */

const GRID = 8;
/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {number} value */
const snap = (value) => Math.round(value / GRID) * GRID;

/**
 * `<tl-model-graph>` shows a model's nodes as cards, each with `data-node="ID"`. It fills a flex container, and changes
 * none of its properties itself. Its events, with their `detail`:
 *
 * - `pick` `{node?: string, edge?: Edge}`: a node, an edge or the background was chosen
 * - `move` `{node, x, y}`, `link` `{from, to}` and `open` `{node}`: only while it is `editable`
 */
export class ModelGraph extends View {
  /** @override */
  static properties = Object.fromEntries(
    ["nodes", "edges", "positions", "direction", "selected", "selectedEdge", "editable"].map((name) => [
      name,
      { attribute: false },
    ]),
  );

  /** @type {Wires | undefined} */
  #wires;
  /** @type {Map<string, Point>} */
  #placed = new Map();
  /** The nodes and edges that were last arranged. */
  #shape = "";
  #drawn = "";
  #needsFit = true;
  /** @type {{node: string} & Point | undefined} */
  #dragged;
  /** @type {{from: string, to?: string, point?: Point} | undefined} */
  #linking;

  constructor() {
    super();
    /** @type {GraphNode[]} */
    this.nodes = [];
    /** @type {Edge[]} */
    this.edges = [];
    /** Each node's centre. Without it, the graph arranges itself and stays in view. @type {Map<string, Point> | undefined} */
    this.positions = undefined;
    /** @type {Direction} */
    this.direction = "right";
    /** A node's ID. @type {string | undefined} */
    this.selected = undefined;
    /** @type {Edge | undefined} */
    this.selectedEdge = undefined;
    this.editable = false;
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    const sizes = new ResizeObserver(() => (this.#needsFit || !this.positions) && this.fit());
    sizes.observe(this);
    addEventListener("themechange", () => this.#wires?.restyle(), { signal: this.signal });
    this.signal.addEventListener("abort", () => {
      sizes.disconnect();
      this.#wires?.destroy();
      this.#wires = undefined;
      this.#drawn = "";
    });
    this.requestUpdate();
  }

  /** Brings all nodes into view. */
  fit() {
    this.#needsFit = !this.#wires || this.clientWidth === 0;
    if (!this.#needsFit) this.#wires?.fit();
  }

  /**
   * Brings a node into view.
   * @param {string} node
   */
  reveal(node) {
    const centre = this.#placed.get(node);
    if (centre) this.#wires?.reveal(centre);
  }

  /** @param {string} node */
  focusNode(node) {
    this.reveal(node);
    /** @type {HTMLElement | null} */ (this.querySelector(`[data-node="${CSS.escape(node)}"] .node-face`))?.focus();
  }

  /**
   * The graph's point under a place in the window.
   * @param {{clientX: number, clientY: number}} place
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const box = this.getBoundingClientRect();
    const { x, y, zoom } = this.#wires?.view ?? { x: 0, y: 0, zoom: 1 };
    return { x: snap((clientX - box.left - x) / zoom), y: snap((clientY - box.top - y) / zoom) };
  }

  /** @type {(name: string, detail: object) => void} */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @override */
  willUpdate() {
    const shape = this.positions ? "" : JSON.stringify([this.nodes.map(({ id }) => id), this.edges, this.direction]);
    if (this.positions) {
      this.#placed = new Map(this.nodes.map(({ id }) => [id, this.positions?.get(id) ?? { x: 0, y: 0 }]));
    } else if (shape !== this.#shape) {
      this.#placed = arrange(this.nodes, this.edges, this.direction);
      this.#needsFit = true;
    }
    this.#shape = shape;
    if (this.#dragged) this.#placed.set(this.#dragged.node, { x: this.#dragged.x, y: this.#dragged.y });
  }

  /** @override */
  updated() {
    if (!this.isConnected) return;
    this.#wires ??= new Wires(this.#canvas, {
      viewport: () => this.#followView(),
      pick: (edge) => (this.#linking ? this.#link(undefined) : this.#tell("pick", { edge })),
    });
    const drawing = JSON.stringify([[...this.#placed], this.edges, this.direction, this.selectedEdge]);
    if (drawing !== this.#drawn) this.#wires.draw(this.#placed, this.edges, this.direction, this.selectedEdge);
    this.#drawn = drawing;
    if (this.#needsFit) this.fit();
  }

  get #canvas() {
    return /** @type {HTMLElement} */ (this.querySelector(".graph-wires"));
  }

  #followView() {
    const view = this.#wires?.view;
    if (!view) return;
    this.style.setProperty("--pan-x", `${Math.round(view.x)}px`);
    this.style.setProperty("--pan-y", `${Math.round(view.y)}px`);
    this.style.setProperty("--zoom", String(view.zoom));
  }

  /** @param {{from: string, to?: string, point?: Point} | undefined} linking */
  #link(linking) {
    this.#linking = linking;
    this.requestUpdate();
  }

  /** @param {string | undefined} to */
  #finishLink(to) {
    const from = this.#linking?.from;
    this.#link(undefined);
    if (from !== undefined && to !== undefined && to !== from) this.#tell("link", { from, to });
  }

  /** @type {(event: PointerEvent, from: string) => void} */
  #dragLink(event, from) {
    followDrag(event, {
      move: (at) => {
        const card = document.elementFromPoint(at.clientX, at.clientY)?.closest("[data-node]");
        this.#link({ from, to: card?.getAttribute("data-node") ?? undefined, point: this.pointAt(at) });
      },
      end: (dropped) => this.#finishLink(dropped ? this.#linking?.to : undefined),
    });
  }

  /** @type {(event: PointerEvent, node: string, centre: Point) => void} */
  #dragCard(event, node, centre) {
    if (!this.editable || this.#linking) return;
    // Safari gives a button no focus when it is clicked.
    /** @type {HTMLElement} */ (event.currentTarget).focus({ preventScroll: true, focusVisible: false });
    const grip = this.pointAt(event);
    followDrag(event, {
      move: (at) => {
        const { x, y } = this.pointAt(at);
        this.#dragged = { node, x: snap(centre.x + x - grip.x), y: snap(centre.y + y - grip.y) };
        this.requestUpdate();
      },
      end: (dropped) => {
        if (dropped && this.#dragged) this.#tell("move", this.#dragged);
        this.#dragged = undefined;
        this.requestUpdate();
      },
    });
  }

  /** @type {(event: KeyboardEvent, node: string, centre: Point) => void} */
  #press(event, node, centre) {
    if (!this.editable || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && this.#linking) {
      const index = this.nodes.findIndex(({ id }) => id === node) + arrow.x + arrow.y;
      this.focusNode(this.nodes.at(index % this.nodes.length)?.id ?? node);
    } else if (arrow) {
      const step = GRID * (event.shiftKey ? 8 : 2);
      const moved = { x: centre.x + arrow.x * step, y: centre.y + arrow.y * step };
      this.#tell("move", { node, ...moved });
      this.#wires?.reveal(moved);
    } else if (event.key.toLowerCase() === "l") {
      this.#link({ from: node });
    } else if (event.key === "Escape" && this.#linking) {
      this.#link(undefined);
    } else if (event.key === "Enter" && !this.#linking && node === this.selected) {
      this.#tell("open", { node });
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @type {(event: Event & {target: HTMLElement}, node: string) => void} */
  #focused({ target }, node) {
    if (target.matches(":focus-visible:not(:hover)")) this.reveal(node);
    if (this.#linking) this.#link({ from: this.#linking.from, to: node, point: this.#placed.get(node) });
  }

  /** @override */
  render() {
    /** @param {WheelEvent} event */
    const zoomBeneath = (event) => {
      event.preventDefault();
      this.#canvas.dispatchEvent(new WheelEvent("wheel", event));
    };
    return html`<div class="graph-wires"></div>
      <div class="graph-cards ${this.direction}" role="group" aria-label="Nodes" @wheel=${zoomBeneath}>
        ${this.#looseWire()}
        ${repeat(
          this.nodes,
          ({ id }) => id,
          (node) => this.#card(node),
        )}
      </div>
      <div class="graph-hint" role="status">
        ${this.#linking ? html`<span>Choose the node that <b>${this.#linking.from}</b> feeds. <kbd>Esc</kbd> cancels.</span>` : nothing}
      </div>
      <div class="graph-tools">
        ${iconButton("plus", "Zoom in", () => this.#wires?.zoomBy(1.25))}
        ${iconButton("minus", "Zoom out", () => this.#wires?.zoomBy(0.8))}
        ${iconButton("scan", "Show all", () => this.fit())}
      </div>`;
  }

  #looseWire() {
    const from = this.#linking && this.#placed.get(this.#linking.from);
    if (!from || !this.#linking?.point) return nothing;
    const [start, ...rest] = curve(from, this.#linking.point, this.direction).map(({ x, y }) => `${x} ${y}`);
    return html`<svg class="loose-wire" aria-hidden="true">${svg`<path d="M${start}C${rest.join(" ")}" />`}</svg>`;
  }

  /** @param {GraphNode} node */
  #card({ id, title, className, group, detail, tone, badge, tip }) {
    const centre = this.#placed.get(id) ?? { x: 0, y: 0 };
    return html`<div
      class="node-card ${tone ?? ""}"
      data-node=${id}
      ?data-editable=${this.editable}
      ?data-target=${this.#linking?.to === id && this.#linking.from !== id}
      style="left: ${centre.x}px; top: ${centre.y}px"
    >
      <button
        class="node-face"
        aria-pressed=${id === this.selected}
        title=${tip || nothing}
        @click=${() => (this.#linking ? this.#finishLink(id) : this.#tell("pick", { node: id }))}
        @pointerdown=${(/** @type {PointerEvent} */ event) => this.#dragCard(event, id, centre)}
        @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event, id, centre)}
        @focus=${(/** @type {Event & {target: HTMLElement}} */ event) => this.#focused(event, id)}
      >
        ${nodeIcon(className, group)}
        <b class="ellipsis">${title ?? id}</b>
        <small class="ellipsis number">${detail || shortName(className)}</small>
        ${badge ? html`<span class="badge number">${badge}</span>` : nothing}
      </button>
      ${
        this.editable && group !== "sender"
          ? html`<button
              class="node-outlet"
              tabindex="-1"
              aria-label="Link from ${id}"
              title="Drag to another node to link them (L)"
              @pointerdown=${(/** @type {PointerEvent} */ event) => this.#dragLink(event, id)}
              @click=${() => {
                this.focusNode(id);
                this.#link({ from: id });
              }}
            ></button>`
          : nothing
      }
    </div>`;
  }
}

customElements.define("tl-model-graph", ModelGraph);
