import { html, render } from "lit";
import { api } from "../shell/api.js";
import { layerPath } from "./layers.js";

/**
 * A form's field named `object`, which offers the IDs in a layer's history as the user types.
 * @param {string} layer
 * @param {string} value
 * @param {string} empty what no ID means
 */
export function objectField(layer, value, empty) {
  /** @param {{target: HTMLInputElement}} event */
  async function offer({ target }) {
    const search = target.value;
    /** @type {string[]} */
    const ids = await api("GET", layerPath(layer, "/history/objects", { search, limit: 50 })).catch(() => []);
    if (target.list && target.value === search)
      render(
        ids.map((id) => html`<option value=${id}></option>`),
        target.list,
      );
  }
  return html`<input
      name="object"
      aria-label="Object"
      list="object-ids"
      autocomplete="off"
      placeholder=${empty}
      .value=${value}
      @focus=${offer}
      @input=${offer}
    />
    <datalist id="object-ids"></datalist>`;
}
