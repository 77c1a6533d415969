import { cssValue } from "../shell/theme.js";

const SERIES = 6;

/** The design token of a layer's colour. @param {number} index */
export const layerColour = (index) => `--series-${(index % SERIES) + 1}`;

function read() {
  const series = Array.from({ length: SERIES }, (_, index) => cssValue(layerColour(index)));
  return {
    theme: document.documentElement.dataset.theme,
    font: cssValue("--font"),
    land: cssValue("--map-land"),
    coast: cssValue("--map-coast"),
    border: cssValue("--map-border"),
    graticule: cssValue("--map-graticule"),
    place: cssValue("--map-place"),
    fence: cssValue("--map-fence"),
    halo: cssValue("--map-halo"),
    label: cssValue("--text"),
    layer: (/** @type {number} */ index) => series[index % SERIES],
  };
}

/** @typedef {ReturnType<typeof read>} Palette */

/** @type {Palette | undefined} */
let known;

/** The current theme's colours, for drawing on a canvas. */
export function paletteOf() {
  if (!known || known.theme !== document.documentElement.dataset.theme) known = read();
  return known;
}
