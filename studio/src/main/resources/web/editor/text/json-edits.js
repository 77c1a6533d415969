// Edits of a JSON text. Each returns the new text, which differs only where the edit is.
import { itemsOf, parse, skipBlanks, valueAt } from "./json-tree.js";

/** @import { Path, Value } from './json-tree.js' */

/** JSON that is written as it stands, such as a number in the user's own spelling. */
export class Verbatim {
  /** @param {string} json */
  constructor(json) {
    this.json = json;
  }
}

const WIDEST_INLINE = 80;

/** @type {(text: string, from: number, to: number, inserted?: string) => string} */
const splice = (text, from, to, inserted = "") => text.slice(0, from) + inserted + text.slice(to);

/** @type {(text: string, at: number) => number} */
const lineStart = (text, at) => text.lastIndexOf("\n", at - 1) + 1;

/** @type {(text: string, at: number) => string} */
const lineBreakAt = (text, at) =>
  (text.includes("\r\n") ? "\r\n" : "\n") + /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0];

/** @param {string} text */
const indentOf = (text) => /\n([ \t]+)"/.exec(text)?.[1] ?? "  ";

/**
 * Short lists and flat objects go on one line.
 * @param {unknown} value
 * @param {string} lineBreak with the indentation of the line that the value starts on
 * @param {string} indent
 * @returns {string}
 */
export function print(value, lineBreak = "\n", indent = "  ") {
  if (value instanceof Verbatim) return value.json;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Object.entries(value).map(
    ([key, item]) => (open === "{" ? `${JSON.stringify(key)}: ` : "") + print(item, lineBreak + indent, indent),
  );
  const line = parts.join(", ");
  const flat = Object.values(value).every((item) => typeof item !== "object" || item instanceof Verbatim);
  return flat && line.length <= WIDEST_INLINE && !line.includes('"className"')
    ? open + line + close
    : open + parts.map((part) => lineBreak + indent + part).join(",") + lineBreak + close;
}

/**
 * Writes a value, and the objects that lead to it where they are missing.
 * @param {string} text
 * @param {Path} path
 * @param {unknown} value
 * @returns {string}
 */
export function set(text, path, value) {
  const root = parse(text);
  const old = valueAt(root, path);
  if (old) return splice(text, old.from, old.to, print(value, lineBreakAt(text, old.from), indentOf(text)));
  const key = path.at(-1);
  if (key === undefined) return text;
  const parent = valueAt(root, path.slice(0, -1));
  return parent?.type === (typeof key === "number" ? "list" : "object")
    ? insert(text, parent, key, value)
    : set(text, path.slice(0, -1), typeof key === "number" ? [value] : { [key]: value });
}

/**
 * Adds an item to a list, which may be missing or be one item without brackets.
 * @param {string} text
 * @param {Path} path
 * @param {unknown} item
 */
export function append(text, path, item) {
  const list = valueAt(parse(text), path);
  if (list?.type === "list") return insert(text, list, list.entries.length, item);
  const earlier = itemsOf(list, path).map(({ value }) => new Verbatim(text.slice(value.from, value.to)));
  return set(text, path, [...earlier, item]);
}

/** @type {(text: string, parent: Value, key: string | number, value: unknown) => string} */
function insert(text, parent, key, value) {
  const indent = indentOf(text);
  const outer = lineBreakAt(text, parent.from);
  const last = parent.entries.at(-1);
  const end = text.slice(0, parent.to - 1).trimEnd().length;
  if (!last && end === parent.from + 1) {
    return splice(
      text,
      parent.from,
      parent.to,
      print(typeof key === "number" ? [value] : { [key]: value }, outer, indent),
    );
  }
  const ownLines = last && lineStart(text, last.from) > parent.from;
  const lineBreak = ownLines ? lineBreakAt(text, last.from) : outer + indent;
  const hasComma = !last || text[skipBlanks(text, last.value.to)] === ",";
  const afterComment = text.slice(last?.value.to ?? parent.from, end).includes("/");
  const inline = !ownLines && !afterComment;
  const entry =
    (typeof key === "number" ? "" : `${JSON.stringify(key)}: `) + print(value, inline ? outer : lineBreak, indent);
  const added = splice(text, end, end, (inline ? " " : lineBreak) + entry + (last && hasComma ? "," : ""));
  return hasComma ? added : splice(added, last.value.to, last.value.to, ",");
}

/**
 * @param {string} text
 * @param {Path} path
 */
export function remove(text, path) {
  const parent = valueAt(parse(text), path.slice(0, -1));
  const index = parent?.entries.findIndex((entry) => entry.key === path.at(-1)) ?? -1;
  const entry = parent?.entries[index];
  if (!parent || !entry) return text;
  const around = text.slice(parent.from + 1, entry.from) + text.slice(entry.value.to, parent.to - 1);
  if (/^[\s,]*$/.test(around)) return splice(text, parent.from + 1, parent.to - 1);

  const comma = skipBlanks(text, entry.value.to);
  const hasComma = text[comma] === ",";
  const rest = hasComma ? splice(text, comma, comma + 1) : text;
  const before = rest.slice(lineStart(rest, entry.from), entry.from);
  const [after = "", lineEnd] = /^[ \t]*(\r?\n)?/.exec(rest.slice(entry.value.to)) ?? [];
  const from = entry.from - (lineEnd || !hasComma ? before.length - before.trimEnd().length : 0);
  const takesWhatFollows = lineEnd ? !before.trim() : hasComma;
  const cut = splice(rest, from, entry.value.to + (takesWhatFollows ? after.length : 0));

  const previous = parent.entries[index - 1];
  if (hasComma || !previous) return cut;
  const spare = skipBlanks(cut, previous.value.to);
  return splice(cut, spare, spare + 1);
}

/**
 * Gives a member another key, in its place.
 * @param {string} text
 * @param {Path} path
 * @param {string} key
 */
export function rename(text, path, key) {
  const entry = valueAt(parse(text), path.slice(0, -1))?.entries.find((each) => each.key === path.at(-1));
  return entry ? splice(text, entry.from, entry.keyTo, JSON.stringify(key)) : text;
}

/**
 * Lets an item of a list and the next change places.
 * @param {string} text
 * @param {Path} list
 * @param {number} index
 */
export function swapWithNext(text, list, index) {
  const [first, second] =
    valueAt(parse(text), list)
      ?.entries.slice(index)
      .map((entry) => entry.value) ?? [];
  if (!first || !second) return text;
  const swapped =
    text.slice(second.from, second.to) + text.slice(first.to, second.from) + text.slice(first.from, first.to);
  return splice(text, first.from, second.to, swapped);
}
