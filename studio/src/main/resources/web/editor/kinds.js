import { shortName } from "../graph/node-look.js";

/** @import { Kind } from "./types.js" */

/**
 * @param {Kind[]} kinds
 * @param {string} className in full or its last part
 */
export function kindOf(kinds, className) {
  const name = shortName(className).toLowerCase();
  return kinds.find((kind) => kind.name.toLowerCase() === name);
}

/**
 * The keys that a new node starts with: JSON wherever it must have a format.
 * @param {Kind} kind
 * @param {Kind[]} formatters
 */
export function firstKeys(kind, formatters) {
  const className = kindOf(formatters, "JsonFormatter")?.className;
  const formats = kind.keys.filter((key) => key.required && key.type.kind === "FORMAT");
  return Object.fromEntries(formats.map((key) => [key.name, { className }]));
}

/** @param {Kind} kind */
export const firstName = (kind) => kind.name.replace(/^Feature|Mapper$/g, "");
