import * as L from "leaflet";
import { paletteOf } from "./palette.js";
import { latitudeOf, nearest, yOf } from "./mercator.js";

/** @typedef {{rings: Float64Array[], west: number, north: number, east: number, south: number}} Figure */
/** @typedef {{land: Figure[], borders: Figure[], cities: {name: string, x: number, y: number, zoom: number}[]}} Outline */
/** @typedef {{context: CanvasRenderingContext2D, west: number, north: number, scale: number, zoom: number}} Tile */

export const OUTLINE_CREDIT = "Natural Earth, GeoNames";

const TILE = 512;
const LONGEST_NAME = 200;
/** Degrees between the lines of the graticule, by zoom. It is all that shows of a move when no coast is in sight. */
const GRATICULE = [30, 30, 30, 30, 10, 10, 5, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.001, 0.001];

/** @type {Promise<Outline> | undefined} */
let loading;

async function load() {
  const response = await fetch(new URL("outline.json", import.meta.url));
  /** @type {{size: number, land: number[][][], borders: number[][], cities: [string, number, number, number][]}} */
  const { size, land, borders, cities } = await response.json();
  return {
    land: land.map((rings) => figureOf(rings, size)),
    borders: borders.map((line) => figureOf([line], size)),
    cities: cities.map(([name, x, y, zoom]) => ({ name, x: x / size, y: y / size, zoom })),
  };
}

/**
 * @param {number[][]} lines each a position and then steps
 * @param {number} size
 * @returns {Figure}
 */
function figureOf(lines, size) {
  const figure = { west: Infinity, north: Infinity, east: -Infinity, south: -Infinity };
  const rings = lines.map((steps) => {
    const ring = new Float64Array(steps.length);
    for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
      ring[i] = x += steps[i] / size;
      ring[i + 1] = y += steps[i + 1] / size;
      figure.west = Math.min(figure.west, x);
      figure.east = Math.max(figure.east, x);
      figure.north = Math.min(figure.north, y);
      figure.south = Math.max(figure.south, y);
    }
    return ring;
  });
  return { ...figure, rings };
}

/**
 * Adds what lies in the tile to the path. A figure that reaches past the antimeridian also comes in from the other side.
 * @param {Tile} tile
 * @param {Figure[]} figures
 */
function trace({ context, west, north, scale }, figures) {
  const [east, south] = [west + TILE / scale, north + TILE / scale];
  context.beginPath();
  for (const figure of figures.filter((each) => each.south >= north && each.north <= south)) {
    for (let world = Math.ceil(west - figure.east); world <= east - figure.west; world++) {
      for (const ring of figure.rings) {
        for (let i = 0; i < ring.length; i += 2) {
          const [x, y] = [(ring[i] + world - west) * scale, (ring[i + 1] - north) * scale];
          if (i === 0) context.moveTo(x, y);
          else context.lineTo(x, y);
        }
      }
    }
  }
}

/** @param {Tile} tile */
function traceGraticule({ context, west, north, scale, zoom }) {
  const step = GRATICULE[Math.min(zoom, GRATICULE.length - 1)];
  context.beginPath();
  for (let line = Math.ceil(((west - 0.5) * 360) / step), x = 0; x <= TILE; line++) {
    x = ((line * step) / 360 + 0.5 - west) * scale;
    context.rect(Math.floor(x), 0, 1, TILE);
  }
  for (let line = Math.floor(latitudeOf(north) / step), y = 0; y <= TILE && line * step > -85; line--) {
    y = (yOf(line * step) - north) * scale;
    context.rect(0, Math.floor(y), TILE, 1);
  }
}

/**
 * @param {Tile} tile
 * @param {Outline} outline
 * @param {import('./palette.js').Palette} palette
 */
function paint(tile, outline, palette) {
  const { context, west, north, scale, zoom } = tile;
  context.lineJoin = "round";
  trace(tile, outline.land);
  // The fill covers the inner half of the line, and with it the seams of land that was cut at the antimeridian.
  context.strokeStyle = palette.coast;
  context.stroke();
  context.fillStyle = palette.land;
  context.fill();
  trace(tile, outline.borders);
  context.strokeStyle = palette.border;
  context.stroke();
  traceGraticule(tile);
  context.fillStyle = palette.graticule;
  context.fill();

  context.font = `11px ${palette.font}`;
  context.textBaseline = "middle";
  context.fillStyle = palette.place;
  for (const city of outline.cities) {
    const [x, y] = [(nearest(city.x, west + TILE / 2 / scale) - west) * scale, (city.y - north) * scale];
    if (city.zoom <= zoom && x > -LONGEST_NAME && x < TILE + 4 && y > -12 && y < TILE + 12) {
      context.beginPath();
      context.arc(x, y, 1.75, 0, 2 * Math.PI);
      context.fill();
      context.fillText(city.name, x + 6, y);
    }
  }
}

/** The built-in map: land, borders and cities, drawn in the browser. Call `redraw` when the theme has changed. */
export class OutlineLayer extends L.GridLayer {
  constructor() {
    super({ tileSize: TILE, updateWhenZooming: false });
  }

  /**
   * @override
   * @param {L.Coords} at
   * @param {L.DoneCallback} done
   */
  createTile(at, done) {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = Math.round(TILE * devicePixelRatio);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(canvas.width / TILE, canvas.width / TILE);
    const scale = 256 * 2 ** at.z;
    const tile = { context, west: (at.x * TILE) / scale, north: (at.y * TILE) / scale, scale, zoom: at.z };
    loading ??= load();
    loading.then(
      (outline) => {
        if (canvas.isConnected) paint(tile, outline, paletteOf());
        done(undefined, canvas);
      },
      (error) => {
        loading = undefined;
        done(error, canvas);
      },
    );
    return canvas;
  }
}
