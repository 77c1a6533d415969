import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { iconButton } from "../graph/icon-button.js";
import { nodeIcon } from "../graph/node-look.js";
import { icon, tabs, toastError } from "../shell/parts.js";
import { Form, FormMemory } from "./form/form.js";
import { SessionView } from "./session.js";
import { helpText, problemNotice } from "./words.js";

/** @import { Edge } from "../graph/layout.js" */
/** @import { ModelNode } from "./text/model.js" */
/** @import { Column, Kind } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const ROLES = { ID: "ID", X: "x", Y: "y", GEOMETRY: "geometry", TIME: "time", OTHERS: "undeclared" };

/** The settings of the selected node or edge, or else of the model. */
class Inspector extends SessionView {
  /** @type {"settings" | "fields" | "help"} */
  #tab = "settings";
  /** @type {string | undefined} */
  #subject;
  #memory = new FormMemory(() => this.requestUpdate());

  /** @override */
  render() {
    const { node, edge } = this.session;
    if (node?.id !== this.#subject) {
      this.#subject = node?.id;
      this.#memory = new FormMemory(() => this.requestUpdate());
    }
    if (!this.draft.model.readable) return nothing;
    return node ? this.#node(node) : edge ? this.#edge(edge) : this.#model();
  }

  #model() {
    const form = new Form(this.draft, null, this.#memory);
    const sections = this.draft.declarations.model.filter(({ type }) => type.kind === "OBJECT");
    const fields = form.settings(sections, { value: this.draft.model.root, path: [], key: "" });
    // The graph says in its own way that it is empty.
    const problems = this.draft.model.nodes.length > 0 ? form.unshownProblems() : [];
    return html`<header class="inspector-head">
        <span class="node-icon">${icon("settings-2")}</span>
        <h2>Model settings</h2>
        <p class="muted">Select a node to see its own.</p>
      </header>
      <div class="inspector-body stack">${problems.map(problemNotice)}${fields}</div>`;
  }

  /** @param {Edge} edge */
  #edge(edge) {
    return html`<header class="inspector-head">
        <span class="node-icon">${icon("spline")}</span>
        <h2 class="ellipsis">${this.draft.nameOf(edge.from)} → ${this.draft.nameOf(edge.to)}</h2>
        ${iconButton("trash-2", "Remove the link", () => this.session.unlink(edge))}
      </header>
      <div class="inspector-body stack">${columns("Fields", this.draft.fieldsOf(edge.from)?.output)}</div>`;
  }

  /** @param {ModelNode} node */
  #node(node) {
    const { session } = this;
    const kind = session.kindOf(node);
    /** @param {{target: HTMLInputElement}} event */
    const rename = ({ target }) => {
      session.rename(node, target.value.trim());
      target.value = session.node?.name ?? "";
    };
    const panels = {
      settings: () => this.#settings(node, kind),
      fields: () => this.#fields(node, kind),
      help: () =>
        kind?.help.split(/\n\s*\n/).map((paragraph) => html`<p class="help">${helpText(paragraph.trim())}</p>`),
    };
    return html`<header class="inspector-head">
        ${nodeIcon(kind?.name ?? node.className, kind?.group)}
        <input aria-label="Name" title="Rename" data-own-undo data-on-leave .value=${node.name} @change=${rename} />
        ${iconButton("copy", "Duplicate the node", () => session.duplicate(node))}
        ${iconButton("trash-2", "Remove the node", () => session.removeSelected())}
        <p class="muted"><b>${kind?.name ?? node.className}</b> ${helpText(kind?.summary ?? "")}</p>
      </header>
      ${tabs(
        [
          { id: "settings", label: "Settings" },
          { id: "fields", label: "Fields" },
          { id: "help", label: "Help" },
        ],
        this.#tab,
        (tab) => {
          this.#tab = tab;
          this.requestUpdate();
        },
      )}
      ${keyed(node.id, html`<div class="inspector-body stack" role="tabpanel">${panels[this.#tab]()}</div>`)}`;
  }

  /** @type {(node: ModelNode, kind: Kind | undefined) => unknown} */
  #settings(node, kind) {
    const form = new Form(this.draft, node.id, this.#memory);
    const fields = kind && form.settings(kind.keys, { value: node.value, path: node.path, key: "" }, kind.common);
    const draw = async () => (await import("./fences/fence-dialog.js")).drawFences(this.draft, node);
    const fenced = ["connection", "fenceID"].every((name) => kind?.keys.some((key) => key.name === name));
    return html`${form.unshownProblems().map(problemNotice)}
    ${fenced ? html`<button class="button" @click=${() => draw().catch(toastError)}>${icon("pentagon")}Draw fences on a map</button>` : nothing}
    ${fields} ${this.#links(node, kind)}`;
  }

  /** @type {(node: ModelNode, kind: Kind | undefined) => unknown} */
  #links({ id }, kind) {
    const { session } = this;
    const edges = this.draft.model.edges.filter(({ from, to }) => from === id || to === id);
    const others = this.draft.model.nodes.filter((node) => node.id !== id && !edges.some(({ to }) => to === node.id));
    /** @param {{target: HTMLSelectElement}} event */
    const link = ({ target }) => {
      session.link({ from: id, to: target.value });
      target.value = "";
    };
    return html`<section class="node-links">
      <h3 class="eyebrow">Links</h3>
      ${edges.map((edge) => {
        const [way, other] =
          edge.from === id ? ["to", this.draft.nameOf(edge.to)] : ["from", this.draft.nameOf(edge.from)];
        return html`<div class="row">
          <span class="ellipsis spacer"><span class="muted">${way}</span> ${other}</span>
          ${iconButton("x", `Remove the link ${way} ${other}`, () => session.unlink(edge))}
        </div>`;
      })}
      <select aria-label="Link to" ?hidden=${kind?.group === "sender"} @change=${link}>
        <option value="">Link to…</option>
        ${others.map((node) => html`<option .value=${node.id}>${node.name}</option>`)}
      </select>
    </section>`;
  }

  /** @type {(node: ModelNode, kind: Kind | undefined) => unknown} */
  #fields({ id }, kind) {
    const { input, output } = this.draft.fieldsOf(id) ?? {};
    if (kind?.group === "sender") return columns("Arriving", input);
    return [columns("Leaving", output, input), kind?.group === "receiver" ? nothing : columns("Arriving", input)];
  }
}

/** @type {(title: string, fields?: Column[] | null, before?: Column[] | null) => unknown} */
function columns(title, fields, before) {
  /** @param {Column} column */
  const row = ({ name, type, role }) =>
    html`<li class="row">
      <code class="ellipsis">${name}</code>
      ${role ? html`<span class="badge accent">${ROLES[role]}</span>` : nothing}
      ${before?.every((old) => old.name !== name) ? html`<span class="badge good">new</span>` : nothing}
      <span class="spacer"></span><span class="muted mono">${type}</span>
    </li>`;
  return html`<h3 class="eyebrow">${title}</h3>
    ${
      fields
        ? html`<ul class="column-list" aria-label=${title}>
            ${fields.map(row)}
          </ul>`
        : html`<p class="muted">Not known until the nodes up to here are linked and have no errors.</p>`
    }`;
}

customElements.define("tl-inspector", Inspector);
