// Web Mercator on the unit square: x grows eastward and y southward, and x goes on past the antimeridian.

const LAST_LATITUDE = 85.0511;

/** @param {number} longitude */
export const xOf = (longitude) => longitude / 360 + 0.5;

/** @param {number} latitude */
export function yOf(latitude) {
  const within = Math.max(-LAST_LATITUDE, Math.min(LAST_LATITUDE, latitude));
  return 0.5 - Math.atanh(Math.sin((within * Math.PI) / 180)) / (2 * Math.PI);
}

/** @param {number} x */
export const longitudeOf = (x) => (x - 0.5) * 360;

/** @param {number} y */
export const latitudeOf = (y) => (Math.asin(Math.tanh((0.5 - y) * 2 * Math.PI)) * 180) / Math.PI;

/**
 * The copy of x, among those a whole world apart, that is nearest to another x.
 * @param {number} x
 * @param {number} near
 */
export const nearest = (x, near) => x - Math.round(x - near);
