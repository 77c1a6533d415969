// What the server answers. The Java records of the same names say more.

/** @import { Path } from "./text/json-tree.js" */

/** @typedef {{kind: string, choices: string[], items: Type | null, keys: Setting[]}} Type */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {Type} type
 * @property {string} help
 * @property {boolean} required
 * @property {string | null} fallback
 * @property {string[]} aliases
 * @property {boolean} secret
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} className
 * @property {string} group
 * @property {string} summary
 * @property {boolean} offered whether the palette lists it
 * @property {string} help
 * @property {Setting[]} keys
 * @property {Setting[]} common
 */

/** @typedef {{nodes: Kind[], formatters: Kind[], model: Setting[]}} Declarations */
/** @typedef {{node: string | null, path: Path}} Place */
/** @typedef {Place & {severity: "error" | "warning" | "note", message: string, hint: string, from: number, to: number}} Problem */
/** @typedef {{name: string, type: string, role: string | null}} Column */
/** @typedef {{node: string, kind: string | null, input: Column[] | null, output: Column[] | null}} Fields */
/** @typedef {{level: string, words: string, limits: {node: string, words: string}[]}} Delivery */
/** @typedef {{problems: Problem[], nodes: Fields[], secrets: Place[], delivery: Delivery | null}} Check */
/** @typedef {{works: boolean, reason: string, hint: string, mendable: boolean}} LinkVerdict */

/**
 * @typedef {object} Passage
 * @property {string} node
 * @property {number} count
 * @property {string[]} columns
 * @property {(string | null)[][]} rows
 * @property {number} rejectedCount
 * @property {{place: string, reason: string, detail: string}[]} rejected
 */

/** @typedef {{nodes: Passage[], failure: string | null}} Preview */

export {};
