import cytoscape from "cytoscape";
import { cssValue } from "../shell/theme.js";
import { CARD } from "./layout.js";

/** @import { Direction, Edge, Point } from "./layout.js" */

const MARGIN = 40;

/**
 * The four points of the curve from one node's outlet to a point, which it leaves and reaches along the flow.
 * @param {Point} centre
 * @param {Point} end
 * @param {Direction} direction
 */
export function curve(centre, end, direction) {
  const axis = direction === "down" ? "y" : "x";
  const start = { ...centre, [axis]: centre[axis] + (direction === "down" ? CARD.height : CARD.width) / 2 };
  const ahead = end[axis] - start[axis];
  const reach = ahead > 16 ? ahead * 0.45 : 56;
  return [start, { ...start, [axis]: start[axis] + reach }, { ...end, [axis]: end[axis] - reach }, end];
}

/** The canvas beneath a graph's cards. It draws the edges, and is panned and zoomed. */
export class Wires {
  #cy;

  /**
   * @param {HTMLElement} container
   * @param {{viewport: () => void, pick: (edge?: Edge) => void}} listener
   */
  constructor(container, listener) {
    const options = { minZoom: 0.15, maxZoom: 1.6, boxSelectionEnabled: false, autounselectify: true };
    this.#cy = cytoscape({ container, ...options, autoungrabify: true });
    this.#cy.on("viewport", listener.viewport);
    this.#cy.on("tap", ({ target }) => listener.pick(target === this.#cy ? undefined : target.data("edge")));
    this.restyle();
  }

  restyle() {
    /** @param {string} token */
    const coloured = (token) => ({ "line-color": cssValue(token), "target-arrow-color": cssValue(token) });
    const style = [
      { selector: "core", style: { "active-bg-opacity": 0 } },
      { selector: "node", style: { ...CARD, shape: "rectangle", "background-opacity": 0, events: "no" } },
      {
        selector: "edge",
        style: {
          ...coloured("--text-muted"),
          width: 1.5,
          "overlay-opacity": 0,
          "target-arrow-shape": "triangle",
          "arrow-scale": 0.85,
          "curve-style": "unbundled-bezier",
          "edge-distances": "endpoints",
          "source-endpoint": "data(outlet)",
          "target-endpoint": "data(inlet)",
          "control-point-weights": "data(weights)",
          "control-point-distances": "data(distances)",
        },
      },
      { selector: "edge[?picked]", style: { ...coloured("--accent"), width: 2.5 } },
    ];
    this.#cy.style(/** @type {cytoscape.StylesheetJson} */ (style));
  }

  /**
   * @param {Map<string, Point>} positions
   * @param {Edge[]} edges
   * @param {Direction} direction
   * @param {Edge} [picked]
   */
  draw(positions, edges, direction, picked) {
    const down = direction === "down";
    /** @type {cytoscape.ElementDefinition[]} */
    const elements = [...positions].map(([id, position]) => ({ data: { id: `n${id}` }, position: { ...position } }));
    for (const edge of edges) {
      const [from, to] = [positions.get(edge.from), positions.get(edge.to)];
      if (!from || !to) continue;
      const inlet = down ? { x: to.x, y: to.y - CARD.height / 2 } : { x: to.x - CARD.width / 2, y: to.y };
      const [start, first, second, end] = curve(from, inlet, direction);
      // Cytoscape takes control points along and across the straight line between the ends.
      const [dx, dy] = [end.x - start.x, end.y - start.y];
      const length = Math.hypot(dx, dy) || 1;
      const data = {
        id: JSON.stringify([edge.from, edge.to]),
        source: `n${edge.from}`,
        target: `n${edge.to}`,
        edge,
        picked: edge.from === picked?.from && edge.to === picked.to,
        outlet: down ? "0% 50%" : "50% 0%",
        inlet: down ? "0% -50%" : "-50% 0%",
        weights: [first, second].map(({ x, y }) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2),
        distances: [first, second].map(({ x, y }) => ((y - start.y) * dx - (x - start.x) * dy) / length),
      };
      elements.push({ data });
    }
    this.#cy.json({ elements });
  }

  /** Where the origin is on the screen, and the scale. */
  get view() {
    return { ...this.#cy.pan(), zoom: this.#cy.zoom() };
  }

  /** Shows all nodes, at no more than their own size. */
  fit() {
    const cy = this.#cy.resize();
    if (cy.nodes().empty()) return;
    const box = cy.nodes().boundingBox();
    cy.zoom(Math.min(1, (cy.width() - 2 * MARGIN) / box.w, (cy.height() - 2 * MARGIN) / box.h)).center(cy.nodes());
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const cy = this.#cy;
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  /**
   * Pans as little as it takes to show a node there.
   * @param {Point} centre
   */
  reveal(centre) {
    const { x, y, zoom } = this.view;
    /** @type {(at: number, size: number, room: number) => number} */
    const shift = (at, size, room) =>
      Math.max(0, 16 + (size * zoom) / 2 - at) + Math.min(0, room - 16 - (size * zoom) / 2 - at);
    this.#cy.resize().panBy({
      x: shift(x + centre.x * zoom, CARD.width, this.#cy.width()),
      y: shift(y + centre.y * zoom, CARD.height, this.#cy.height()),
    });
  }

  destroy() {
    this.#cy.destroy();
  }
}
