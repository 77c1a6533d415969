import { arrange } from "../graph/layout.js";
import { api } from "../shell/api.js";
import { toast, toastError } from "../shell/parts.js";
import { View } from "../shell/view.js";
import { lowest, spotBelow } from "./draft.js";
import { firstKeys, firstName, kindOf } from "./kinds.js";

/** @import { Edge, Point } from "../graph/layout.js" */
/** @import { ModelGraph } from "../graph/model-graph.js" */
/** @import { Draft } from "./draft.js" */
/** @import { ModelNode } from "./text/model.js" */
/** @import { Kind, LinkVerdict } from "./types.js" */

/** What the parts of the page share: the draft, what is selected and shown, and the commands. Fires `change`. */
export class Session extends EventTarget {
  /** @type {"graph" | "json"} */
  view = "graph";
  /** @type {"samples" | "problems" | "delivery" | "closed"} */
  dock = "samples";
  /** The last link that was refused. @type {(Edge & LinkVerdict) | undefined} */
  refusal;
  /** @type {ModelGraph | undefined} */
  graph;
  /** @type {{node?: string, edge?: Edge}} */
  #selection = {};
  #linksAsked = 0;

  /** @param {Draft} draft */
  constructor(draft) {
    super();
    this.draft = draft;
    if (draft.model.nodes.length > 0 && draft.problems[0]?.severity === "error") this.dock = "problems";
    draft.addEventListener("change", () => this.show({}));
  }

  get node() {
    const { node } = this.#selection;
    return node === undefined ? undefined : this.draft.model.byId.get(node);
  }

  get edge() {
    const { edge } = this.#selection;
    return this.draft.model.edges.find(({ from, to }) => from === edge?.from && to === edge.to);
  }

  /** Whether the server has yet to answer something. */
  get busy() {
    return this.draft.check.busy || this.draft.preview.busy || this.#linksAsked > 0;
  }

  /** @param {ModelNode} node */
  kindOf(node) {
    // A node may take its class from named settings, which only the compiler has read.
    return kindOf(this.draft.declarations.nodes, node.className || (this.draft.fieldsOf(node.id)?.kind ?? ""));
  }

  /** @param {Partial<Pick<Session, "view" | "dock" | "refusal">>} shown */
  show(shown) {
    Object.assign(this, shown);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {{node?: string, edge?: Edge}} selection with neither, the model as a whole */
  select(selection) {
    this.#selection = selection;
    this.show({ refusal: undefined });
  }

  /**
   * Selects a node, and takes the keyboard to its card.
   * @param {string} node
   */
  goTo(node) {
    this.select({ node });
    requestAnimationFrame(() => this.graph?.focusNode(node));
  }

  /**
   * @param {Kind} kind
   * @param {Point} [point] by default, below the selected node
   */
  add(kind, point) {
    const { model, declarations } = this.draft;
    if (!model.readable) return;
    const name = model.freeName(firstName(kind));
    this.#place(name, model.add(name, kind.className, firstKeys(kind, declarations.formatters)), point);
  }

  /** @param {ModelNode} node */
  duplicate(node) {
    const name = this.draft.model.freeName(node.name);
    this.#place(name, this.draft.model.copy(node, name));
  }

  /** @type {(name: string, text: string, point?: Point) => void} */
  #place(name, text, point) {
    const { model, positions } = this.draft;
    const taken = model.nodes.flatMap(({ id }) => positions.get(id) ?? []);
    const above = (this.node && positions.get(this.node.id)) ?? (taken.length ? lowest(taken) : { x: 280, y: -16 });
    this.draft.edit({ text, moved: [[name, point ?? spotBelow(above, taken)]] });
    this.goTo(name);
  }

  /**
   * @param {ModelNode} node
   * @param {string} name
   */
  rename(node, name) {
    const { draft } = this;
    if (name === "" || name === node.name) return;
    if (name !== node.id && draft.model.isTaken(name)) {
      toast(`Another node is called ${name}.`, "bad");
      return;
    }
    const [point, sample] = [draft.positions.get(node.id), draft.samples.get(node.id)];
    draft.edit({ text: draft.model.rename(node, name), moved: point && [[name, point]] });
    if (sample) draft.setSample(name, sample);
    this.select({ node: name });
  }

  removeSelected() {
    const { node, edge, draft } = this;
    if (node) draft.edit({ text: draft.model.remove(node) });
    if (edge) this.unlink(edge);
  }

  /** @param {Edge} edge */
  unlink({ from, to }) {
    this.draft.edit({ text: this.draft.model.unlink(from, to) });
  }

  /**
   * Links two nodes if the compiler finds that it can work, and else says why not.
   * @param {Edge} edge
   */
  async link(edge) {
    const { path, text } = this.draft;
    this.#linksAsked++;
    this.show({ refusal: undefined });
    try {
      /** @type {LinkVerdict} */
      const verdict = await api("POST", "/api/editor/link", { path, text, linked: this.#linked(edge), to: edge.to });
      if (verdict.works) this.linkAnyway(edge);
      else this.refusal = { ...edge, ...verdict };
    } catch (error) {
      toastError(error);
    } finally {
      this.#linksAsked--;
      this.show({});
    }
  }

  /** @param {Edge} edge */
  linkAnyway(edge) {
    this.draft.edit({ text: this.#linked(edge) });
    this.show({ refusal: undefined });
  }

  /** @param {Edge} edge */
  #linked({ from, to }) {
    const { model } = this.draft;
    const [source, target] = [model.byId.get(from), model.byId.get(to)];
    const exists = model.edges.some((edge) => edge.from === from && edge.to === to);
    return source && target && !exists ? model.link(source, target) : model.text;
  }

  arrange() {
    const { nodes, edges } = this.draft.model;
    this.draft.edit({ moved: arrange(nodes, edges, "down") });
    requestAnimationFrame(() => this.graph?.fit());
  }
}

/** A part of the page, which is drawn again at each change of its session. */
export class SessionView extends View {
  /** Set before the element is connected. */
  session = /** @type {Session} */ (/** @type {unknown} */ (undefined));

  get draft() {
    return this.session.draft;
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.session.addEventListener("change", () => this.requestUpdate(), { signal: this.signal });
  }
}
