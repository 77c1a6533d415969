import { isOwnId } from "../layers/types.js";
import { MarkSet, MarkSheet } from "./marks.js";
import { nearest } from "./mercator.js";

/** @typedef {import('./canvas-layer.js').View} View */
/** @typedef {import('./tracks.js').Track} Track */
/** @typedef {import('./palette.js').Palette} Palette */
/** @typedef {{name: string, colour: number, tracks: import('./tracks.js').Tracks}} DrawnLayer */

/** The most trail segments in a frame. The more objects are in sight, the shorter their trails. */
const SEGMENTS = 10_000;
/** About the most of the map that trails may cover. */
const INK = 0.1;
/** A trail fades in this many steps. */
const FADES = 5;
const MOST_LABELS = 30;
const MARGIN = 16;
/** A frame is due once the fastest object has moved this many pixels. */
const VISIBLE_MOVE = 0.2;

/** Draws every layer's objects, with their trails, on one canvas. */
export class ObjectPainter {
  trails = true;
  #sheet = new MarkSheet();
  /** @type {Map<string, MarkSet>} */
  #marks = new Map();
  /** Pixels a millisecond. */
  #fastest = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   * @param {number} now
   * @param {{layers: DrawnLayer[], selected: Track | undefined, palette: Palette}} scene
   * @returns {number} the milliseconds until the next frame is due
   */
  paint(context, view, now, { layers, selected, palette }) {
    this.#fastest = 0;
    const seen = layers.map((layer) => ({ colour: palette.layer(layer.colour), ...this.#locate(layer, view, now) }));
    const count = seen.reduce((sum, { points }) => sum + points.length, 0);
    const roomEach = (view.width * view.height) / count;
    const radius = roomEach < 150 ? 2.5 : roomEach < 400 ? 3 : roomEach < 1000 ? 4 : roomEach < 4000 ? 5.5 : 7;

    const ratio = devicePixelRatio;
    context.clearRect(0, 0, view.width, view.height);
    this.#sheet.clear(context.canvas);
    for (const { colour, points, shapes } of seen) {
      context.strokeStyle = context.fillStyle = colour;
      context.save();
      Object.assign(context, { lineCap: "round", lineJoin: "round" });
      for (const track of shapes) {
        context.lineWidth = track === selected ? 4 : 2;
        track.shape?.paint(context, view, 0.18);
      }
      context.restore();
      // Lines of one device pixel cost far less than wider ones.
      context.lineWidth = count > 250 ? 1 / ratio : 2;
      if (this.trails) paintTrails(context, view, points, Math.floor(SEGMENTS / count), INK * roomEach);
      if (selected && points.includes(selected)) paintSelection(context, view, selected);
      const marks = this.#marksOf(colour, palette.halo, radius * ratio);
      for (const track of points) this.#sheet.put(marks, track.left * ratio, track.top * ratio, track.heading);
    }
    context.drawImage(this.#sheet.picture(), 0, 0, view.width, view.height);

    const named = count <= MOST_LABELS ? seen.flatMap(({ points }) => points) : [];
    paintLabels(context, selected ? [selected, ...named] : named, palette);
    return VISIBLE_MOVE / this.#fastest;
  }

  /**
   * Works out where each object is in this frame, and gives those in sight.
   * @param {DrawnLayer} layer
   * @param {View} view
   * @param {number} now
   */
  #locate(layer, view, now) {
    const { width, height, scale, west, north, middle } = view;
    /** @type {{points: Track[], shapes: Track[]}} */
    const seen = { points: [], shapes: [] };
    for (const track of layer.tracks.byId.values()) {
      const done = track.progress(now);
      const across = track.x - track.fromX;
      const down = track.y - track.fromY;
      const left = (nearest(track.fromX + across * done, middle) - west) * scale;
      const top = (track.fromY + down * done - north) * scale;
      const inSight = left > -MARGIN && left < width + MARGIN && top > -MARGIN && top < height + MARGIN;
      track.left = inSight ? left : NaN;
      track.top = inSight ? top : NaN;
      if (track.shape) {
        if (track.shape.showsIn(view)) seen.shapes.push(track);
      } else if (inSight) {
        seen.points.push(track);
        if (done < 1) {
          const speed = ((Math.abs(across) + Math.abs(down)) * scale) / (track.glide || 1);
          this.#fastest = Math.max(this.#fastest, speed);
        }
      }
    }
    return seen;
  }

  /**
   * @param {string} colour
   * @param {string} rim
   * @param {number} radius
   */
  #marksOf(colour, rim, radius) {
    const key = `${colour} ${rim} ${radius}`;
    const marks = this.#marks.get(key) ?? new MarkSet(colour, rim, radius);
    this.#marks.set(key, marks);
    return marks;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Track[]} tracks
 * @param {number} segments the most for each
 * @param {number} pixels about the longest that each may be
 */
function paintTrails(context, { scale, west, north }, tracks, segments, pixels) {
  const fades = Math.min(FADES, segments);
  for (let fade = 0; fade < fades; fade++) {
    context.beginPath();
    for (const { trail, left, top, x, y } of tracks) {
      if (trail.length === 0) continue;
      const trailWest = west - Math.round(west + left / scale - x);
      const beforeX = trail[trail.length - 2];
      const beforeY = trail[trail.length - 1];
      // An object may still be gliding toward the newest position of its trail.
      const ahead =
        ((beforeX - trailWest) * scale - left) * (x - beforeX) + ((beforeY - north) * scale - top) * (y - beforeY) > 0;
      const behind = trail.length / 2 - (ahead ? 1 : 0);
      const move = (Math.abs(x - beforeX) + Math.abs(y - beforeY)) * scale;
      const shown = Math.min(behind, Math.round(pixels / move));
      // Short of segments, a trail skips positions before it gets shorter.
      const stride = Math.min(4, Math.ceil(shown / segments));
      const steps = Math.min(segments, Math.floor(shown / stride));
      const first = Math.ceil((steps * fade) / fades);
      const last = Math.ceil((steps * (fade + 1)) / fades);
      for (let step = first; first < last && step <= last; step++) {
        const at = 2 * (behind - step * stride);
        const toLeft = step ? (trail[at] - trailWest) * scale : left;
        const toTop = step ? (trail[at + 1] - north) * scale : top;
        if (step === first) context.moveTo(toLeft, toTop);
        else context.lineTo(toLeft, toTop);
      }
    }
    context.globalAlpha = 0.6 * (1 - fade / fades);
    context.stroke();
  }
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Track} track
 */
function paintSelection(context, view, track) {
  context.lineWidth = 3;
  paintTrails(context, view, [track], SEGMENTS, Infinity);
  context.lineWidth = 1.5;
  context.beginPath();
  context.arc(track.left, track.top, 14, 0, 2 * Math.PI);
  context.stroke();
  context.globalAlpha = 0.2;
  context.fill();
  context.globalAlpha = 1;
}

/**
 * Writes the IDs of those that have room, the first ones first.
 * @param {CanvasRenderingContext2D} context
 * @param {Track[]} tracks
 * @param {Palette} palette
 */
function paintLabels(context, tracks, palette) {
  Object.assign(context, { font: `600 11px ${palette.font}`, textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  Object.assign(context, { fillStyle: palette.label, strokeStyle: palette.halo });
  /** @type {Track[]} */
  const written = [];
  for (const track of tracks.filter((each) => !Number.isNaN(each.left) && isOwnId(each.id))) {
    if (written.some((other) => Math.abs(other.top - track.top) < 14 && Math.abs(other.left - track.left) < 70))
      continue;
    const label = track.id.length > 24 ? `${track.id.slice(0, 23)}…` : track.id;
    context.strokeText(label, track.left + 17, track.top);
    context.fillText(label, track.left + 17, track.top);
    written.push(track);
  }
}
