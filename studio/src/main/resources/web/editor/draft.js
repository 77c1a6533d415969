import { arrange, CARD, freeSpot } from "../graph/layout.js";
import { api, encodePath } from "../shell/api.js";
import { toastError } from "../shell/parts.js";
import { Analysis } from "./analysis.js";
import { Model } from "./text/model.js";

/** @import { Point } from "../graph/layout.js" */
/** @import { Check, Declarations, Place, Preview } from "./types.js" */
/** @typedef {{text: string, version: string}} File */
/** @typedef {{text: string, positions: Map<string, Point>}} Step */

const MOST_STEPS = 500;
/** Edits of one thing that follow each other this closely are one step to undo. */
const MERGE_MILLIS = 1000;

/** An open model: its text, where its nodes stand, the steps to undo, and what the compiler says. Fires `change`. */
export class Draft extends EventTarget {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  #lastEdit = { subject: "", time: 0 };
  #saved;
  #storedLayout;
  #storing = Promise.resolve();

  /** @param {string} path */
  static async open(path) {
    const [file, positions, declarations] = await Promise.all([
      api("GET", `/api/files/${encodePath(path)}`),
      api("GET", `/api/editor/layouts/${encodePath(path)}`),
      api("GET", "/api/nodes"),
    ]);
    const draft = new Draft(path, file, new Map(Object.entries(positions)), declarations);
    // The check says which values are secret, so nothing is shown before it.
    await draft.check.settled();
    return draft;
  }

  /**
   * @param {string} path
   * @param {File} file
   * @param {Map<string, Point>} positions
   * @param {Declarations} declarations
   */
  constructor(path, file, positions, declarations) {
    super();
    this.path = path;
    this.declarations = declarations;
    this.#saved = file;
    this.model = new Model(file.text);
    this.positions = placeAll(this.model, positions);
    this.#storedLayout = this.#layout();
    /** @type {Analysis<Check>} */
    this.check = new Analysis("/api/editor/check", () => this.#changed());
    /** @type {Analysis<Preview>} */
    this.preview = new Analysis("/api/editor/preview", () => this.#changed());
    /** Each receiver's sample records, which last as long as the browser's tab. @type {Map<string, string>} */
    this.samples = new Map(JSON.parse(sessionStorage.getItem(this.#samplesKey) ?? "[]"));
    this.analyse();
  }

  get text() {
    return this.model.text;
  }

  get unsaved() {
    return this.text !== this.#saved.text;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get problems() {
    return this.check.answer?.problems ?? [];
  }

  get hasSamples() {
    return this.model.nodes.some(({ id }) => this.samples.get(id)?.trim());
  }

  get #samplesKey() {
    return `tracklight.samples.${this.path}`;
  }

  get #url() {
    return `/api/files/${encodePath(this.path)}`;
  }

  /** @param {string} node */
  nameOf(node) {
    return this.model.byId.get(node)?.name ?? node;
  }

  /** @param {string | undefined} node */
  fieldsOf(node) {
    return this.check.answer?.nodes.find((fields) => fields.node === node);
  }

  /** @param {string | undefined} node */
  passageOf(node) {
    return this.hasSamples ? this.preview.answer?.nodes.find((passage) => passage.node === node) : undefined;
  }

  /**
   * The path from the top of the model.
   * @param {Place} place
   */
  pathOf({ node, path }) {
    return node === null ? path : [...(this.model.byId.get(node)?.path ?? [node]), ...path];
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** Asks the compiler again, as is needed after a change to a file that the model names. */
  analyse() {
    this.check.ask({ path: this.path, text: this.text });
    this.#rehearse();
    this.#changed();
  }

  #rehearse() {
    if (this.hasSamples)
      this.preview.ask({ path: this.path, text: this.text, samples: Object.fromEntries(this.samples) });
  }

  /**
   * @param {string} receiver
   * @param {string} records
   */
  setSample(receiver, records) {
    this.samples.set(receiver, records);
    try {
      sessionStorage.setItem(this.#samplesKey, JSON.stringify([...this.samples]));
    } catch {
      // A sample that does not fit is still previewed; it only does not outlast the page.
      sessionStorage.removeItem(this.#samplesKey);
    }
    this.#rehearse();
    this.#changed();
  }

  /**
   * Takes one step, which can be undone.
   * @param {{text?: string, moved?: Iterable<[string, Point]>, subject?: string}} change quick changes of one
   *   `subject` make one step
   */
  edit({ text = this.text, moved, subject = "" }) {
    if (text === this.text && !moved) return;
    const time = performance.now();
    if (!subject || subject !== this.#lastEdit.subject || time - this.#lastEdit.time > MERGE_MILLIS) {
      this.#past = [...this.#past.slice(1 - MOST_STEPS), { text: this.text, positions: this.positions }];
    }
    this.#future = [];
    this.#take({ text, positions: new Map([...this.positions, ...(moved ?? [])]) });
    this.#lastEdit = { subject, time };
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @type {(from: Step[], to: Step[]) => void} */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ text: this.text, positions: this.positions });
    this.#take(step);
    this.#lastEdit = { subject: "", time: 0 };
  }

  /** @param {Step} step */
  #take({ text, positions }) {
    const rewritten = text !== this.text;
    if (rewritten) this.model = new Model(text);
    this.positions = placeAll(this.model, positions);
    if (rewritten) this.analyse();
    this.#storeLayout();
    this.#changed();
  }

  #layout() {
    return JSON.stringify(this.model.nodes.map(({ id }) => [id, this.positions.get(id)]));
  }

  /** Positions are no part of the model's file. They are stored whenever they fit the file as it is saved. */
  #storeLayout() {
    this.#storing = this.#storing
      .then(async () => {
        const layout = this.#layout();
        if (this.unsaved || !this.model.readable || layout === this.#storedLayout) return;
        await api("PUT", `/api/editor/layouts/${encodePath(this.path)}`, Object.fromEntries(JSON.parse(layout)));
        this.#storedLayout = layout;
      })
      .catch(toastError);
  }

  /** @returns {Promise<File>} */
  readFile() {
    return api("GET", this.#url);
  }

  /** @param {string | null} version the one to replace */
  async save(version = this.#saved.version) {
    const { text } = this;
    this.#saved = { text, version: (await api("PUT", this.#url, { text, version })).version };
    this.#storeLayout();
    await this.#storing;
    this.#changed();
  }

  /**
   * Takes the file as it now is on disk, as a step that can be undone.
   * @param {File} file
   */
  adopt(file) {
    this.#saved = file;
    this.edit({ text: file.text });
    this.#changed();
  }
}

/**
 * Gives a place to the nodes that have none.
 * @param {Model} model
 * @param {Map<string, Point>} known
 */
function placeAll({ nodes, edges }, known) {
  if (nodes.every(({ id }) => known.has(id))) return known;
  if (!nodes.some(({ id }) => known.has(id))) return arrange(nodes, edges, "down");
  const positions = new Map(known);
  for (const { id } of nodes.filter((node) => !known.has(node.id))) {
    const taken = nodes.flatMap((node) => positions.get(node.id) ?? []);
    const input = edges.find(({ to }) => to === id);
    positions.set(id, spotBelow((input && positions.get(input.from)) ?? lowest(taken), taken));
  }
  return positions;
}

/** @param {Point[]} points */
export const lowest = (points) => points.reduce((low, point) => (point.y > low.y ? point : low));

/** @type {(above: Point, taken: Point[]) => Point} */
export const spotBelow = ({ x, y }, taken) => freeSpot({ x, y: y + CARD.height + 40 }, taken);
