// The controls of lists, and of objects whose keys the user chooses.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { iconButton } from "../../graph/icon-button.js";
import { icon, toast } from "../../shell/parts.js";
import { append, remove, rename, set, swapWithNext } from "../text/json-edits.js";
import { itemsOf, textOf } from "../text/json-tree.js";
import { labelOf } from "../words.js";
import { area, json } from "./scalars.js";

/** @import { Type } from "../types.js" */
/** @import { Form, Slot } from "./form.js" */

/** The keys of a field's declaration that its row in the table shows. */
const COLUMNS = ["name", "source", "nType"];

/**
 * @param {Form} form
 * @param {Slot} slot
 */
export function collection(form, slot) {
  const type = /** @type {Type} */ (slot.type.items);
  if (slot.type.kind === "MAP") return pairs(form, slot, type);
  if (type.kind === "LIST" || type.kind === "NUMBER") return json(form, slot);
  const items = itemsOf(slot.value, slot.path).map((item, index) => ({
    ...slot,
    ...item,
    type,
    key: `${slot.key}.${index}`,
    label: `${slot.label} ${index + 1}`,
  }));
  if (slot.setting.name === "script") return lines(form, slot, items);
  if (type.kind === "CHOICE") return ticks(form, slot, type, items);
  if (type.kind !== "OBJECT") return rows(form, slot, items);
  const declaresFields = ["name", "nType"].every((name) => type.keys.some((key) => key.name === name));
  return declaresFields ? table(form, slot, type, items) : cards(form, slot, items);
}

/**
 * Takes the keyboard to what it adds.
 * @type {(form: Form, slot: Slot, words: string, change: (text: string) => string) => unknown}
 */
function addButton(form, slot, words, change) {
  /** @param {{currentTarget: HTMLElement}} event */
  const add = ({ currentTarget }) => {
    form.edit(change);
    requestAnimationFrame(() => currentTarget.previousElementSibling?.querySelector("input")?.focus());
  };
  return html`<button
    class="button small add"
    data-add=${slot.key}
    aria-label="${words} to ${slot.label}"
    @click=${add}
  >
    ${icon("plus")}${words}
  </button>`;
}

/** @type {(form: Form, item: Slot) => unknown} */
const removeButton = (form, item) =>
  iconButton("x", `Remove ${item.label}`, () => form.edit((text) => remove(text, item.path)));

/** @type {(form: Form, slot: Slot, items: Slot[]) => unknown} */
const rows = (form, slot, items) =>
  html`<div class="items">
    ${items.map(
      (item) =>
        html`<div>
          <div class="row">${form.control(item)}${removeButton(form, item)}</div>
          ${form.problems(item)}
        </div>`,
    )}
    ${addButton(form, slot, "Add", (text) => append(text, slot.path, ""))}
  </div>`;

/** @type {(form: Form, slot: Slot, items: Slot[]) => unknown} */
const cards = (form, slot, items) =>
  html`<div class="items">
    ${items.map(
      (item, index) =>
        html`<div class="item-card stack" role="group" aria-label=${item.label}>
          <div class="row"><span class="eyebrow spacer">${index + 1}</span>${removeButton(form, item)}</div>
          ${form.problems(item)}${form.settings(item.type.keys, item)}
        </div>`,
    )}
    ${addButton(form, slot, "Add", (text) => append(text, slot.path, {}))}
  </div>`;

/** @type {(form: Form, slot: Slot, items: Slot[]) => unknown} */
const lines = (form, slot, items) => [
  area(form, slot, "", items.map(({ value }) => textOf(value)).join("\n"), ({ target }) =>
    form.write(slot, target.value === "" ? undefined : target.value.split("\n")),
  ),
  items.map((item) => form.problems(item)),
];

/** @type {(form: Form, slot: Slot, type: Type, items: Slot[]) => unknown} */
const ticks = (form, slot, type, items) =>
  html`<div class="ticks" role="group" aria-label=${slot.label}>
      ${type.choices.map((choice) => {
        const item = items.find(({ value }) => textOf(value).trim().toLowerCase() === choice.toLowerCase());
        /** @param {string} text */
        const toggle = (text) =>
          item ? remove(text, items.length === 1 ? slot.path : item.path) : append(text, slot.path, choice);
        return html`<label>
          <input
            type="checkbox"
            data-key="${slot.key}.${choice}"
            .checked=${live(Boolean(item))}
            @change=${() => form.edit(toggle)}
          />${choice}
        </label>`;
      })}
    </div>
    ${items.map((item) => form.problems(item))}`;

/** @type {(form: Form, slot: Slot, type: Type, items: Slot[]) => unknown} */
function table(form, slot, type, items) {
  const columns = type.keys.filter(({ name }) => COLUMNS.includes(name));
  const others = type.keys.filter((key) => !columns.includes(key));

  /** @type {(item: Slot, index: number) => unknown} */
  function row(item, index) {
    const cells = columns.map((setting) => {
      const cell = form.slot(item, setting);
      return { ...cell, label: `${cell.label} of field ${index + 1}` };
    });
    const more = others.map((setting) => form.slot(item, setting));
    const open = form.memory.open.has(item.key);
    more.filter(({ value }) => textOf(value)).forEach(({ key }) => form.memory.shown.add(key));
    /** @param {number} first */
    const swap = (first) => {
      form.edit((text) => swapWithNext(text, slot.path, first));
      form.memory.toggle(item.key);
      form.memory.open.add(`${slot.key}.${first === index ? index + 1 : first}`);
    };
    return html`<div class="field-row">
      ${cells.map((cell) => form.control(cell))}
      ${iconButton(open ? "chevron-up" : "ellipsis", `More of field ${index + 1}`, () => form.memory.toggle(item.key))}
      ${removeButton(form, { ...item, label: `field ${index + 1}` })}
      <div class="field-row-more stack">
        ${[...cells, item].map((each) => form.problems(each))}
        ${more.map((each) => (open || form.memory.shown.has(each.key) ? form.field(each) : nothing))}
        ${
          open
            ? html`<div class="row">
                <button class="button small" ?disabled=${index === 0} @click=${() => swap(index - 1)}>
                  ${icon("arrow-up")}Move up
                </button>
                <button class="button small" ?disabled=${index === items.length - 1} @click=${() => swap(index)}>
                  ${icon("arrow-down")}Move down
                </button>
              </div>`
            : nothing
        }
      </div>
    </div>`;
  }

  return html`<div class="items field-table" style="--columns: ${columns.length}">
    <div class="field-row muted" aria-hidden="true" ?hidden=${items.length === 0}>
      ${columns.map(({ name, help }) => html`<small title=${help.replaceAll("`", "")}>${labelOf(name)}</small>`)}
    </div>
    ${items.map(row)}
    ${addButton(form, slot, "Add a field", (text) => append(text, slot.path, { name: "", nType: "TEXT" }))}
  </div>`;
}

/** @type {(form: Form, slot: Slot, type: Type) => unknown} */
function pairs(form, slot, type) {
  const entries = slot.value?.type === "object" ? slot.value.entries : [];
  /** @param {string} name */
  const isTaken = (name) => entries.some(({ key }) => key === name);
  let fresh = "name";
  for (let number = 2; isTaken(fresh); number++) fresh = `name${number}`;

  return html`<div class="items">
    ${entries.map(({ key, value }, index) => {
      const item = { ...slot, type, value, path: [...slot.path, key], key: `${slot.key}.${index}`, label: String(key) };
      /** @param {{target: HTMLInputElement}} event */
      const change = ({ target }) => {
        if (target.value !== key && isTaken(target.value)) {
          toast(`${target.value} is there already.`, "bad");
          target.value = String(key);
        }
        form.edit((text) => rename(text, item.path, target.value));
      };
      return html`<div>
        <div class="row pair">
          <input
            aria-label="Name ${index + 1} in ${slot.label}"
            data-key="${item.key}.name"
            data-own-undo
            data-on-leave
            .value=${key}
            @change=${change}
          />
          ${form.control(item)}${removeButton(form, item)}
        </div>
        ${form.problems(item)}
      </div>`;
    })}
    ${addButton(form, slot, "Add", (text) => set(text, [...slot.path, fresh], ""))}
  </div>`;
}
