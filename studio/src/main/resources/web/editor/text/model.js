import { append, remove, rename, set, Verbatim } from "./json-edits.js";
import { itemsOf, member, parse, textOf } from "./json-tree.js";

/** @import { Path, Value } from './json-tree.js' */

/**
 * @typedef {object} ModelNode
 * @property {string} id its key in `nodeDic`, without spaces around it
 * @property {string} name what edges call it
 * @property {string} className
 * @property {Value} value
 * @property {Path} path
 */

/**
 * One end's record of an edge.
 * @typedef {object} Mention
 * @property {string} from
 * @property {string} to
 * @property {string} named the node that is mentioned
 * @property {Path} path
 */

/** A model's text, seen as nodes and edges. An edit returns the new text. Whether that is sound is for the compiler. */
export class Model {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.root = parse(text);
    const stream = member(this.root, "stream");
    const dictionary = member(stream?.value, "nodeDic");
    /** @type {Path} */
    this.nodesPath = [stream?.key ?? "stream", dictionary?.key ?? "nodeDic"];
    /** @type {ModelNode[]} */
    this.nodes = [];
    /** @type {Map<string, ModelNode>} */
    this.byId = new Map();
    for (const { key, value } of dictionary?.value.type === "object" ? dictionary.value.entries : []) {
      const id = String(key).trim();
      const name = textOf(member(value, "name")?.value).trim() || id;
      const className = textOf(member(value, "className")?.value).trim();
      const node = { id, name, className, value, path: [...this.nodesPath, key] };
      if (!this.byId.has(id)) {
        this.nodes.push(node);
        this.byId.set(id, node);
      }
    }
    this.mentions = this.#findMentions();
    this.edges = [...new Map(this.mentions.map(({ from, to }) => [JSON.stringify([from, to]), { from, to }])).values()];
  }

  /** False while the text is not a JSON object, when only the JSON view can edit it. */
  get readable() {
    return this.root?.type === "object";
  }

  #findMentions() {
    const called = new Map([...this.byId, ...this.nodes.map((node) => /** @type {const} */ ([node.name, node]))]);
    /** @type {Mention[]} */
    const mentions = [];
    for (const node of this.nodes) {
      for (const side of ["prevNodes", "nextNodes"]) {
        for (const { value, path } of itemsOf(member(node.value, side)?.value, pathOf(node, side))) {
          const named = called.get(value.text.trim())?.id;
          if (named === undefined) continue;
          const ends = side === "prevNodes" ? { from: named, to: node.id } : { from: node.id, to: named };
          mentions.push({ ...ends, named, path });
        }
      }
    }
    return mentions;
  }

  /** @param {string} name */
  isTaken(name) {
    return this.nodes.some((node) => node.id === name || node.name === name);
  }

  /** @param {string} wish */
  freeName(wish) {
    let name = wish;
    for (let number = 2; this.isTaken(name); number++) name = `${wish.replace(/\d+$/, "")}${number}`;
    return name;
  }

  /**
   * Writes a node as iServer does, with its name and both lists of edges.
   * @param {string} name
   * @param {string} className
   * @param {Record<string, unknown>} keys
   */
  add(name, className, keys) {
    return set(this.text, [...this.nodesPath, name], { className, name, prevNodes: [], nextNodes: [], ...keys });
  }

  /**
   * A copy with no edges.
   * @param {ModelNode} node
   * @param {string} name
   */
  copy(node, name) {
    const copy = { ...node, path: [...this.nodesPath, name] };
    const text = set(this.text, copy.path, new Verbatim(this.text.slice(node.value.from, node.value.to)));
    return Object.entries({ name, prevNodes: [], nextNodes: [] }).reduce(
      (edited, [key, value]) => (member(node.value, key) ? set(edited, pathOf(copy, key), value) : edited),
      text,
    );
  }

  /** @param {ModelNode} node */
  remove(node) {
    return remove(this.#without(this.mentions.filter(({ named }) => named === node.id)), node.path);
  }

  /**
   * @param {ModelNode} node
   * @param {string} name
   */
  rename(node, name) {
    const places = this.mentions.filter(({ named }) => named === node.id).map(({ path }) => path);
    if (member(node.value, "name")) places.push(pathOf(node, "name"));
    return rename(
      places.reduce((text, path) => set(text, path, name), this.text),
      node.path,
      name,
    );
  }

  /**
   * Writes the edge at both ends, as iServer does.
   * @param {ModelNode} from
   * @param {ModelNode} to
   */
  link(from, to) {
    return append(append(this.text, pathOf(from, "nextNodes"), to.name), pathOf(to, "prevNodes"), from.name);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  unlink(from, to) {
    return this.#without(this.mentions.filter((mention) => mention.from === from && mention.to === to));
  }

  /**
   * The last goes first, so that the positions of the others hold.
   * @param {Mention[]} mentions
   */
  #without(mentions) {
    return mentions.reduceRight((text, { path }) => remove(text, path), this.text);
  }
}

/**
 * Where a node's key is, in the model's own spelling, or where it would go.
 * @param {ModelNode} node
 * @param {string} key
 * @returns {Path}
 */
export function pathOf(node, key) {
  return [...node.path, member(node.value, key)?.key ?? key];
}
