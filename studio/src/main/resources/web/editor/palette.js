import { html, nothing } from "lit";
import { followDrag } from "../graph/drag.js";
import { nodeIcon } from "../graph/node-look.js";
import { icon } from "../shell/parts.js";
import { SessionView } from "./session.js";

/** @import { Kind } from "./types.js" */

const GROUPS = new Map(Object.entries({ receiver: "Receivers", filter: "Filters", map: "Mappers", sender: "Senders" }));

/** The classes of node, to search and to drag or click into the graph. */
class Palette extends SessionView {
  #search = "";
  /** @type {{kind: Kind, x: number, y: number} | undefined} */
  #carried;

  /** Names outrank summaries, and the help counts only where neither has the words. */
  #found() {
    const words = this.#search.toLowerCase().split(/\s+/);
    const nodes = this.draft.declarations.nodes.filter(({ offered }) => offered);
    /** @param {(kind: Kind) => string} text */
    const having = (text) => nodes.filter((kind) => words.every((word) => text(kind).toLowerCase().includes(word)));
    const found = new Set([...having(({ name }) => name), ...having(({ name, summary }) => `${name} ${summary}`)]);
    return found.size > 0 ? [...found] : having(({ help }) => help);
  }

  /** @param {string} search */
  #look(search) {
    this.#search = search;
    this.requestUpdate();
  }

  /** @type {(event: PointerEvent, kind: Kind) => void} */
  #carry(event, kind) {
    followDrag(event, {
      move: ({ clientX, clientY }) => {
        this.#carried = { kind, x: clientX, y: clientY };
        this.requestUpdate();
      },
      end: (dropped) => {
        this.#carried = undefined;
        this.requestUpdate();
        if (dropped && document.elementFromPoint(dropped.clientX, dropped.clientY)?.closest("tl-canvas")) {
          this.session.add(kind, this.session.graph?.pointAt(dropped));
        }
      },
    });
  }

  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  #press(event) {
    const stops = /** @type {HTMLElement[]} */ ([...this.querySelectorAll("input, [data-kind]")]);
    const at = stops.indexOf(event.target);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
      event.preventDefault();
    } else if (event.key === "Enter" && at === 0 && !event.ctrlKey && !event.metaKey) {
      stops[1]?.click();
      this.#look("");
    }
  }

  /** @override */
  render() {
    const found = this.#found();
    /** @type {[string, Kind[]][]} */
    const sections = this.#search.trim()
      ? [["Found", found]]
      : [...new Set([...GROUPS.keys(), ...found.map(({ group }) => group)])].map((name) => [
          GROUPS.get(name) ?? name,
          found.filter(({ group }) => group === name),
        ]);
    const carried = this.#carried;
    return html`<div class="editor-column" role="search" @keydown=${this.#press}>
        <label class="palette-search">
          ${icon("search")}
          <input
            type="search"
            aria-label="Search nodes"
            placeholder="Search nodes"
            title="Press / to search, the arrow keys to choose, and Enter to add"
            data-own-undo
            .value=${this.#search}
            @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => this.#look(target.value)}
          />
        </label>
        <div class="palette-groups" ?hidden=${this.#search.trim() !== ""}>
          ${[...GROUPS.values()].map((title) => html`<button tabindex="-1" @click=${() => this.querySelector(`[data-section="${title}"]`)?.scrollIntoView({ behavior: "smooth" })}>${title}</button>`)}
        </div>
        <div class="palette-list" tabindex="-1">
          ${found.length === 0 ? html`<p class="muted">No node has those words.</p>` : sections.map((each) => this.#section(...each))}
        </div>
      </div>
      ${
        carried
          ? html`<div class="node-card carried" style="left: ${carried.x}px; top: ${carried.y}px">
              <div class="node-face">${this.#label(carried.kind)}</div>
            </div>`
          : nothing
      }`;
  }

  /** @type {(title: string, kinds: Kind[]) => unknown} */
  #section(title, kinds) {
    return html`<h2 class="eyebrow" data-section=${title}>${title}</h2>
      ${kinds.map(
        (kind) =>
          html`<button
            class="palette-item"
            tabindex="-1"
            data-kind=${kind.name}
            title=${kind.summary.replaceAll("`", "")}
            @pointerdown=${(/** @type {PointerEvent} */ event) => this.#carry(event, kind)}
            @click=${() => this.session.add(kind)}
          >
            ${this.#label(kind)}
          </button>`,
      )}`;
  }

  /** @param {Kind} kind */
  #label(kind) {
    return html`${nodeIcon(kind.name, kind.group)}<b class="ellipsis">${kind.name}</b>
      <small class="ellipsis">${kind.summary.replaceAll("`", "")}</small>`;
  }
}

customElements.define("tl-palette", Palette);
