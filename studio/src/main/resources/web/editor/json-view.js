import { loadScript, loadStyle } from "../shell/load.js";
import { SessionView } from "./session.js";

await Promise.all([
  loadStyle("/ui/editor/json-view.css"),
  loadScript("/lib/codemirror/lib/codemirror.js"),
  loadStyle("/lib/codemirror/lib/codemirror.css"),
]);
await Promise.all(
  ["mode/javascript/javascript", "addon/edit/matchbrackets"].map((part) => loadScript(`/lib/codemirror/${part}.js`)),
);
const { CodeMirror } = /** @type {{CodeMirror: typeof import("codemirror")}} */ (/** @type {unknown} */ (globalThis));

/** @import { Editor, TextMarker } from "codemirror" */
/** @import { Check } from "./types.js" */

const MARK = "\uFEFF";

/** The model's text, to edit, with its problems underlined. It shares the page's undo. */
export class JsonView extends SessionView {
  /** @type {Editor | undefined} */
  #editor;
  /** The draft's text that the editor shows. */
  #shown = "";
  /** @type {Check | undefined} */
  #marked;
  /** @type {TextMarker[]} */
  #marks = [];

  /** @override */
  updated() {
    const first = !this.#editor;
    const editor = (this.#editor ??= this.#create());
    const { text, check } = this.draft;
    if (text !== this.#shown) {
      const [cursor, scroll] = [editor.getCursor(), editor.getScrollInfo()];
      editor.setValue(text.startsWith(MARK) ? text.slice(1) : text);
      editor.setCursor(cursor);
      editor.scrollTo(scroll.left, scroll.top);
      this.#shown = text;
    }
    if (!check.busy && check.answer !== this.#marked) this.#mark(editor);
    const selected = this.session.node?.value.from;
    if (first && selected) this.goTo(selected);
  }

  #create() {
    const options = { lineNumbers: true, matchBrackets: true, undoDepth: 0, screenReaderLabel: "The model as JSON" };
    const editor = CodeMirror(this, {
      ...options,
      mode: { name: "javascript", json: true },
      theme: "studio",
      // Tab leaves the editor, so that the keyboard is never caught in it.
      extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Z": false, "Cmd-Z": false },
    });
    editor.on("change", (_, { origin }) => {
      if (origin === "setValue") return;
      const { text } = this.draft;
      this.#shown = (text.startsWith(MARK) ? MARK : "") + editor.getValue(text.includes("\r\n") ? "\r\n" : "\n");
      this.draft.edit({ text: this.#shown, subject: "JSON" });
    });
    return editor;
  }

  /** @param {number} offset in the text after its byte-order mark, where a line end may be two characters */
  #position(offset) {
    const start = this.#shown.startsWith(MARK) ? 1 : 0;
    const lines = this.#shown.slice(start, start + offset).split("\n");
    return { line: lines.length - 1, ch: lines[lines.length - 1].length };
  }

  /** @param {Editor} editor */
  #mark(editor) {
    this.#marked = this.draft.check.answer;
    editor.operation(() => {
      this.#marks.forEach((mark) => mark.clear());
      this.#marks = this.draft.problems.map(({ from, to, severity, message }) =>
        editor.markText(this.#position(from), this.#position(to), {
          className: `marked-${severity}`,
          attributes: { title: message },
        }),
      );
    });
  }

  /** @param {number} offset */
  goTo(offset) {
    this.#editor?.focus();
    this.#editor?.setCursor(this.#position(offset));
    this.#editor?.scrollIntoView(null, 120);
  }
}

customElements.define("tl-json-view", JsonView);
