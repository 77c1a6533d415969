import { loadScript } from "../shell/load.js";

await loadScript("/lib/dagre/dist/dagre.min.js");
const { dagre } = /** @type {{dagre: typeof import("dagre")}} */ (/** @type {unknown} */ (globalThis));

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: string, to: string}} Edge */
/** @typedef {"right" | "down"} Direction which way records flow */

/** The size of every node, as in graph.css. */
export const CARD = { width: 224, height: 56 };

/**
 * Places the nodes in ranks, with few crossings.
 * @param {{id: string}[]} nodes
 * @param {Edge[]} edges
 * @param {Direction} direction
 * @returns {Map<string, Point>} each node's centre
 */
export function arrange(nodes, edges, direction) {
  const spacing = direction === "down" ? { rankdir: "TB", ranksep: 40 } : { rankdir: "LR", ranksep: 56 };
  const graph = new dagre.graphlib.Graph().setGraph({ ...spacing, nodesep: 32 });
  // Dagre keeps its nodes in plain objects, where a name such as `constructor` would clash.
  const numbers = new Map(nodes.map(({ id }, index) => [id, String(index)]));
  numbers.forEach((number) => graph.setNode(number, { ...CARD }));
  for (const edge of edges) {
    const [from, to] = [numbers.get(edge.from), numbers.get(edge.to)];
    if (from && to) graph.setEdge(from, to, {});
  }
  dagre.layout(graph);
  return new Map([...numbers].map(([id, number]) => [id, { x: graph.node(number).x, y: graph.node(number).y }]));
}

/**
 * The first spot from there to the right where a node would cover no other.
 * @param {Point} wish
 * @param {Point[]} taken
 */
export function freeSpot(wish, taken) {
  const spot = { ...wish };
  while (taken.some(({ x, y }) => Math.abs(x - spot.x) < CARD.width + 16 && Math.abs(y - spot.y) < CARD.height + 16)) {
    spot.x += 32;
  }
  return spot;
}
