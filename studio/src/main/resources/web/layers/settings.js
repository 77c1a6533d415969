import { html, nothing } from "lit";
import { api } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { count } from "../shell/format.js";
import { notice } from "../shell/parts.js";
import { layerPath } from "./layers.js";

const DELETE = "Delete layer…";

/**
 * Lets the user change a layer's settings, or delete it.
 * @param {import("./types.js").Layer} layer
 */
export async function editLayer(layer) {
  const answer = await ask({
    title: `Settings of ${layer.name}`,
    confirm: "Save",
    others: [DELETE],
    body: html`
      ${layer.needsCrs ? notice("warn", "This layer's numbers cannot be degrees. Give the EPSG code of its CRS.") : nothing}
      ${layer.problem ? notice("warn", `${count(layer.rejected)} messages could not be read. The last: ${layer.problem}`) : nothing}
      ${layer.evicted ? notice("warn", `${count(layer.evicted)} objects were dropped early, for want of memory.`) : nothing}
      <label class="field">
        <span>ID property</span>
        <input name="idProperty" list="layer-fields" required .value=${layer.idProperty} />
        <small>Features with the same value are one moving object.</small>
      </label>
      <datalist id="layer-fields">${layer.fields.map(({ name }) => html`<option value=${name}></option>`)}</datalist>
      <label class="field">
        <span>CRS, as an EPSG code</span>
        <input name="epsg" type="number" min="1" required ?autofocus=${layer.needsCrs} .value=${String(layer.epsg)} />
        <small>4326 is longitude and latitude, and 3857 is Web Mercator.</small>
      </label>
      <label class="field">
        <span>Time-out, in seconds</span>
        <input name="timeout" type="number" min="1" required .value=${String(layer.timeoutSeconds)} />
        <small>An object that is silent for this long leaves the map.</small>
      </label>
    `,
    submit: (given) =>
      given.get("choice") !== DELETE &&
      api("PUT", layerPath(layer.name, "/settings"), {
        idProperty: given.get("idProperty"),
        epsg: Number(given.get("epsg")),
        timeoutSeconds: Number(given.get("timeout")),
      }),
  });
  if (answer?.get("choice") !== DELETE) return;
  await ask({
    title: `Delete ${layer.name}?`,
    body: "Its objects, events, history and settings go for good. A run that still sends to it starts it anew.",
    confirm: "Delete",
    danger: true,
    submit: () => api("DELETE", layerPath(layer.name, "")),
  });
}
