// The navigation, and the page that the address names.
import { html, nothing } from "lit";
import { api, ApiError, messageOf, useToken } from "./api.js";
import { showConnections } from "./connect.js";
import { linkTo, pages, routeOf } from "./pages.js";
import { emptyState, icon, notice, toastError } from "./parts.js";
import { switchTheme, theme } from "./theme.js";
import { Page, View } from "./view.js";

class Frame extends View {
  #hash = location.hash;
  #route = routeOf(location.hash);
  /** @type {unknown} the page's element, or why there is none */
  #content = nothing;
  /** @type {"unknown" | "open" | "locked" | "away"} */
  #server = "unknown";
  /** @type {Map<string, number>} */
  #counts = new Map();

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    addEventListener("hashchange", () => this.#navigate());
    addEventListener("themechange", () => this.requestUpdate());
    this.#open();
    this.every(3000, () => this.#poll());
  }

  async #poll() {
    if (this.#route.entry?.bare) return;
    try {
      await api("GET", "/api/access");
      this.#server = "open";
      for (const page of pages) this.#counts.set(page.name, (await page.count?.()) ?? 0);
    } catch (error) {
      this.#server = error instanceof ApiError && [401, 403].includes(error.status) ? "locked" : "away";
    }
    this.requestUpdate();
  }

  async #navigate() {
    const route = routeOf(location.hash);
    const page = this.#content instanceof Page ? this.#content : null;
    const same = page && route.entry === this.#route.entry && route.argument === this.#route.argument;
    if (page && !same && !(await page.mayLeave())) {
      history.replaceState(null, "", this.#hash || "#/");
      return;
    }
    this.#hash = location.hash;
    this.#route = route;
    if (same) {
      page.query = route.query;
      page.requestUpdate();
    } else {
      await this.#open();
    }
  }

  async #open() {
    const route = this.#route;
    const content = await this.#make(route);
    if (route === this.#route) {
      useToken(route.entry?.bare ? (route.query.get("token") ?? "") : null);
      document.title = [route.argument, route.entry?.title, "Tracklight"].filter(Boolean).join(" · ");
      this.#content = content;
      this.requestUpdate();
    }
  }

  /** @param {ReturnType<typeof routeOf>} route */
  async #make({ entry, argument, query }) {
    if (!entry) {
      return emptyState({ icon: "compass", title: "There is no such page", text: "Choose one on the left." });
    }
    try {
      await entry.load();
      return Object.assign(document.createElement(`tl-${entry.name}-page`), { className: "page", argument, query });
    } catch (error) {
      return emptyState({ icon: "unplug", tone: "bad", title: "The page did not load", text: messageOf(error) });
    }
  }

  /** @override */
  render() {
    if (this.#route.entry?.bare) return html`<main>${this.#content}</main>`;
    if (this.#server === "unknown") return nothing;
    if (this.#server === "locked") {
      return emptyState({
        icon: "key-round",
        title: "Open the studio with its link",
        text: html`The studio reads files and starts runs, so it needs the token in the link that
          <code>tracklight studio</code> printed in its terminal.`,
      });
    }
    return html`${this.#rail()}
      <main>
        ${this.#server === "away" ? notice("warn", "The studio does not answer. This page goes on when it is back.") : nothing}
        ${this.#content}
      </main>`;
  }

  #rail() {
    const dark = theme() === "dark";
    return html`<nav class="rail" aria-label="Pages">
      <img src="/ui/shell/logo.svg" width="32" height="32" alt="Tracklight" />
      ${pages.map((page) => {
        const count = this.#counts.get(page.name);
        return (
          page.icon &&
          html`<a href=${linkTo(page.name)} aria-current=${page === this.#route.entry ? "page" : nothing}>
            ${icon(page.icon)}${page.title}
            ${count ? html`<span class="count">${count > 99 ? "99+" : count}</span>` : nothing}
          </a>`
        );
      })}
      <span class="spacer"></span>
      <button @click=${() => showConnections().catch(toastError)}>${icon("plug")}Connect</button>
      <button aria-label="${dark ? "Light" : "Dark"} theme" @click=${switchTheme}>
        ${icon(dark ? "sun" : "moon")}${dark ? "Light" : "Dark"}
      </button>
    </nav>`;
  }
}

customElements.define("tl-frame", Frame);
