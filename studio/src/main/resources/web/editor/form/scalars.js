// The controls of single values. Each writes what is typed as it is typed, and leaves the judging to the compiler.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { iconButton } from "../../graph/icon-button.js";
import { shortName } from "../../graph/node-look.js";
import { Verbatim } from "../text/json-edits.js";
import { isNumber, parse, textOf } from "../text/json-tree.js";
import "./expression-input.js";

/** @import { Form, Slot } from "./form.js" */
/** @typedef {{target: HTMLInputElement}} Typed */

const NUMERIC = new Set(["WHOLE", "NUMBER", "DURATION", "SIZE"]);
/** @type {Record<string, string | undefined>} */
const EXAMPLES = { DURATION: "such as 30s", SIZE: "such as 64MB" };

/** @param {Slot} slot */
const isItem = ({ type, setting }) => type !== setting.type;

/** @param {Slot} slot */
function defaultOf(slot) {
  const fallback = isItem(slot) ? undefined : parse(slot.setting.fallback ?? "");
  return fallback?.type === "object" ? shortName(textOf(fallback.entries[0]?.value)) : textOf(fallback);
}

/**
 * @param {Form} form
 * @param {Slot} slot
 */
export function scalar(form, slot) {
  const { type, setting, value } = slot;
  const text = textOf(value);
  /** @param {string} typed */
  const write = (typed) => {
    // iServer wants some numbers in quotes, so those that had them keep them.
    const quoted = value?.type === "string" && isNumber(value.text);
    const bare =
      type.kind === "BOOLEAN" ? /^(true|false)$/.test(typed) : NUMERIC.has(type.kind) && isNumber(typed) && !quoted;
    form.write(slot, bare ? new Verbatim(typed) : typed === "" && !isItem(slot) ? undefined : typed);
  };
  if (type.kind === "JSON" || value?.type === "object" || value?.type === "list") return json(form, slot);
  if (type.kind === "BOOLEAN") return select(form, slot, ["true", "false"], text, write);
  if (type.kind === "CHOICE") return select(form, slot, type.choices, text, write);
  if (type.kind === "EXPRESSION" || setting.help.includes("`[field]`")) {
    return html`<tl-expression-input
      .field=${{ key: slot.key, label: slot.label, invalid: form.hasError(slot), code: type.kind === "EXPRESSION" }}
      .value=${text}
      .names=${form.fieldNames}
      .write=${write}
    ></tl-expression-input>`;
  }
  return line(form, slot, write);
}

/** @type {(form: Form, slot: Slot, write: (typed: string) => void) => unknown} */
function line(form, slot, write) {
  const { key, type, setting, value, label } = slot;
  const secret = setting.secret && type.kind !== "NAME";
  const revealed = form.memory.open.has(`reveal ${key}`);
  const fallback = defaultOf(slot);
  const emptied = value?.type === "string" && value.text === "";
  const offersFields = type.kind === "NAME" && /field/i.test(setting.name) && !fallback;
  const mayBeLeftOut = fallback && /empty name/.test(setting.help);
  return html`<div class="row control">
    <input
      class="spacer ${!secret && form.holdsSecret(slot) ? "masked" : ""}"
      id="field-${key}"
      data-key=${key}
      type=${secret && !revealed ? "password" : "text"}
      aria-label=${label}
      aria-describedby="help-${key}"
      aria-invalid=${form.hasError(slot)}
      aria-required=${setting.required}
      autocomplete=${secret ? "new-password" : "off"}
      spellcheck="false"
      list=${offersFields ? `names-${key}` : nothing}
      placeholder=${emptied ? (mayBeLeftOut ? "left out" : "") : fallback || (EXAMPLES[type.kind] ?? "")}
      .value=${live(textOf(value))}
      @input=${(/** @type {Typed} */ { target }) => write(target.value)}
    />
    ${offersFields ? html`<datalist id="names-${key}">${form.fieldNames.map((name) => html`<option value=${name}></option>`)}</datalist>` : nothing}
    ${secret ? iconButton(revealed ? "eye-off" : "eye", `${revealed ? "Hide" : "Show"} ${label}`, () => form.memory.toggle(`reveal ${key}`)) : nothing}
    ${mayBeLeftOut ? iconButton(emptied ? "undo-2" : "ban", emptied ? "Bring this field back" : "Leave this field out", () => form.write(slot, emptied ? undefined : "")) : nothing}
  </div>`;
}

/**
 * A value that is none of the choices, such as an alias or a variable, is shown as it is written.
 * @type {(form: Form, slot: Slot, choices: string[], text: string, write: (chosen: string) => void) => unknown}
 */
export function select(form, slot, choices, text, write) {
  const chosen = choices.find((choice) => choice.toLowerCase() === text.trim().toLowerCase()) ?? text;
  const fallback = defaultOf(slot);
  const none = slot.setting.required ? "Choose…" : fallback ? `Default (${fallback})` : "Default";
  return html`<select
    id="field-${slot.key}"
    data-key=${slot.key}
    aria-label=${slot.label}
    aria-describedby="help-${slot.key}"
    aria-invalid=${form.hasError(slot)}
    @change=${(/** @type {Typed} */ { target }) => write(target.value)}
  >
    ${[...new Set(["", ...choices, chosen])].map(
      (choice) => html`<option .value=${choice} .selected=${live(choice === chosen)}>${choice || none}</option>`,
    )}
  </select>`;
}

/**
 * Any JSON, which is taken whenever it is whole.
 * @type {(form: Form, slot: Slot) => unknown}
 */
export function json(form, slot) {
  /** @param {Typed} event */
  const take = ({ target }) => {
    const value = parse(target.value);
    const blank = target.value.trim() === "";
    target.setCustomValidity(value || blank ? "" : "This is not JSON yet, so it has not been taken.");
    if (value) form.write(slot, new Verbatim(target.value.slice(value.from, value.to)));
    else if (blank) form.write(slot, isItem(slot) ? null : undefined);
  };
  const source = slot.value ? form.sourceOf(slot.value) : "";
  return area(form, slot, slot.setting.fallback ?? "JSON", source, take);
}

/** @type {(form: Form, slot: Slot, placeholder: string, text: string, take: (event: Typed) => void) => unknown} */
export const area = (form, slot, placeholder, text, take) =>
  html`<textarea
    class="mono ${form.holdsSecret(slot) ? "masked" : ""}"
    id="field-${slot.key}"
    data-key=${slot.key}
    aria-label=${slot.label}
    aria-describedby="help-${slot.key}"
    aria-invalid=${form.hasError(slot)}
    placeholder=${placeholder}
    spellcheck="false"
    .value=${text}
    @input=${take}
    @change=${(/** @type {Typed} */ { target }) => target.validity.valid || target.reportValidity()}
  ></textarea>`;
