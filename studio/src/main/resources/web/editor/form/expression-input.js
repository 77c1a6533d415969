import { html } from "lit";
import { live } from "lit/directives/live.js";
import { View } from "../../shell/view.js";

const MOST_OFFERED = 40;

/** A text with `[field]` places. It offers the fields as chips, and narrows them after a `[` for the keyboard. */
class ExpressionInput extends View {
  /** @override */
  static properties = { field: {}, value: {}, names: {} };

  /** What stands between an open `[` and the caret. @type {string | undefined} */
  #begun;
  #active = 0;
  /** @type {(text: string) => void} */
  write = () => {};

  constructor() {
    super();
    this.field = { key: "", label: "", invalid: false, code: true };
    this.value = "";
    /** @type {string[]} */
    this.names = [];
  }

  get #area() {
    return /** @type {HTMLTextAreaElement} */ (this.querySelector("textarea"));
  }

  #matches() {
    const begun = this.#begun?.toLowerCase();
    if (begun === undefined) return [];
    /** @param {string} name */
    const at = (name) => name.toLowerCase().indexOf(begun);
    return this.names
      .filter((name) => at(name) >= 0)
      .sort((a, b) => at(a) - at(b))
      .slice(0, MOST_OFFERED);
  }

  /** @param {string | undefined} begun */
  #begin(begun) {
    this.#begun = begun;
    this.#active = 0;
    this.requestUpdate();
  }

  #typed() {
    const { value, selectionStart } = this.#area;
    this.value = value;
    this.write(value);
    this.#begin(/\[([^[\]]*)$/.exec(value.slice(0, selectionStart))?.[1]);
  }

  /** @param {string} name */
  #insert(name) {
    const area = this.#area;
    const { selectionStart, selectionEnd, value } = area;
    const open = this.#begun === undefined ? 0 : this.#begun.length + 1;
    const rest = open && (/^[^[\]\s]*\]/.exec(value.slice(selectionEnd))?.[0].length ?? 0);
    area.setRangeText(`[${name}]`, selectionStart - open, selectionEnd + rest, "end");
    area.focus();
    this.#typed();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const matches = this.#matches();
    if (matches.length === 0 || event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      this.#active = (this.#active + (event.key === "ArrowDown" ? 1 : matches.length - 1)) % matches.length;
      this.requestUpdate();
    } else if (event.key === "Enter" || event.key === "Tab") {
      this.#insert(matches[this.#active]);
    } else {
      if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) this.#begin(undefined);
      return;
    }
    event.preventDefault();
  }

  /** @override */
  render() {
    const { key, label, invalid, code } = this.field;
    const matches = this.#matches();
    const offered = matches.length > 0 ? matches : this.names.slice(0, MOST_OFFERED);
    return html`<textarea
        class=${code ? "mono" : ""}
        id="field-${key}"
        data-key=${key}
        rows="1"
        spellcheck="false"
        placeholder="Type [ for a field"
        aria-label=${label}
        aria-describedby="help-${key}"
        aria-invalid=${invalid}
        aria-autocomplete="list"
        aria-controls="offers-${key}"
        aria-activedescendant=${matches.length > 0 ? `offer-${key}-${this.#active}` : ""}
        .value=${live(this.value)}
        @input=${this.#typed}
        @keydown=${this.#press}
        @click=${() => this.#begin(undefined)}
        @blur=${() => this.#begin(undefined)}
      ></textarea>
      <div
        class="offers"
        id="offers-${key}"
        role="listbox"
        aria-label="Fields"
        @mousedown=${(/** @type {Event} */ event) => event.preventDefault()}
      >
        ${offered.map(
          (name, index) =>
            html`<code
              id="offer-${key}-${index}"
              role="option"
              aria-selected=${matches.length > 0 && index === this.#active}
              @click=${() => this.#insert(name)}
              >${name}</code
            >`,
        )}
      </div>`;
  }
}

customElements.define("tl-expression-input", ExpressionInput);
