import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { api, messageOf } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { linkTo } from "../shell/pages.js";
import { emptyState, icon, notice } from "../shell/parts.js";
import { Page } from "../shell/view.js";
import { DashboardEditor, nameField } from "./dashboard-editor.js";
import { KINDS } from "./types.js";

/** @typedef {import("./types.js").Saved} Saved */

const create = () =>
  ask({
    title: "New dashboard",
    body: nameField(""),
    confirm: "Create",
    submit: async (answer) => {
      const dashboard = { name: String(answer.get("name")).trim(), widgets: [] };
      location.hash = linkTo("dashboards", (await api("POST", "/api/dashboards", { dashboard })).id);
    },
  });

/** @param {Saved} saved */
function card({ id, link, dashboard: { name, widgets } }) {
  const layers = [...new Set(widgets.flatMap((widget) => widget.layers))];
  return html`<a class="card" href=${linkTo("dashboards", id)}>
    <div class="miniature" aria-hidden="true">
      ${widgets.map(({ type, width, height }) => html`<span style=${styleMap({ "--width": width, "--height": height })}>${icon(KINDS[type].icon)}</span>`)}
    </div>
    <div class="row">
      <h2 class="ellipsis spacer">${name}</h2>
      ${link ? html`<span class="badge accent">Shared</span>` : nothing}
    </div>
    <p class="muted ellipsis">${layers.join(", ") || "Empty"}</p>
  </a>`;
}

/** The list of dashboards, or with an ID as its argument, that one. */
class DashboardsPage extends Page {
  /** @type {{dashboards: Saved[], problems: string[]} | undefined} */
  #listing;
  /** @type {DashboardEditor | undefined} */
  #editor;

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    if (this.argument) this.#editor = new DashboardEditor(this.argument);
    else this.every(5000, () => this.#load());
  }

  async #load() {
    this.#listing = await api("GET", "/api/dashboards").catch(
      (error) => this.#listing ?? { dashboards: [], problems: [messageOf(error)] },
    );
    this.requestUpdate();
  }

  /** @override */
  render() {
    if (this.#editor) return this.#editor;
    const add = html`<button class="button primary" @click=${create}>${icon("plus")}New dashboard</button>`;
    return html`<header class="page-header">
        <h1 class="spacer">Dashboards</h1>
        ${add}
      </header>
      ${this.#body(add)}`;
  }

  /** @param {unknown} add */
  #body(add) {
    if (!this.#listing) return nothing;
    const { dashboards, problems } = this.#listing;
    if (!dashboards.length && !problems.length) {
      return emptyState({
        icon: "layout-dashboard",
        title: "No dashboards yet",
        text: "Put values, charts, tables and maps of your live layers on one page, and share it with a read-only link.",
        actions: add,
      });
    }
    return html`<div class="page-body stack">
      ${problems.map((problem) => notice("warn", problem))}
      <div class="shelf">
        ${dashboards.toSorted((a, b) => a.dashboard.name.localeCompare(b.dashboard.name)).map(card)}
      </div>
    </div>`;
  }
}

customElements.define("tl-dashboards-page", DashboardsPage);
