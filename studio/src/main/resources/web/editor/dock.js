import { html, nothing } from "lit";
import { iconButton } from "../graph/icon-button.js";
import { icon, notice, prose, tabs } from "../shell/parts.js";
import "./samples.js";
import { SessionView } from "./session.js";
import { explanation, sentence, TONES } from "./words.js";

/** @import { JsonView } from "./json-view.js" */
/** @import { Problem } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const LEVELS = { EXACT: "Exact", NO_INPUT_LOST: "No input lost", MAY_LOSE: "May lose", NO_STATE: "No state" };
const ICONS = { error: "circle-alert", warning: "triangle-alert", note: "info" };

/** The panel under the graph: sample records, problems and the delivery guarantee. */
class Dock extends SessionView {
  /** @override */
  render() {
    const { session, draft } = this;
    const { problems } = draft;
    const level = draft.check.answer?.delivery?.level;
    const count = html`<span class="badge ${problems[0] ? TONES[problems[0].severity] : "good"}"
      >${problems.length}</span
    >`;
    const promise = level && html`<span class="badge ${level === "EXACT" ? "good" : ""}">${LEVELS[level]}</span>`;
    const open = session.dock !== "closed";
    const panels = {
      samples: () => html`<tl-samples .session=${session}></tl-samples>`,
      problems: () => this.#problems(),
      delivery: () => this.#delivery(),
    };
    return html`<div class="dock-bar">
        ${tabs(
          [
            { id: "samples", label: "Sample records" },
            { id: "problems", label: "Problems", badge: count },
            { id: "delivery", label: "Delivery", badge: promise },
          ],
          session.dock,
          (dock) => session.show({ dock }),
        )}
        ${iconButton(open ? "chevron-down" : "chevron-up", open ? "Close the panel" : "Open the panel", () => session.show({ dock: open ? "closed" : "samples" }))}
      </div>
      ${draft.check.failure ? notice("bad", `The model was not checked. ${draft.check.failure}`) : nothing}
      ${session.dock === "closed" ? nothing : html`<div class="dock-panel" role="tabpanel">${panels[session.dock]()}</div>`}`;
  }

  /** @param {Problem} problem */
  #goTo({ node, from }) {
    /** @type {JsonView | null} */ (document.querySelector("tl-json-view"))?.goTo(from);
    this.session.select({ node: node ?? undefined });
    if (node !== null) this.session.graph?.reveal(node);
  }

  #problems() {
    const { problems } = this.draft;
    if (problems.length === 0) return html`<p class="dock-note">The compiler finds nothing wrong.</p>`;
    return html`<div class="problem-list">
      ${problems.map(
        (problem) =>
          html`<button class="list-item ${TONES[problem.severity]}" @click=${() => this.#goTo(problem)}>
            ${icon(ICONS[problem.severity])}<span class="visually-hidden">${problem.severity}</span>
            <span class="spacer">${explanation(problem)}</span>
            <span class="badge">${problem.node === null ? "model" : this.draft.nameOf(problem.node)}</span>
          </button>`,
      )}
    </div>`;
  }

  #delivery() {
    const delivery = this.draft.check.answer?.delivery;
    if (!delivery)
      return html`<p class="dock-note">What survives a fault shows here once all of the model checks out.</p>`;
    return html`<div class="delivery stack">
      <p>${sentence(delivery.words)}.</p>
      ${delivery.limits.map(({ node, words }) => html`<p class="muted"><b>${node}</b> ${prose(words)}.</p>`)}
    </div>`;
  }
}

customElements.define("tl-dock", Dock);
