import { Shape } from "./shape.js";

/** @typedef {{name: string, shape: Shape}} Fence */

/** A fence narrower than this, in pixels, gets no name. */
const NAMED_WIDTH = 40;
const MOST_NAMES = 200;

/**
 * @param {import("geojson").FeatureCollection} collection
 * @returns {Fence[]}
 */
export const fencesOf = ({ features }) =>
  features
    .filter(({ geometry }) => geometry)
    .map(({ properties, geometry }) => ({
      name: String(properties?.name ?? properties?.id),
      shape: new Shape(geometry),
    }));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import('./canvas-layer.js').View} view
 * @param {Fence[]} fences
 * @param {import('./palette.js').Palette} palette
 */
export function paintFences(context, view, fences, palette) {
  const seen = fences.filter(({ shape }) => shape.showsIn(view));
  context.clearRect(0, 0, view.width, view.height);
  Object.assign(context, { fillStyle: palette.fence, strokeStyle: palette.fence, lineJoin: "round", lineCap: "round" });
  context.lineWidth = 1.25;
  for (const { shape } of seen) shape.paint(context, view, 0.1);

  Object.assign(context, { font: `600 11px ${palette.font}`, textAlign: "center", lineWidth: 3 });
  context.strokeStyle = palette.halo;
  const wide = seen.filter(({ shape }) => (shape.east - shape.west) * view.scale >= NAMED_WIDTH);
  for (const { name, shape } of wide.length > MOST_NAMES ? [] : wide) {
    const x = ((shape.west + shape.east) / 2 - shape.westOf(view)) * view.scale;
    const y = (shape.north - view.north) * view.scale - 6;
    context.strokeText(name, x, y);
    context.fillText(name, x, y);
  }
}
