// What the layer API sends. Positions are WGS 84 longitude and latitude, and times are epoch milliseconds.

/**
 * @typedef {object} Feature
 * @property {string | number} id
 * @property {number} time
 * @property {import("geojson").Geometry | null} geometry
 * @property {Record<string, unknown> | null} properties
 */

/** @typedef {{time: number, id: string, status: string, fence: string | null, x: number | null, y: number | null}} FenceEvent */

/** @typedef {{reset: boolean, features: Feature[], removed: (string | number)[], events: FenceEvent[], fences: number}} Change `fences` changes whenever they do */

/** @typedef {{name: string, type: string}} Field */

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {string} idProperty
 * @property {number} epsg
 * @property {number} timeoutSeconds
 * @property {boolean} needsCrs
 * @property {number} count
 * @property {number} updatesPerSecond
 * @property {number | null} lastUpdate
 * @property {number[] | null} bbox
 * @property {Field[]} fields
 * @property {number} rejected messages that could not be read
 * @property {string | null} problem why the last of them could not
 * @property {number} evicted
 */

/**
 * False for the ID that the server has made up for a feature with none.
 * @param {string | number} id
 */
export const isOwnId = (id) => !/^~[0-9a-z]+-[0-9a-z]+$/.test(String(id));
