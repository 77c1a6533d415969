import { html, nothing } from "lit";
import { iconButton } from "../graph/icon-button.js";
import "../graph/model-graph.js";
import { emptyState, notice } from "../shell/parts.js";
import { SessionView } from "./session.js";
import { member, textOf } from "./text/json-tree.js";
import { counted, explanation, TONES } from "./words.js";

/** @import { GraphNode, ModelGraph } from "../graph/model-graph.js" */
/** @import { ModelNode } from "./text/model.js" */

/** The graph of the draft, with its problems and sample counts on the cards. */
class Canvas extends SessionView {
  /** @override */
  updated() {
    this.session.graph = /** @type {ModelGraph} */ (this.querySelector("tl-model-graph"));
  }

  /**
   * @param {ModelNode} node
   * @returns {GraphNode}
   */
  #card(node) {
    const kind = this.session.kindOf(node);
    const problems = this.draft.problems.filter((problem) => problem.node === node.id);
    const worst = problems.filter(({ severity }) => severity === problems[0].severity);
    const passage = this.draft.passageOf(node.id);
    const expression = kind?.keys.find((key) => key.required && key.type.kind === "EXPRESSION");
    const card = {
      id: node.id,
      title: node.name,
      className: kind?.name ?? node.className,
      group: kind?.group,
      detail: expression && textOf(member(node.value, expression.name)?.value),
      tip: problems.map(({ message }) => message.replaceAll("`", "")).join("\n"),
    };
    if (passage?.rejectedCount && worst[0]?.severity !== "error") {
      return { ...card, tone: "warn", badge: `${counted(passage.count, "record")}, ${passage.rejectedCount} rejected` };
    }
    const badges = [worst[0] && counted(worst.length, worst[0].severity), passage && counted(passage.count, "record")];
    return { ...card, tone: worst[0] && TONES[worst[0].severity], badge: badges.filter(Boolean).join(" · ") };
  }

  /** @override */
  render() {
    const { session, draft } = this;
    /** @typedef {CustomEvent<{node: string, from: string, to: string, x: number, y: number}>} GraphEvent */
    /** @param {GraphEvent} event */
    const move = ({ detail: { node, x, y } }) => {
      draft.edit({ moved: [[node, { x, y }]], subject: `place of ${node}` });
      session.select({ node });
    };
    const open = () => /** @type {HTMLElement | null} */ (document.querySelector("tl-inspector input"))?.focus();
    return html`<tl-model-graph
        .nodes=${draft.model.nodes.map((node) => this.#card(node))}
        .edges=${draft.model.edges}
        .positions=${draft.positions}
        .direction=${"down"}
        .editable=${true}
        .selected=${session.node?.id}
        .selectedEdge=${session.edge}
        @pick=${(/** @type {GraphEvent} */ { detail }) => session.select(detail)}
        @link=${(/** @type {GraphEvent} */ { detail }) => session.link(detail)}
        @move=${move}
        @open=${open}
      ></tl-model-graph>
      ${draft.model.nodes.length === 0 ? this.#nothingYet() : nothing} ${this.#refusal()}`;
  }

  #nothingYet() {
    return this.draft.model.readable
      ? emptyState({
          icon: "mouse-pointer-click",
          title: "Start with a receiver",
          text: "Drag one here from the left. Then add filters, mappers and senders, and drag from the dot under a node to the node that it feeds.",
        })
      : emptyState({
          icon: "braces",
          tone: "bad",
          title: "The text is not a JSON object",
          text: "Mend it in the JSON view, or undo the last change.",
        });
  }

  #refusal() {
    const { refusal } = this.session;
    if (!refusal) return nothing;
    const anyway = html`<button class="button small" @click=${() => this.session.linkAnyway(refusal)}>
      Link anyway
    </button>`;
    const dismiss = () => this.session.show({ refusal: undefined });
    return html`<div class="refusal">
      ${notice(
        "bad",
        html`<h3>${this.draft.nameOf(refusal.from)} cannot feed ${this.draft.nameOf(refusal.to)}</h3>
          ${explanation({ message: refusal.reason, hint: refusal.hint })} ${refusal.mendable ? anyway : nothing}`,
      )}
      ${iconButton("x", "Dismiss", dismiss)}
    </div>`;
  }
}

customElements.define("tl-canvas", Canvas);
