import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { listLayers, numberFields } from "../layers/layers.js";
import { objectField } from "../layers/object-field.js";
import { ask } from "../shell/dialog.js";
import { icon } from "../shell/parts.js";
import { View } from "../shell/view.js";
import { FIGURES, KINDS } from "./types.js";

/** @typedef {import("./types.js").Widget} Widget */
/** @typedef {import("../layers/types.js").Layer} Layer */

const SPANS = {
  1: "1 minute",
  5: "5 minutes",
  15: "15 minutes",
  60: "1 hour",
  360: "6 hours",
  1440: "1 day",
  10080: "7 days",
};

/**
 * @param {string} label
 * @param {unknown} control
 */
const field = (label, control) => html`<label class="field"><span>${label}</span>${control}</label>`;

/**
 * @param {string} name
 * @param {Record<string, string>} choices
 * @param {string} chosen
 */
const select = (name, choices, chosen) =>
  html`<select name=${name}>
    ${Object.entries(choices).map(([value, label]) => html`<option value=${value} ?selected=${value === chosen}>${label}</option>`)}
  </select>`;

/**
 * @param {string} legend
 * @param {string} name
 * @param {string[]} choices
 * @param {string[]} chosen
 */
const checkboxes = (legend, name, choices, chosen) =>
  html`<fieldset class="choices">
    <legend>${legend}</legend>
    ${[...new Set([...choices, ...chosen])].map(
      (value) =>
        html`<label class="row"
          ><input type="checkbox" name=${name} value=${value} ?checked=${chosen.includes(value)} /><span
            class="ellipsis"
            >${value}</span
          ></label
        >`,
    )}
  </fieldset>`;

/**
 * The names, and the one that a widget has even if it is gone for now.
 * @param {string[]} names
 * @param {string | undefined} kept
 */
const including = (names, kept) => (kept === undefined || names.includes(kept) ? names : [...names, kept]);

/**
 * @param {string} name
 * @param {string[]} names
 * @param {string | undefined} chosen
 */
const selectName = (name, names, chosen) =>
  html`<select name=${name} required>
    ${names.map((each) => html`<option value=${each} ?selected=${each === chosen}>${each}</option>`)}
  </select>`;

/** The fields of a widget's settings. Which ones show depends on the kind, the layer and the figure. */
class WidgetForm extends View {
  /**
   * @param {Layer[]} layers
   * @param {Partial<Widget>} widget
   */
  constructor(layers, widget) {
    super();
    this.className = "stack";
    this.layers = layers;
    this.widget = widget;
    this.type = widget.type ?? "value";
    this.layer = widget.layers?.[0] ?? layers[0].name;
    this.figure = widget.figure ?? "latest";
    this.addEventListener("change", ({ target }) => {
      const { name, value, type } = /** @type {HTMLInputElement} */ (target);
      if (["type", "layer", "figure"].includes(name) && type !== "checkbox") Object.assign(this, { [name]: value });
      this.requestUpdate();
    });
  }

  /** @override */
  render() {
    const names = this.layers.map(({ name }) => name);
    const kind = (/** @type {[string, {label: string, icon: string}]} */ [type, { label, icon: name }]) =>
      html`<label
        ><input type="radio" name="type" value=${type} ?checked=${type === this.type} />${icon(name)}${label}</label
      >`;
    return html`<div class="kinds" role="radiogroup" aria-label="Kind">${Object.entries(KINDS).map(kind)}</div>
      ${
        this.type === "map"
          ? checkboxes("Layers", "layer", names, this.widget.layers ?? [this.layer])
          : field("Layer", selectName("layer", including(names, this.widget.layers?.[0]), this.layer))
      }
      ${keyed(`${this.type} ${this.layer}`, this.#details())}
      ${field("Title", html`<input name="title" placeholder="Named after what it shows" .value=${this.widget.title ?? ""} />`)}`;
  }

  #details() {
    const layer = this.layers.find(({ name }) => name === this.layer);
    const kept = this.layer === this.widget.layers?.[0] ? this.widget : {};
    const all = layer?.fields.map(({ name }) => name) ?? [];
    const numbers = numberFields(layer);
    const fieldOf = (/** @type {string[]} */ names) =>
      keyed(names.join(), field("Field", selectName("field", including(names, kept.field), kept.field)));
    const object = (/** @type {string} */ empty) => field("Object", objectField(this.layer, kept.object ?? "", empty));
    if (this.type === "table") return checkboxes("Columns", "column", all, kept.columns ?? all.slice(0, 6));
    if (this.type === "chart") {
      return html`<div class="pair">${fieldOf(numbers)} ${object("All")}</div>
        ${field("Time span", select("minutes", SPANS, String(kept.minutes ?? 15)))}`;
    }
    if (this.type === "map") return nothing;
    const latest = this.figure === "latest";
    return html`<div class="pair">
        ${field("Show", select("figure", FIGURES, this.figure))}
        ${this.figure === "count" ? nothing : fieldOf(latest ? [...new Set([...numbers, ...all])] : numbers)}
      </div>
      ${latest ? object("Whichever has reported last") : nothing}
      <div class="pair">
        ${field("Unit", html`<input name="unit" .value=${kept.unit ?? ""} />`)}
        ${field("Decimals", html`<input name="decimals" type="number" min="0" max="10" placeholder="Automatic" .value=${String(kept.decimals ?? "")} />`)}
      </div>`;
  }
}

customElements.define("tl-widget-form", WidgetForm);

/** @param {Omit<Widget, "title">} widget */
function titleOf({ field, figure = "latest", object, layers }) {
  if (!field) return layers.join(", ");
  return figure === "latest" ? `${field}${object ? ` of ${object}` : ""}` : `${FIGURES[figure]} ${field}`;
}

/**
 * @param {FormData} answer
 * @param {Widget | undefined} before
 * @param {string} id
 * @returns {Widget}
 */
function widgetOf(answer, before, id) {
  const text = (/** @type {string} */ name) => String(answer.get(name) ?? "") || undefined;
  const number = (/** @type {string} */ name) => (text(name) ? Number(text(name)) : undefined);
  const type = /** @type {Widget["type"]} */ (text("type"));
  const { width, height } = before?.type === type ? before : KINDS[type];
  const widget = {
    id,
    type,
    width,
    height,
    layers: answer.getAll("layer").map(String),
    field: text("field"),
    object: text("object"),
    figure: text("figure"),
    unit: text("unit"),
    decimals: number("decimals"),
    minutes: number("minutes"),
    columns: type === "table" ? answer.getAll("column").map(String) : undefined,
  };
  if (!widget.layers.length) throw new Error("Choose at least one layer.");
  return { ...widget, title: text("title")?.trim() || titleOf(widget) };
}

/**
 * Asks for a new widget, or for changes to one.
 * @param {Widget | undefined} before
 * @param {(widget: Widget) => Promise<void>} save if it fails, the form stays
 */
export async function askForWidget(before, save) {
  const layers = await listLayers();
  if (!layers.length && !before) {
    await ask({
      title: "No live layers yet",
      body: html`<p>
        A widget shows a live layer. Run a model that ends with a <code>DashboardSender</code>, and come back.
      </p>`,
    });
    return;
  }
  const id = before?.id ?? Math.random().toString(36).slice(2, 12);
  // A title that the user did not write follows the settings.
  const shown = before && before.title === titleOf(before) ? { ...before, title: "" } : before;
  await ask({
    title: before ? "Configure the widget" : "Add a widget",
    confirm: before ? "Save" : "Add",
    body: new WidgetForm(layers, shown ?? {}),
    submit: (answer) => save(widgetOf(answer, before, id)),
  });
}
