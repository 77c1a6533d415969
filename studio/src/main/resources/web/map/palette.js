import { cssValue } from "../shell/theme.js";

/** Orange comes last, as it is near the colour of fences. */
const SERIES = [1, 3, 5, 4, 6, 2];

/** The design token of a layer's colour. @param {number} index */
export const layerColour = (index) => `--series-${SERIES[index % SERIES.length]}`;

function read() {
  const series = SERIES.map((_, index) => cssValue(layerColour(index)));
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
    layer: (/** @type {number} */ index) => series[index % series.length],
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
