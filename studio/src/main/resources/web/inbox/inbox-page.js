import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { placeText, propertyList } from "../layers/values.js";
import { ObjectMap } from "../map/object-map.js";
import { api } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { ago, count, time } from "../shell/format.js";
import { parseExactly } from "../shell/json.js";
import { loadStyle } from "../shell/load.js";
import { linkTo } from "../shell/pages.js";
import { emptyState, icon, tabs, toastError } from "../shell/parts.js";
import { Page, View } from "../shell/view.js";

await loadStyle("/ui/inbox/inbox.css");

/** @typedef {{title: string, text: string, node: string, place: [number, number] | null, record: string | null}} Notification */
/** @typedef {{number: number, received: number, read: boolean, notification: Notification}} Entry */

const PAGE = 100;

/** A small map with one place marked. */
class PlaceMap extends View {
  /** @type {[number, number]} */
  place = [0, 0];

  /** @override */
  firstUpdated() {
    const element = /** @type {HTMLElement} */ (this.firstElementChild);
    if (this.isConnected)
      new ObjectMap(element, this.signal, () => {}, { scrollWheelZoom: false }).pin(...this.place, "", 7);
  }

  /** @override */
  render() {
    return html`<div role="application" aria-label="Map"></div>`;
  }
}

class InboxPage extends Page {
  /** @type {{entries: Entry[], unread: number} | undefined} */
  #inbox;
  /** @type {"all" | "unread"} */
  #filter = "all";
  #limit = PAGE;
  /** @type {Entry | undefined} */
  #open;
  #loads = 0;

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.every(2000, () => this.#load());
  }

  async #load() {
    const load = ++this.#loads;
    const path = `/api/inbox?limit=${this.#limit}&unread=${this.#filter === "unread"}`;
    // The frame tells of a studio that is away.
    const inbox = await api("GET", path).catch(() => this.#inbox);
    if (load !== this.#loads) return;
    this.#inbox = inbox;
    this.requestUpdate();
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {boolean} read
   */
  async #mark(from, to, read) {
    await api("POST", "/api/inbox/marks", { from, to, read }).catch(toastError);
    await this.#load();
  }

  /** @param {Entry | undefined} entry */
  #show(entry) {
    this.#open = entry;
    this.requestUpdate();
    if (entry && !entry.read) this.#mark(entry.number, entry.number, true);
  }

  async #deleteRead() {
    const deleted = await ask({
      title: "Delete the read notifications?",
      body: "The unread ones stay.",
      confirm: "Delete",
      danger: true,
      submit: () => api("DELETE", "/api/inbox/read"),
    });
    if (deleted) this.#open = undefined;
    await this.#load();
  }

  /** @override */
  render() {
    const { entries = [], unread = 0 } = this.#inbox ?? {};
    return html`<header class="page-header">
        <h1 class="spacer">Inbox</h1>
        <button class="button quiet" ?disabled=${!entries.some(({ read }) => read)} @click=${() => this.#deleteRead()}>
          Delete read
        </button>
        <button class="button" ?disabled=${!unread} @click=${() => this.#mark(0, entries[0].number, true)}>
          ${icon("check-check")}Mark all read
        </button>
      </header>
      ${this.#inbox ? this.#body(entries, unread) : nothing}`;
  }

  /**
   * @param {Entry[]} entries
   * @param {number} unread
   */
  #body(entries, unread) {
    if (!entries.length && this.#filter === "all") {
      return emptyState({
        icon: "inbox",
        title: "No notifications",
        text: html`A <code>NotificationSender</code> with no <code>url</code> posts here when its model runs from the
          studio. From a cluster, set its <code>url</code> to <code>${location.origin}/api/inbox</code>.`,
      });
    }
    const filter = (/** @type {"all" | "unread"} */ id) => {
      this.#filter = id;
      this.#load();
    };
    const more = () => {
      this.#limit += 5 * PAGE;
      this.#load();
    };
    const badge = unread ? html`<span class="badge accent">${count(unread)}</span>` : nothing;
    return html`<div class="split">
      <div class="sidebar">
        ${tabs(
          [
            { id: "all", label: "All" },
            { id: "unread", label: "Unread", badge },
          ],
          this.#filter,
          filter,
        )}
        <ul aria-label="Notifications">
          ${repeat(
            entries,
            ({ number }) => number,
            (entry) => this.#row(entry),
          )}
          ${entries.length >= this.#limit ? html`<li><button class="button quiet" @click=${more}>Show older</button></li>` : nothing}
        </ul>
      </div>
      ${
        this.#open
          ? this.#detail(this.#open)
          : emptyState({
              icon: "mail-open",
              title: unread ? `${count(unread)} unread` : "All read",
              text: "Choose a notification to see its record and its place.",
            })
      }
    </div>`;
  }

  /** @param {Entry} entry */
  #row(entry) {
    const { title, text } = entry.notification;
    return html`<li class=${entry.read ? "" : "unread"}>
      <button class="list-item" aria-current=${entry.number === this.#open?.number} @click=${() => this.#show(entry)}>
        <span class="dot accent"><span class="visually-hidden">${entry.read ? "" : "Unread:"}</span></span>
        <span class="title ellipsis">${title}</span>
        <span class="muted age">${ago(entry.received)}</span>
        <span class="muted ellipsis text">${text}</span>
      </button>
    </li>`;
  }

  /** @param {Entry} entry */
  #detail({ number, received, notification: { title, text, node, place, record } }) {
    const keepUnread = () => {
      this.#show(undefined);
      this.#mark(number, number, false);
    };
    return html`<div class="page-body">
      <article class="stack">
        <header>
          <h2>${title}</h2>
          <p class="muted">
            ${[time(received), node && `from ${node}`, place && placeText(...place)].filter(Boolean).join(" · ")}
          </p>
        </header>
        <p class="text">${text}</p>
        <div class="row">
          ${place ? html`<a class="button primary" href=${linkTo("map", "", { at: place.join(), label: title })}>${icon("map-pin")}Show on the map</a>` : nothing}
          <button class="button" @click=${keepUnread}>${icon("mail")}Mark unread</button>
        </div>
        ${place ? keyed(number, html`<tl-place-map class="card map-area" .place=${place}></tl-place-map>`) : nothing}
        ${record ? html`<div class="card record">${propertyList(parseExactly(record))}</div>` : nothing}
      </article>
    </div>`;
  }
}

customElements.define("tl-place-map", PlaceMap);
customElements.define("tl-inbox-page", InboxPage);
