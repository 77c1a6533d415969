import { html, nothing } from "lit";
import { iconButton } from "../graph/icon-button.js";
import { messageOf } from "../shell/api.js";
import { loadStyle } from "../shell/load.js";
import { linkTo } from "../shell/pages.js";
import { emptyState, icon, toast, toastError } from "../shell/parts.js";
import { Page } from "../shell/view.js";
import "./canvas.js";
import "./dock.js";
import { Draft } from "./draft.js";
import "./inspector.js";
import "./model-list.js";
import "./palette.js";
import { mayLeave, run, save } from "./saving.js";
import { Session } from "./session.js";

await Promise.all(["editor", "dock", "form/form"].map((sheet) => loadStyle(`/ui/editor/${sheet}.css`)));

/** `#/editor` lists the models, and `#/editor/PATH` edits one. */
class EditorPage extends Page {
  /** @type {Session | undefined} */
  #session;
  #failure = "";
  #saving = false;

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    if (this.argument) this.#open();
  }

  async #open() {
    const { signal } = this;
    try {
      const session = (this.#session = new Session(await Draft.open(this.argument)));
      session.addEventListener("change", () => this.requestUpdate(), { signal });
      addEventListener("keydown", (event) => this.#press(event, session), { signal });
      addEventListener("beforeunload", (event) => session.draft.unsaved && event.preventDefault(), { signal });
      addEventListener("focus", () => this.#refresh(session.draft), { signal });
      if (!session.draft.model.readable) await this.#showJson(session);
    } catch (error) {
      this.#failure = messageOf(error);
    }
    this.requestUpdate();
  }

  /**
   * Follows what another program has saved meanwhile. If that fails, saving still finds the conflict.
   * @param {Draft} draft
   */
  async #refresh(draft) {
    const { text } = draft;
    const file = draft.unsaved ? null : await draft.readFile().catch(() => null);
    if (file && !draft.unsaved && draft.text === text) draft.adopt(file);
    draft.analyse();
  }

  /** @override */
  async mayLeave() {
    return !this.#session || ((await mayLeave(this.#session.draft).catch(toastError)) ?? false);
  }

  /** @type {(event: KeyboardEvent, session: Session) => void} */
  #press(event, session) {
    if (document.querySelector("dialog[open]")) return;
    const target = /** @type {Element} */ (event.target);
    const key = event.key?.toLowerCase();
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    const card = target.closest("[data-node]")?.getAttribute("data-node") ?? undefined;
    const typing = target.matches("input, textarea, select, [contenteditable]");
    if (command && key === "s") {
      this.#save(session, false);
    } else if (command && key === "enter") {
      this.#save(session, true);
    } else if (command && (key === "z" || key === "y") && !target.closest("[data-own-undo]")) {
      session.draft[key === "y" || event.shiftKey ? "redo" : "undo"]();
    } else if (key === "/" && !typing && !command) {
      /** @type {HTMLElement | null} */ (this.querySelector("tl-palette input"))?.focus();
    } else if (key === "escape" && session.refusal) {
      session.show({ refusal: undefined });
    } else if ((key === "delete" || key === "backspace") && card !== undefined) {
      session.select({ node: card });
      session.removeSelected();
    } else if ((key === "delete" || key === "backspace") && session.edge && !typing) {
      session.removeSelected();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @type {(session: Session, thenRun: boolean) => Promise<void>} */
  async #save(session, thenRun) {
    if (this.#saving) return;
    const { draft } = session;
    // A name is taken only when its field is left.
    document.activeElement?.closest("input[data-on-leave]")?.dispatchEvent(new Event("change"));
    this.#saving = true;
    this.requestUpdate();
    try {
      if (!(await save(draft)) || !thenRun) return;
      await draft.check.settled();
      if (draft.problems.some(({ severity }) => severity === "error")) {
        session.show({ dock: "problems" });
        toast("The model is saved, but it cannot run until its errors are mended.", "bad");
      } else {
        await run(draft);
      }
    } catch (error) {
      toastError(error);
    } finally {
      this.#saving = false;
      this.requestUpdate();
    }
  }

  /** @param {Session} session */
  async #showJson(session) {
    await import("./json-view.js");
    session.show({ view: "json", dock: session.dock === "closed" ? "closed" : "problems" });
  }

  /** @override */
  render() {
    if (!this.argument) return html`<tl-model-list class="editor-column"></tl-model-list>`;
    if (this.#failure) {
      const actions = html`<a class="button" href=${linkTo("editor")}>All models</a>`;
      return emptyState({ icon: "file-x", tone: "bad", title: "The model did not open", text: this.#failure, actions });
    }
    const session = this.#session;
    if (!session) return html`<header class="page-header" aria-busy="true"><h1>${this.argument}</h1></header>`;
    const json = session.view === "json";
    return html`${this.#header(session)}
      <div class="split editor" aria-busy=${session.busy}>
        <tl-palette class="sidebar" .session=${session} ?hidden=${json}></tl-palette>
        <div class="editor-column">
          <tl-canvas .session=${session} ?hidden=${json}></tl-canvas>
          ${json ? html`<tl-json-view .session=${session}></tl-json-view>` : nothing}
          <tl-dock .session=${session}></tl-dock>
        </div>
        <tl-inspector class="sidebar" .session=${session} ?hidden=${json}></tl-inspector>
      </div>`;
  }

  /** @param {Session} session */
  #header(session) {
    const { draft, view } = session;
    return html`<header class="page-header">
      <a class="muted" href=${linkTo("editor")}>Models</a><span class="muted">/</span>
      <h1 class="ellipsis">${draft.path}</h1>
      <span class="badge ${draft.unsaved ? "warn" : ""}" role="status">${draft.unsaved ? "Unsaved" : "Saved"}</span>
      <span class="spacer"></span>
      ${iconButton("undo-2", "Undo (Ctrl+Z)", () => draft.undo(), draft.canUndo)}
      ${iconButton("redo-2", "Redo (Ctrl+Shift+Z)", () => draft.redo(), draft.canRedo)}
      ${iconButton("network", "Arrange the nodes", () => session.arrange(), view === "graph")}
      ${iconButton("settings-2", "Model settings", () => session.select({}), view === "graph")}
      <div class="view-switch" role="group" aria-label="View">
        <button
          class="button quiet small"
          aria-pressed=${view === "graph"}
          @click=${() => session.show({ view: "graph" })}
        >
          Graph
        </button>
        <button
          class="button quiet small"
          aria-pressed=${view === "json"}
          @click=${() => this.#showJson(session).catch(toastError)}
        >
          JSON
        </button>
      </div>
      <button class="button" title="Ctrl+S" @click=${() => this.#save(session, false)}>Save</button>
      <button class="button primary" title="Save and run (Ctrl+Enter)" @click=${() => this.#save(session, true)}>
        ${icon("play")}Run
      </button>
    </header>`;
  }
}

customElements.define("tl-editor-page", EditorPage);
