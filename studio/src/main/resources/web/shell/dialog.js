import { html, nothing, render } from "lit";
import { messageOf } from "./api.js";
import { notice } from "./parts.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {unknown} body text, or a template with named fields
 * @property {string} [confirm] the main button; with none, the dialog only informs
 * @property {string[]} [others] further buttons, of which the one that was pressed is the answer's `choice`
 * @property {boolean} [danger]
 * @property {(answer: FormData) => unknown} [submit] if it throws, the dialog stays open and shows why
 */

/**
 * Shows a modal form.
 * @param {Question} question
 * @returns {Promise<FormData | null>} null if the user backs out
 */
export function ask({ title, body, confirm, others = [], danger, submit }) {
  const dialog = document.body.appendChild(Object.assign(document.createElement("dialog"), { ariaLabel: title }));
  /** @type {FormData | null} */
  let answer = null;

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function send(event) {
    event.preventDefault();
    const given = new FormData(event.target, event.submitter);
    show(true);
    try {
      await submit?.(given);
      answer = given;
      dialog.close();
    } catch (error) {
      show(false, messageOf(error));
    }
  }

  /**
   * @param {boolean} busy
   * @param {string} [failure]
   */
  function show(busy, failure) {
    /**
     * @param {string} label
     * @param {string} look
     */
    const button = (label, look) =>
      html`<button class="button ${look}" name="choice" value=${label} ?disabled=${busy}>${label}</button>`;
    const form = html`<form class="stack" @submit=${send}>
      <h2>${title}</h2>
      ${typeof body === "string" ? html`<p>${body}</p>` : body} ${failure ? notice("bad", failure) : nothing}
      <footer class="row">
        ${confirm ? button(confirm, danger ? "danger" : "primary") : nothing}
        ${others.map((label) => button(label, ""))}
        <button type="button" class="button" @click=${() => dialog.close()}>${confirm ? "Cancel" : "Close"}</button>
      </footer>
    </form>`;
    render(form, dialog);
  }

  show(false);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(answer);
    }),
  );
}
