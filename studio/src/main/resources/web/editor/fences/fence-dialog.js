import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { iconButton } from "../../graph/icon-button.js";
import { messageOf } from "../../shell/api.js";
import { ask } from "../../shell/dialog.js";
import { loadStyle } from "../../shell/load.js";
import { icon, notice } from "../../shell/parts.js";
import { View } from "../../shell/view.js";
import { FenceFile } from "./fence-file.js";
import { FenceMap } from "./fence-map.js";

/** @import { Draft } from "../draft.js" */
/** @import { ModelNode } from "../text/model.js" */
/** @import { Fence } from "./fence-file.js" */
/** @typedef {{target: HTMLInputElement}} Typed */

await loadStyle("/ui/editor/fences/fences.css");

/**
 * Lets the user draw a node's fences, and saves them as a file that the node then uses.
 * @type {(draft: Draft, node: ModelNode) => Promise<void>}
 */
export async function drawFences(draft, node) {
  const file = await FenceFile.of(draft, node);
  const dialog = Object.assign(document.createElement("dialog"), { className: "fence-dialog", ariaLabel: "Fences" });
  dialog.append(new FenceEditor(draft, node, file, dialog));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/**
 * Where the sample records that reach a node are, as far as they are in degrees.
 * @type {(draft: Draft, node: ModelNode) => number[][]}
 */
function samplePositions(draft, { id }) {
  return draft.model.edges
    .filter(({ to }) => to === id)
    .flatMap(({ from }) => {
      const { columns = [], rows = [] } = draft.passageOf(from) ?? {};
      const fields = draft.fieldsOf(from)?.output ?? [];
      const axes = ["X", "Y"].map((axis) => columns.indexOf(fields.find(({ role }) => role === axis)?.name ?? ""));
      return rows.map((row) => axes.map((column) => Number(row[column] ?? NaN)));
    })
    .filter(([x, y]) => Math.abs(x) <= 180 && Math.abs(y) <= 90);
}

class FenceEditor extends View {
  #draft;
  #node;
  #file;
  #dialog;
  /** @type {FenceMap | undefined} */
  #map;
  /** @type {Fence[]} */
  #fences = [];
  /** The file's earlier texts. @type {string[]} */
  #past = [];
  #picked = -1;
  #failure = "";

  /**
   * @param {Draft} draft
   * @param {ModelNode} node
   * @param {FenceFile} file
   * @param {HTMLDialogElement} dialog
   */
  constructor(draft, node, file, dialog) {
    super();
    this.#draft = draft;
    this.#node = node;
    this.#file = file;
    this.#dialog = dialog;
    // Caught before the map, which would keep the key to itself.
    dialog.addEventListener("keydown", (event) => this.#press(event), { capture: true });
  }

  /** @override */
  firstUpdated() {
    const element = /** @type {HTMLElement} */ (this.querySelector(".fence-map"));
    const map = (this.#map = new FenceMap(element, samplePositions(this.#draft, this.#node), {
      drawn: (geometry, radius) => this.#change(() => this.#file.add(geometry, radius), this.#fences.length),
      reshaped: (index, coordinates) => this.#change(() => this.#file.reshape(index, coordinates), index),
      picked: (index) => this.#show(index),
      progressed: () => this.requestUpdate(),
    }));
    const { signal } = this;
    signal.addEventListener("abort", () => map.remove());
    addEventListener("beforeunload", (event) => this.#past.length > 0 && event.preventDefault(), { signal });
    addEventListener("hashchange", () => this.#leave(), { signal });
    this.#show(-1);
    map.frame();
    if (this.#fences.length === 0) this.#use("polygon");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") {
      if (this.#map?.tool) this.#map.use(undefined);
      else this.#leave();
    } else if ((event.ctrlKey || event.metaKey) && event.key === "z" && !(event.target instanceof HTMLInputElement)) {
      this.#undo();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {"polygon" | "circle"} tool */
  #use(tool) {
    this.#map?.use(this.#map.tool === tool ? undefined : tool);
    this.#show(-1);
    /** @type {HTMLElement} */ (this.querySelector(".fence-map")).focus();
  }

  /** @param {number} picked */
  #show(picked) {
    this.#fences = this.#file.fences;
    this.#picked = picked;
    this.#map?.show(this.#fences, picked);
    this.requestUpdate();
  }

  /** @type {(edit: () => void, picked: number) => void} */
  #change(edit, picked) {
    this.#past.push(this.#file.text);
    edit();
    this.#show(picked);
  }

  #undo() {
    this.#file.text = this.#past.pop() ?? this.#file.text;
    this.#show(-1);
  }

  async #leave() {
    const question = {
      title: "Discard your changes?",
      body: "The fences are not saved.",
      confirm: "Discard",
      danger: true,
    };
    if (this.#past.length === 0 || (await ask(question))) this.#dialog.close();
  }

  async #save() {
    try {
      this.#map?.finish();
      await this.#file.save(this.#draft, this.#node);
      this.#dialog.close();
    } catch (error) {
      this.#failure = messageOf(error);
      this.requestUpdate();
    }
  }

  #advice() {
    const { tool, points = [] } = this.#map ?? {};
    if (tool === "circle") return points.length ? "Click where the edge is." : "Click the centre.";
    if (tool) return points.length < 3 ? "Click each corner." : "Click the first corner, or press Enter, to finish.";
    return this.#picked < 0
      ? "Click a fence to change it."
      : "Drag a handle to change the shape. Double-click a corner to remove it.";
  }

  /** @override */
  render() {
    const file = this.#file;
    /** @type {(tool: "polygon" | "circle", name: string, label: string) => unknown} */
    const toolButton = (tool, name, label) =>
      html`<button class="button spacer" aria-pressed=${this.#map?.tool === tool} @click=${() => this.#use(tool)}>
        ${icon(name)}${label}
      </button>`;
    const empty = this.#fences.length === 0 && (this.#map?.points.length ?? 0) < 3;
    return html`<div class="fence-side">
        <h2 class="ellipsis">Fences of ${this.#node.name}</h2>
        <div class="row">
          ${toolButton("polygon", "pentagon", "Polygon")}${toolButton("circle", "circle-dot", "Circle")}
          ${iconButton("undo-2", "Undo", () => this.#undo(), this.#past.length > 0)}
        </div>
        <div class="fence-list">
          ${this.#fences.map((fence, index) => this.#row(fence, index))}
          ${this.#fences.length === 0 ? html`<p class="muted">No fences yet. Draw one on the map.</p>` : nothing}
        </div>
        <p class="muted keys">
          On the map, the arrows and <kbd>+</kbd> <kbd>−</kbd> move, <kbd>Space</kbd> sets a point at the cross, and
          <kbd>Backspace</kbd> takes it back.
        </p>
        ${file.replaces ? notice("warn", "The node's present fences cannot be edited here. These take their place.") : nothing}
        <label class="field">
          <span>File</span>
          <input
            .value=${file.name}
            ?readonly=${file.version !== null}
            @input=${(/** @type {Typed} */ { target }) => (file.name = target.value.trim())}
          />
        </label>
        ${this.#failure ? notice("bad", this.#failure) : nothing}
        <footer class="row">
          <button class="button primary" ?disabled=${empty} @click=${this.#save}>Save fences</button>
          <button class="button" @click=${this.#leave}>Cancel</button>
        </footer>
      </div>
      <div class="fence-stage">
        <div class="fence-map" role="application" aria-label="Map"></div>
        <div class="graph-hint" role="status"><span>${this.#advice()}</span></div>
      </div>`;
  }

  /** @type {(fence: Fence, index: number) => unknown} */
  #row({ name, geometry, radius }, index) {
    /** @type {(property: "name" | "radius", value: string | number) => void} */
    const describe = (property, value) => this.#change(() => this.#file.describe(index, property, value), index);
    const pick = () => {
      if (index === this.#picked) return;
      this.#show(index);
      this.#map?.frame(index);
    };
    return html`<div class="row" aria-current=${index === this.#picked}>
      <input
        class="spacer"
        aria-label="Name of fence ${index + 1}"
        .value=${name}
        @focus=${pick}
        @change=${(/** @type {Typed} */ { target }) => describe("name", target.value)}
      />
      ${
        geometry?.type === "Point"
          ? html`<input
                type="number"
                min="1"
                aria-label="Radius of fence ${index + 1} in metres"
                .value=${live(String(radius))}
                @change=${(/** @type {Typed} */ { target }) => describe("radius", target.valueAsNumber > 0 ? target.valueAsNumber : radius)}
              /><span class="muted">m</span>`
          : nothing
      }
      ${iconButton("trash-2", `Remove fence ${index + 1}`, () => this.#change(() => this.#file.remove(index), -1))}
    </div>`;
  }
}

customElements.define("tl-fence-editor", FenceEditor);
