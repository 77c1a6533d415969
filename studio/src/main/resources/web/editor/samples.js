import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { api } from "../shell/api.js";
import { icon, notice, toast, toastError } from "../shell/parts.js";
import { kindOf } from "./kinds.js";
import { SessionView } from "./session.js";
import { remove, set } from "./text/json-edits.js";
import { member, textOf } from "./text/json-tree.js";
import { pathOf } from "./text/model.js";
import { counted, sentence } from "./words.js";

/** @import { ModelNode } from "./text/model.js" */
/** @import { Passage } from "./types.js" */

const BYTES_OF_A_FILE = 100_000;

/** A receiver's pasted records, and what has become of them at the selected node. */
class Samples extends SessionView {
  /** The selected receiver, else the nearest above the selected node, else the first. */
  #receiver() {
    const { nodes, edges } = this.draft.model;
    const receivers = nodes.filter((node) => this.session.kindOf(node)?.group === "receiver");
    const above = new Set([this.session.node?.id]);
    for (const id of above) {
      const receiver = receivers.find((node) => node.id === id);
      if (receiver) return receiver;
      edges.filter(({ to }) => to === id).forEach(({ from }) => above.add(from));
    }
    return receivers.at(0);
  }

  /** @type {(receiver: ModelNode, input: HTMLInputElement) => Promise<void>} */
  async #load(receiver, input) {
    const file = input.files?.[0];
    if (!file) return;
    const start = await file.slice(0, BYTES_OF_A_FILE).text();
    const end = file.size > BYTES_OF_A_FILE ? start.lastIndexOf("\n") + 1 : 0;
    this.draft.setSample(receiver.id, end > 0 ? start.slice(0, end) : start);
    input.value = "";
  }

  /**
   * Sets the receiver's reader and fields to what the sample suggests. Its other keys stay.
   * @param {string} id
   */
  async #detect(id) {
    const { draft } = this;
    /** @type {{reader: Record<string, unknown>, metadata: Record<string, unknown>}} */
    const guess = await api("POST", "/api/editor/guess", { text: draft.samples.get(id) });
    const node = draft.model.byId.get(id);
    if (!node) return;
    const { formatters } = draft.declarations;
    const className = kindOf(formatters, String(guess.reader.className))?.className;
    const reader = member(node.value, "reader")?.value;
    // Pasted text has lost its encoding, and numbers that are not degrees do not tell their CRS.
    const charset = textOf(member(reader, "charset")?.value);
    let text = set(draft.text, pathOf(node, "reader"), { ...guess.reader, className, ...(charset && { charset }) });
    const metadata = member(node.value, "metadata")?.value;
    if (typeof guess.metadata.epsg === "string" && member(metadata, "epsg")) delete guess.metadata.epsg;
    for (const [key, value] of Object.entries(guess.metadata)) {
      text = set(text, [...pathOf(node, "metadata"), member(metadata, key)?.key ?? key], value);
    }
    const names = /** @type {{name: string}[]} */ (guess.metadata.fieldInfos).map(({ name }) => name);
    for (const { key, value } of metadata?.entries ?? []) {
      const stale = /FieldName$/.test(String(key)) && !(key in guess.metadata) && !names.includes(textOf(value));
      if (stale) text = remove(text, [...pathOf(node, "metadata"), key]);
    }
    draft.edit({ text });
    this.session.select({ node: id });
    toast(`Found ${counted(names.length, "field")}. Check the ID, position and time in the form.`);
  }

  /** @override */
  render() {
    const receiver = this.#receiver();
    if (!receiver) return html`<p class="dock-note">Add a receiver, and paste some of its records here.</p>`;
    const sample = this.draft.samples.get(receiver.id) ?? "";
    const readsFormats = this.session.kindOf(receiver)?.keys.some(({ name }) => name === "metadata");
    const shown = this.session.node?.id ?? receiver.id;
    return html`<div class="sample-input">
        <div class="sample-bar">
          <span class="ellipsis spacer">Into <b>${receiver.name}</b></span>
          <label class="button quiet small icon-only" title="Take the start of a file">
            ${icon("file-up")}
            <input
              class="visually-hidden"
              type="file"
              aria-label="Take the start of a file"
              @change=${(/** @type {{target: HTMLInputElement}} */ { target }) => this.#load(receiver, target).catch(toastError)}
            />
          </label>
          <button
            class="button small"
            title="Set the receiver's reader and fields from these records"
            ?disabled=${!sample.trim() || !readsFormats}
            @click=${() => this.#detect(receiver.id).catch(toastError)}
          >
            ${icon("wand-sparkles")}Detect fields
          </button>
        </div>
        <textarea
          class="mono"
          aria-label="Sample records"
          placeholder="Paste a few records, as CSV or JSON"
          spellcheck="false"
          wrap="off"
          data-own-undo
          .value=${live(sample)}
          @input=${(/** @type {{target: HTMLTextAreaElement}} */ { target }) => this.draft.setSample(receiver.id, target.value)}
        ></textarea>
      </div>
      <div class="sample-output">${this.#output(shown)}</div>`;
  }

  /** @param {string} node */
  #output(node) {
    const { preview, hasSamples } = this.draft;
    if (!hasSamples) {
      return html`<p class="dock-note">
        Paste records, then select any node to see what leaves it. Nothing is contacted, sent or written.
      </p>`;
    }
    const passage = this.draft.passageOf(node);
    const name = this.draft.nameOf(node);
    const failure = preview.failure || preview.answer?.failure;
    const unreached = preview.busy
      ? "Trying the records…"
      : `No records yet: ${name}, or a node before it, is not linked or has an error.`;
    return html`<div class="sample-bar">
        <span class="ellipsis">Out of <b>${name}</b></span>
        ${passage ? html`<span class="muted">${counted(passage.count, "record")}</span>` : nothing}
        ${passage && passage.count > passage.rows.length ? html`<span class="muted">(the first ${passage.rows.length})</span>` : nothing}
        ${passage?.rejectedCount ? html`<span class="badge warn">${passage.rejectedCount} rejected</span>` : nothing}
      </div>
      <div class="sample-rows" tabindex="0" role="group" aria-label="Records out of ${name}">
        ${failure ? notice("bad", sentence(failure)) : nothing}
        ${passage ? records(passage) : html`<p class="dock-note">${unreached}</p>`}
      </div>`;
  }
}

/** @param {Passage} passage */
function records({ columns, rows, rejected }) {
  /** @param {string | null} cell */
  const shown = (cell) => (cell === null ? html`<td class="muted">null</td>` : html`<td title=${cell}>${cell}</td>`);
  return html`<table class="table">
      <thead>
        <tr>
          ${columns.map((column) => html`<th>${column}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map(shown)}
            </tr>`,
        )}
      </tbody>
    </table>
    ${rejected.map(({ place, reason, detail }) => notice("warn", sentence(`${place}: ${reason}${detail && `: ${detail}`}`)))}`;
}

customElements.define("tl-samples", Samples);
