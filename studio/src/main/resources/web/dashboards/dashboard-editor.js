import { html, nothing } from "lit";
import { api, ApiError, messageOf } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { linkTo } from "../shell/pages.js";
import { emptyState, icon, toastError } from "../shell/parts.js";
import { View } from "../shell/view.js";
import "./grid.js";
import { share } from "./share.js";
import { askForWidget } from "./widget-form.js";

/** @typedef {import("./types.js").Dashboard} Dashboard */
/** @typedef {import("./types.js").Widget} Widget */

/** @param {string} name */
export const nameField = (name) =>
  html`<label class="field"><span>Name</span><input name="name" required maxlength="200" .value=${name} /></label>`;

/** One dashboard, for its owner. Each change shows at once and is saved at once. */
export class DashboardEditor extends View {
  /** @type {import("./types.js").Saved | undefined} as the server last gave it */
  #saved;
  /** @type {Dashboard | undefined} with the changes that are on their way there */
  #shown;
  #failure = "";
  /** @type {Promise<unknown>} Saves take turns, as each needs the revision of the one before. */
  #saving = Promise.resolve();
  #unsaved = 0;
  #id;
  #path;

  /** @type {import("./grid.js").Editor} */
  #editor = {
    arrange: (widgets) => this.#change({ widgets }).catch(toastError),
    configure: (widget) => this.#configure(widget),
    remove: (widget) =>
      ask({
        title: `Remove ${widget.title}?`,
        body: "The layer and its history stay.",
        confirm: "Remove",
        danger: true,
        submit: () => this.#change({ widgets: this.#widgets.filter(({ id }) => id !== widget.id) }),
      }),
  };

  /** @param {string} id */
  constructor(id) {
    super();
    this.#id = id;
    this.#path = `/api/dashboards/${encodeURIComponent(id)}`;
    this.#load();
  }

  get #widgets() {
    return this.#shown?.widgets ?? [];
  }

  async #load() {
    try {
      this.#saved = await api("GET", this.#path);
    } catch (error) {
      this.#failure = messageOf(error);
    }
    this.#shown = this.#saved?.dashboard;
    this.requestUpdate();
  }

  /**
   * A change that cannot be saved is taken back, with those that were made on top of it.
   * @param {Partial<Dashboard>} change
   */
  async #change(change) {
    const dashboard = (this.#shown = /** @type {Dashboard} */ ({ ...this.#shown, ...change }));
    this.#saving = this.#saving.then(async () => {
      this.#saved = await api("PUT", this.#path, { dashboard, revision: this.#saved?.revision });
    });
    this.#unsaved++;
    this.requestUpdate();
    try {
      await this.#saving;
    } catch (error) {
      await this.#load();
      this.#saving = Promise.resolve();
      const conflict = error instanceof ApiError && error.status === 409;
      throw conflict ? new Error(`${error.message} The page now shows that version; try again.`) : error;
    } finally {
      this.#unsaved--;
      this.requestUpdate();
    }
  }

  /** @param {Widget} [before] */
  #configure(before) {
    const save = (/** @type {Widget} */ widget) => {
      const index = this.#widgets.findIndex(({ id }) => id === widget.id);
      return this.#change({ widgets: index < 0 ? [...this.#widgets, widget] : this.#widgets.with(index, widget) });
    };
    askForWidget(before, save).catch(toastError);
  }

  async #share() {
    const link = await share(this.#id);
    if (this.#saved) this.#saved.link = link;
    this.requestUpdate();
  }

  /** @param {string} name */
  #rename(name) {
    ask({
      title: "Rename the dashboard",
      body: nameField(name),
      confirm: "Rename",
      submit: (answer) => this.#change({ name: String(answer.get("name")).trim() }),
    });
  }

  /** @param {string} name */
  async #delete(name) {
    const deleted = await ask({
      title: `Delete ${name}?`,
      body: "Its link stops working. The layers and their history stay.",
      confirm: "Delete",
      danger: true,
      submit: () => api("DELETE", this.#path),
    });
    if (deleted) location.hash = linkTo("dashboards");
  }

  /** @override */
  updated() {
    if (this.#shown && this.isConnected) document.title = `${this.#shown.name} · Tracklight`;
  }

  /** @override */
  render() {
    if (!this.#shown) {
      const actions = html`<a class="button" href=${linkTo("dashboards")}>All dashboards</a>`;
      return this.#failure
        ? emptyState({
            icon: "layout-dashboard",
            tone: "bad",
            title: "The dashboard did not open",
            text: this.#failure,
            actions,
          })
        : nothing;
    }
    const { name, widgets } = this.#shown;
    const add = html`<button class="button primary" @click=${() => this.#configure()}>
      ${icon("plus")}Add widget
    </button>`;
    return html`<header class="page-header">
        <a class="muted" href=${linkTo("dashboards")}>Dashboards</a>
        <span class="muted" aria-hidden="true">/</span>
        <h1 class="ellipsis">${name}</h1>
        <button
          class="button quiet small icon-only"
          aria-label="Rename"
          title="Rename"
          @click=${() => this.#rename(name)}
        >
          ${icon("pencil")}
        </button>
        ${this.#saved?.link ? html`<span class="badge accent">Shared</span>` : nothing}
        <span class="spacer"></span>
        <span class="muted" role="status">${this.#unsaved ? "Saving…" : "Saved"}</span>
        <button
          class="button quiet icon-only"
          aria-label="Delete the dashboard"
          title="Delete the dashboard"
          @click=${() => this.#delete(name)}
        >
          ${icon("trash-2")}
        </button>
        <button class="button" @click=${() => this.#share().catch(toastError)}>${icon("link")}Share</button>
        ${add}
      </header>
      ${
        widgets.length
          ? html`<div class="page-body">
              <tl-widget-grid .widgets=${widgets} .editor=${this.#editor}></tl-widget-grid>
            </div>`
          : emptyState({
              icon: "layout-dashboard",
              title: "This dashboard is empty",
              text: "Add a single value, a line chart, a table or a map of any live layer.",
              actions: add,
            })
      }`;
  }
}

customElements.define("tl-dashboard-editor", DashboardEditor);
