import { nearest, xOf, yOf } from "./mercator.js";

/** @typedef {import('./canvas-layer.js').View} View */
/** @typedef {import('geojson').Geometry} Geometry */

/** Any GeoJSON geometry on the unit square. An edge takes the short way round the world. */
export class Shape {
  /** @type {number[][][]} the rings of each region, as x, y, x, y... */
  regions = [];
  /** @type {number[][]} a lone point is a line of one position */
  lines = [];
  west = Infinity;
  north = Infinity;
  east = -Infinity;
  south = -Infinity;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#add(geometry);
  }

  get isEmpty() {
    return this.west > this.east;
  }

  /** @param {Geometry} geometry */
  #add(geometry) {
    const line = (/** @type {number[][]} */ positions) => this.#project(positions);
    if (geometry.type === "Point") this.lines.push(line([geometry.coordinates]));
    else if (geometry.type === "MultiPoint") geometry.coordinates.forEach((at) => this.lines.push(line([at])));
    else if (geometry.type === "LineString") this.lines.push(line(geometry.coordinates));
    else if (geometry.type === "MultiLineString") geometry.coordinates.forEach((each) => this.lines.push(line(each)));
    else if (geometry.type === "Polygon") this.regions.push(geometry.coordinates.map(line));
    else if (geometry.type === "MultiPolygon")
      geometry.coordinates.forEach((each) => this.regions.push(each.map(line)));
    else geometry.geometries.forEach((each) => this.#add(each));
  }

  /** @param {number[][]} positions */
  #project(positions) {
    const line = [];
    let before = this.isEmpty ? undefined : (this.west + this.east) / 2;
    let longitudeBefore = NaN;
    for (const [longitude, latitude] of positions.filter((position) => position.length > 1)) {
      // An edge from one side of the world to the other, as a band has, is meant as it is written.
      const step = (longitude - longitudeBefore) / 360;
      const x =
        before === undefined ? xOf(longitude) : Math.abs(step) === 1 ? before + step : nearest(xOf(longitude), before);
      const y = yOf(latitude);
      line.push(x, y);
      [before, longitudeBefore] = [x, longitude];
      this.west = Math.min(this.west, x);
      this.east = Math.max(this.east, x);
      this.north = Math.min(this.north, y);
      this.south = Math.max(this.south, y);
    }
    return line;
  }

  /**
   * The view's west side, in the copy of the world that this shape is in.
   * @param {View} view
   */
  westOf(view) {
    return view.west + nearest(view.middle, (this.west + this.east) / 2) - view.middle;
  }

  /** @param {View} view */
  showsIn(view) {
    const west = this.westOf(view);
    const across = this.east >= west && this.west <= west + view.width / view.scale;
    return across && this.south >= view.north && this.north <= view.north + view.height / view.scale;
  }

  /**
   * The regions and the lines, in the view's pixels.
   * @param {View} view
   */
  pathsIn(view) {
    const west = this.westOf(view);
    const pathOf = (/** @type {number[][]} */ lines) => {
      const path = new Path2D();
      for (const line of lines) {
        for (let i = 0; i < line.length; i += 2) {
          const [x, y] = [(line[i] - west) * view.scale, (line[i + 1] - view.north) * view.scale];
          if (line.length === 2) path.roundRect(x - 3, y - 3, 6, 6, 3);
          else path[i ? "lineTo" : "moveTo"](x, y);
        }
      }
      return path;
    };
    return { regions: this.regions.map(pathOf), lines: pathOf(this.lines) };
  }

  /**
   * Fills the regions faintly, and strokes everything, in the context's styles.
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   * @param {number} fillAlpha
   */
  paint(context, view, fillAlpha) {
    const { regions, lines } = this.pathsIn(view);
    for (const region of regions) {
      context.globalAlpha = fillAlpha;
      context.fill(region, "evenodd");
      context.globalAlpha = 1;
      context.stroke(region);
    }
    context.stroke(lines);
  }
}
