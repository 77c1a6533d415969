import { html, nothing } from "lit";
import { api, encodePath, isModel, listFiles, messageOf } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { ago } from "../shell/format.js";
import { linkTo } from "../shell/pages.js";
import { emptyState, icon, notice } from "../shell/parts.js";
import { View } from "../shell/view.js";
import { print } from "./text/json-edits.js";

/** @import { Listing } from "../shell/api.js" */

const SIMULATION = {
  Vehicles: { className: "SimulatorReceiver", objects: 25, nextNodes: ["Speed"] },
  Speed: { className: "SpeedMapper", nextNodes: ["Map"] },
  Map: { className: "DashboardSender", layer: "vehicles" },
};

/** @param {FormData} answer */
async function create(answer) {
  const name = String(answer.get("name")).trim();
  const path = isModel(name) ? name : `${name}.streaming`;
  const nodeDic = answer.get("start") === "simulation" ? SIMULATION : {};
  const text = `${print({ version: 9000, stream: { nodeDic } })}\n`;
  await api("PUT", `/api/files/${encodePath(path)}`, { text, version: null });
  location.hash = linkTo("editor", path);
}

const askForModel = () =>
  ask({
    title: "New model",
    body: html`<label class="field">
        <span>Name</span><input name="name" required autocomplete="off" placeholder="fleet" />
        <small>It is saved in the studio's folder, as NAME.streaming.</small>
      </label>
      <label class="field">
        <span>Start with</span>
        <select name="start">
          <option value="nothing">An empty graph</option>
          <option value="simulation">Simulated vehicles on the live map</option>
        </select>
      </label>`,
    confirm: "Create",
    submit: create,
  });

/** The models in the studio's folder, the latest first. */
class ModelList extends View {
  /** @type {Listing | undefined} */
  #listing;
  #failure = "";
  #search = "";

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.every(5000, async () => {
      try {
        this.#listing = await listFiles();
        this.#failure = "";
      } catch (error) {
        this.#failure = messageOf(error);
      }
      this.requestUpdate();
    });
  }

  /** @override */
  render() {
    const models = this.#listing?.files.filter(({ path }) => isModel(path)).sort((a, b) => b.modified - a.modified);
    const button = html`<button class="button primary" @click=${askForModel}>${icon("plus")}New model</button>`;
    /** @param {{target: HTMLInputElement}} event */
    const search = ({ target }) => {
      this.#search = target.value.toLowerCase();
      this.requestUpdate();
    };
    return html`<header class="page-header">
        <h1>Models</h1>
        <span class="muted ellipsis spacer">${this.#listing?.folder}</span>
        ${models?.length ? html`<input type="search" aria-label="Search models" placeholder="Search" @input=${search} />${button}` : nothing}
      </header>
      ${
        models?.length === 0
          ? emptyState({
              icon: "workflow",
              title: "No models yet",
              text: "A model says where records come from, what is done with them and where they go. Draw one, or copy an iServer .streaming file into this folder.",
              actions: button,
            })
          : html`<div class="page-body stack">
              ${this.#failure ? notice("bad", this.#failure) : nothing}
              ${this.#listing?.truncated ? notice("warn", "The folder is so large that its deepest files are not listed.") : nothing}
              ${models ? this.#cards(models.filter(({ path }) => path.toLowerCase().includes(this.#search))) : nothing}
            </div>`
      }`;
  }

  /** @param {Listing["files"]} models */
  #cards(models) {
    if (models.length === 0) return html`<p class="muted">No model has that in its name.</p>`;
    return html`<div class="model-cards">
      ${models.map(
        ({ path, modified }) =>
          html`<a class="card" href=${linkTo("editor", path)}>
            <span class="node-icon" data-group="map">${icon("workflow")}</span>
            <b class="ellipsis">${path.replace(/^.*\/|\.\w+$/g, "")}</b>
            <small class="ellipsis muted">${path} · ${ago(modified)}</small>
          </a>`,
      )}
    </div>`;
  }
}

customElements.define("tl-model-list", ModelList);
