// Finds where each value of a JSON text stands, so that an edit can leave all other characters as they are.
// JSON.parse would round large numbers, respell others, reorder numeric keys and refuse comments.

/** @typedef {(string | number)[]} Path keys as they are written, and positions in lists */

/**
 * @typedef {object} Value
 * @property {'object' | 'list' | 'string' | 'word'} type a word is a number, a boolean or null
 * @property {number} from
 * @property {number} to
 * @property {string} text a string's content, or a word as it is spelled
 * @property {Entry[]} entries
 */

/**
 * @typedef {object} Entry
 * @property {string | number} key
 * @property {number} from
 * @property {number} keyTo
 * @property {Value} value
 */

const BLANK = /[ \t\r\n]+|\/\/[^\r\n]*|\/\*[^]*?\*\//y;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/y;
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const WORD = new RegExp(`${NUMBER}|true|false|null`, "y");
const ONLY_A_NUMBER = new RegExp(`^${NUMBER}$`);

/** @param {string} text */
export const isNumber = (text) => ONLY_A_NUMBER.test(text);

/**
 * The first offset from there on that is neither space nor comment.
 * @param {string} text
 * @param {number} from
 */
export function skipBlanks(text, from) {
  let at = from;
  BLANK.lastIndex = at;
  while (BLANK.test(text)) {
    at = BLANK.lastIndex;
  }
  return at;
}

/**
 * @param {string} text
 * @returns {Value | undefined} nothing where the text is not JSON; the compiler says why
 */
export function parse(text) {
  let at = text.startsWith("\uFEFF") ? 1 : 0;

  /** @param {string} sign */
  function take(sign) {
    at = skipBlanks(text, at);
    const found = text[at] === sign;
    at += found ? 1 : 0;
    return found;
  }

  /** @param {RegExp} pattern */
  function token(pattern) {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    if (found === undefined) throw new SyntaxError();
    at += found.length;
    return found;
  }

  /** @param {string} close */
  function entries(close) {
    /** @type {Entry[]} */
    const found = [];
    for (let more = true; !take(close); more = take(",")) {
      const from = at;
      const key = close === "}" ? JSON.parse(token(STRING)) : found.length;
      const keyTo = at;
      if (!more || (close === "}" && !take(":"))) throw new SyntaxError();
      found.push({ key, from, keyTo, value: value() });
    }
    return found;
  }

  /** @returns {Value} */
  function value() {
    const from = skipBlanks(text, at);
    if (take("{")) return { type: "object", from, entries: entries("}"), text: "", to: at };
    if (take("[")) return { type: "list", from, entries: entries("]"), text: "", to: at };
    if (text[at] === '"') return { type: "string", from, entries: [], text: JSON.parse(token(STRING)), to: at };
    return { type: "word", from, entries: [], text: token(WORD), to: at };
  }

  try {
    const root = value();
    return skipBlanks(text, at) === text.length ? root : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Value | undefined} root
 * @param {Path} path
 */
export function valueAt(root, path) {
  return path.reduce((value, key) => value?.entries.find((entry) => entry.key === key)?.value, root);
}

/**
 * The member with one of those names, in any case and with any spaces around it, as models have them.
 * @param {Value | undefined} object
 * @param {...string} names
 */
export function member(object, ...names) {
  const wanted = names.map((name) => name.toLowerCase());
  return object?.entries.find(({ key }) => typeof key === "string" && wanted.includes(key.trim().toLowerCase()));
}

/** @param {Value | undefined} value */
export const isAbsent = (value) => !value || (value.type === "word" && value.text === "null");

/** @param {Value | undefined} value */
export const textOf = (value) => (value && !isAbsent(value) ? value.text : "");

/**
 * The items of a list with their paths. One item needs no brackets.
 * @param {Value | undefined} value
 * @param {Path} path
 * @returns {{value: Value, path: Path}[]}
 */
export function itemsOf(value, path) {
  if (!value || isAbsent(value) || (value.type === "string" && !value.text.trim())) return [];
  return value.type === "list"
    ? value.entries.map((entry) => ({ value: entry.value, path: [...path, entry.key] }))
    : [{ value, path }];
}
