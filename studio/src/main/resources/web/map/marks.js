// A canvas takes about a microsecond to fill each small path, which at 10,000 objects is most of a frame. So each look
// of a mark is drawn once, and its pixels are copied to every object that has it.

const HEADINGS = 48;
/** Places within a pixel, along each side, so that a slow object glides and does not hop. */
const PHASES = 4;

/** @typedef {{across: Int16Array, down: Int16Array, colours: Int32Array}} Stamp */

const workbench = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(128, 128).getContext("2d", { willReadFrequently: true })
);

/** The looks of one layer's marks: an arrow for each heading, and a dot for an object with none. */
export class MarkSet {
  /** @type {(Stamp | undefined)[]} */
  #stamps = new Array((HEADINGS + 1) * PHASES * PHASES);

  /**
   * @param {string} colour
   * @param {string} rim
   * @param {number} radius in device pixels
   */
  constructor(colour, rim, radius) {
    this.colour = colour;
    this.rim = rim;
    this.radius = radius;
    this.reach = Math.min(63, Math.ceil(radius * 1.5) + 2);
  }

  /**
   * @param {number} heading radians clockwise from north, or NaN
   * @param {number} x the fraction of a pixel
   * @param {number} y
   */
  stamp(heading, x, y) {
    const turn = Number.isNaN(heading) ? HEADINGS : Math.round((heading / (2 * Math.PI) + 1) * HEADINGS) % HEADINGS;
    const across = Math.floor(x * PHASES);
    const down = Math.floor(y * PHASES);
    return (this.#stamps[(turn * PHASES + across) * PHASES + down] ??= this.#draw(turn, across, down));
  }

  /**
   * @param {number} turn
   * @param {number} across
   * @param {number} down
   * @returns {Stamp}
   */
  #draw(turn, across, down) {
    const { reach, radius } = this;
    workbench.reset();
    workbench.translate(reach + across / PHASES, reach + down / PHASES);
    workbench.rotate((turn / HEADINGS) * 2 * Math.PI);
    workbench.scale(radius, radius);
    const path = new Path2D(turn === HEADINGS ? "M.65 0A.65 .65 0 1 1 .65 -.001Z" : "M0 -1.1L.8 .9L0 .45L-.8 .9Z");
    Object.assign(workbench, { fillStyle: this.colour, strokeStyle: this.rim, lineWidth: 0.36, lineJoin: "round" });
    workbench.stroke(path);
    workbench.fill(path);
    const side = 2 * reach + 1;
    const pixels = new Int32Array(workbench.getImageData(0, 0, side, side).data.buffer);
    const inked = [...pixels.keys()].filter((i) => pixels[i] >>> 24 > 24);
    return {
      across: Int16Array.from(inked, (i) => (i % side) - reach),
      down: Int16Array.from(inked, (i) => Math.floor(i / side) - reach),
      colours: Int32Array.from(inked, (i) => pixels[i]),
    };
  }
}

/**
 * One pixel over another. Both are alpha, blue, green and red from the high byte down, and not premultiplied.
 * @param {number} top
 * @param {number} below
 */
function over(top, below) {
  const own = top >>> 24;
  const alpha = own + ((((below >>> 24) * (255 - own)) / 255) | 0);
  const share = ((own << 8) / alpha) | 0;
  const outer = (Math.imul(top & 0xff00ff, share) + Math.imul(below & 0xff00ff, 256 - share)) >>> 8;
  const green = ((top & 0xff00) * share + (below & 0xff00) * (256 - share)) >>> 8;
  return (alpha << 24) | (outer & 0xff00ff) | (green & 0xff00);
}

/** The pixels that marks are stamped on. */
export class MarkSheet {
  #canvas = new OffscreenCanvas(1, 1);
  #image = new ImageData(1, 1);
  #pixels = new Int32Array(1);

  /** @param {{width: number, height: number}} size */
  clear({ width, height }) {
    if (this.#image.width !== width || this.#image.height !== height) {
      Object.assign(this.#canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#pixels = new Int32Array(this.#image.data.buffer);
    }
    this.#pixels.fill(0);
  }

  picture() {
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    return this.#canvas;
  }

  /**
   * @param {MarkSet} marks
   * @param {number} x in device pixels
   * @param {number} y
   * @param {number} heading
   */
  put(marks, x, y, heading) {
    const { width, height } = this.#image;
    const pixels = this.#pixels;
    const left = Math.floor(x) | 0;
    const top = Math.floor(y) | 0;
    const { across, down, colours } = marks.stamp(heading, x - left, y - top);
    for (let i = 0; i < colours.length; i++) {
      const column = left + across[i];
      const row = top + down[i];
      if (column >= 0 && column < width && row >= 0 && row < height) {
        const at = row * width + column;
        pixels[at] = pixels[at] === 0 || colours[i] >>> 24 === 255 ? colours[i] : over(colours[i], pixels[at]);
      }
    }
  }
}
