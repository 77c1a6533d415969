import { html, nothing } from "lit";
import { api, ApiError, messageOf, useToken } from "../shell/api.js";
import { emptyState, icon } from "../shell/parts.js";
import { switchTheme, theme } from "../shell/theme.js";
import { Page } from "../shell/view.js";
import "./grid.js";

/** The dashboard that `?token=` opens, with nothing to edit. It follows the owner's changes. */
class SharedPage extends Page {
  /** @type {import("./types.js").Dashboard | undefined} */
  #dashboard;
  #failure = "";

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.every(3000, () => this.#load());
    addEventListener("themechange", () => this.requestUpdate(), { signal: this.signal });
  }

  async #load() {
    // Another link, pasted into the same tab, changes only the query.
    useToken(this.query.get("token") ?? "");
    try {
      this.#dashboard = await api("GET", "/api/shared-dashboard");
      this.#failure = "";
      document.title = `${this.#dashboard?.name} · Tracklight`;
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) this.#dashboard = undefined;
      this.#failure = messageOf(error);
    }
    this.requestUpdate();
  }

  /** @override */
  render() {
    if (!this.#dashboard) {
      return this.#failure
        ? emptyState({ icon: "unlink", tone: "warn", title: "This link does not work", text: this.#failure })
        : nothing;
    }
    const { name, widgets } = this.#dashboard;
    const dark = theme() === "dark";
    return html`<header class="page-header">
        <img src="/ui/shell/logo.svg" width="24" height="24" alt="" />
        <h1 class="ellipsis spacer">${name}</h1>
        <span class="badge ${this.#failure ? "warn" : "good"}" role="status"
          ><span class="dot"></span>${this.#failure ? "Reconnecting" : "Connected"}</span
        >
        <button class="button quiet icon-only" aria-label="${dark ? "Light" : "Dark"} theme" @click=${switchTheme}>
          ${icon(dark ? "sun" : "moon")}
        </button>
      </header>
      ${
        widgets.length
          ? html`<div class="page-body"><tl-widget-grid .widgets=${widgets}></tl-widget-grid></div>`
          : emptyState({
              icon: "layout-dashboard",
              title: "This dashboard is empty",
              text: "Widgets show here as its owner adds them.",
            })
      }`;
  }
}

customElements.define("tl-shared-page", SharedPage);
