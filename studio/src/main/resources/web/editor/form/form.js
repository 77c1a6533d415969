import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { iconButton } from "../../graph/icon-button.js";
import { icon } from "../../shell/parts.js";
import { kindOf } from "../kinds.js";
import { remove, set } from "../text/json-edits.js";
import { isAbsent, member, textOf } from "../text/json-tree.js";
import { explanation, helpText, labelOf, TONES } from "../words.js";
import { collection } from "./collections.js";
import { scalar, select } from "./scalars.js";

/** @import { Draft } from "../draft.js" */
/** @import { Path, Value } from "../text/json-tree.js" */
/** @import { Problem, Setting, Type } from "../types.js" */

/**
 * Where a value is, or would be.
 * @typedef {object} Spot
 * @property {Value | undefined} value
 * @property {Path} path in the model's own spelling
 * @property {string} key in the declared spelling, from the node, such as `metadata.fieldInfos.0.name`
 */

/** @typedef {Spot & {setting: Setting, type: Type, label: string}} Slot a spot with what it may hold */

/** Declarations put what matters most first. This many keys are shown before the user asks for more. */
const FIRST_KEYS = 3;
/** Where that order does not serve a form. @type {Record<string, string[] | undefined>} */
const SHOWN_FIRST = {
  metadata: ["fieldInfos", "idFieldName", "xFieldName", "yFieldName", "timeFieldName"],
  reader: ["separator", "arrayExpression"],
  formatter: [],
  connection: [],
};

/** What the user has unfolded in a form. It lasts while its node stays selected. */
export class FormMemory {
  /** @type {Set<string>} */
  open = new Set();
  /** A field that has been shown stays, so that it does not vanish when it is emptied. @type {Set<string>} */
  shown = new Set();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {string} name */
  toggle(name) {
    if (!this.open.delete(name)) this.open.add(name);
    this.changed();
  }
}

/** Makes one rendering of the form of a node, or of the model's own keys, from the declarations. */
export class Form {
  #draft;
  /** Those that no field has shown yet, each with its path as text. @type {Map<Problem, string>} */
  #unshown;
  #secrets;

  /**
   * @param {Draft} draft
   * @param {string | null} node
   * @param {FormMemory} memory
   */
  constructor(draft, node, memory) {
    this.#draft = draft;
    this.memory = memory;
    const problems = draft.problems.filter((problem) => problem.node === node);
    this.#unshown = new Map(problems.map((problem) => [problem, JSON.stringify(draft.pathOf(problem))]));
    this.#secrets = new Set(draft.check.answer?.secrets.map((place) => JSON.stringify(draft.pathOf(place))));
    const fields = draft.fieldsOf(node ?? undefined);
    /** The names that an expression or a key may use here. */
    this.fieldNames = (fields?.input ?? fields?.output ?? []).map(({ name }) => name);
  }

  unshownProblems() {
    return [...this.#unshown.keys()];
  }

  /** @param {Spot} spot */
  holdsSecret({ path }) {
    return this.#secrets.has(JSON.stringify(path));
  }

  /** @param {Spot} spot */
  hasError({ path }) {
    const place = JSON.stringify(path);
    return [...this.#unshown].some(([{ severity }, at]) => severity === "error" && at === place);
  }

  /** @param {Value} value */
  sourceOf({ from, to }) {
    return this.#draft.text.slice(from, to);
  }

  /** @type {(change: (text: string) => string, subject?: string) => void} */
  edit(change, subject) {
    this.#draft.edit({ text: change(this.#draft.text), subject });
  }

  /** @type {(spot: Spot, value: unknown) => void} undefined removes the key */
  write({ path }, value) {
    this.edit((text) => (value === undefined ? remove(text, path) : set(text, path, value)), JSON.stringify(path));
  }

  /**
   * The problems of that very value. Ask after its control is made.
   * @param {Slot} slot
   */
  problems(slot) {
    const place = JSON.stringify(slot.path);
    const found = [...this.#unshown].flatMap(([problem, at]) => (at === place ? [problem] : []));
    return found.map((problem) => {
      this.#unshown.delete(problem);
      const hint = slot.setting.help && problem.hint.startsWith(slot.setting.help) ? "" : problem.hint;
      const missing = !slot.value && slot.setting.required;
      return html`<div class="field-problem ${TONES[problem.severity]}">
        ${missing ? `${slot.label} is required.` : explanation({ ...problem, hint })}
      </div>`;
    });
  }

  /** @type {(object: Spot, setting: Setting) => Slot} */
  slot({ value, path, key }, setting) {
    const entry = member(value, setting.name, ...setting.aliases);
    return {
      value: entry?.value,
      path: [...path, entry?.key ?? setting.name],
      key: key ? `${key}.${setting.name}` : setting.name,
      setting,
      type: setting.type,
      label: labelOf(setting.name),
    };
  }

  /**
   * The fields of an object: those that matter or are set, and a button for the rest.
   * @param {Setting[]} own
   * @param {Spot} object
   * @param {Setting[]} rare
   */
  settings(own, object, rare = []) {
    const first =
      SHOWN_FIRST[object.key] ??
      own
        .filter(({ type, fallback }, index) => (type.kind === "OBJECT" ? fallback !== null : index < FIRST_KEYS))
        .map(({ name }) => name);
    /** @param {Setting} setting */
    const rank = ({ name }) => (object.key === "metadata" && first.includes(name) ? first.indexOf(name) : first.length);
    const slots = [...own.toSorted((a, b) => rank(a) - rank(b)), ...rare].map((setting) => this.slot(object, setting));
    const { open, shown } = this.memory;
    /** @param {Slot} slot */
    const matters = ({ setting, value }) =>
      setting.required ||
      first.includes(setting.name) ||
      !(isAbsent(value) || (value?.text === "" && rare.includes(setting)));
    slots.filter(matters).forEach(({ key }) => shown.add(key));
    const folded = slots.filter(({ key }) => !shown.has(key)).length;
    const unfolded = open.has(object.key);
    // Made now and not while they are drawn, so that the caller learns which problems no field shows.
    const fields = slots
      .filter(({ key }) => unfolded || shown.has(key))
      .map((slot) => ({ key: slot.key, field: this.field(slot) }));
    return html`${repeat(
        fields,
        ({ key }) => key,
        ({ field }) => field,
      )}
      <button
        class="more"
        data-more=${object.key}
        aria-expanded=${unfolded}
        ?hidden=${folded === 0}
        @click=${() => this.memory.toggle(object.key)}
      >
        ${icon(unfolded ? "chevron-up" : "chevron-down")}${unfolded ? "Fewer settings" : `${folded} more`}
      </button>`;
  }

  /**
   * A key with its label, its control, its problems and its help.
   * @param {Slot} slot
   * @returns {unknown}
   */
  field(slot) {
    const { setting, type, value, label, key } = slot;
    const group = type.kind === "OBJECT" || type.kind === "FORMAT";
    const control = this.control(slot);
    const removable = type.kind === "OBJECT" && setting.fallback === null && !setting.required && !isAbsent(value);
    const help = html`<small id="help-${key}">${helpText(setting.help)}</small>`;
    const problems = this.problems(slot);
    return html`<div
      class="field ${group ? "group" : ""}"
      role=${group ? "group" : nothing}
      aria-label=${group ? label : nothing}
    >
      <span class="row">
        <label for="field-${key}" title=${setting.name}>${label}</label>
        ${setting.required ? html`<span class="muted" aria-hidden="true">*</span>` : nothing}
        <span class="spacer"></span>
        ${removable ? iconButton("x", `Remove ${label}`, () => this.write(slot, undefined)) : nothing}
      </span>
      ${group ? [help, problems, control] : [control, problems, help]}
    </div>`;
  }

  /**
   * @param {Slot} slot
   * @returns {unknown}
   */
  control(slot) {
    switch (slot.type.kind) {
      case "OBJECT":
        return isAbsent(slot.value) && slot.setting.fallback === null
          ? html`<button
              class="button small add"
              data-add=${slot.key}
              aria-label="Add ${slot.label}"
              @click=${() => this.write(slot, {})}
            >
              ${icon("plus")}Add
            </button>`
          : html`<div class="nested stack">${this.settings(slot.type.keys, slot)}</div>`;
      case "FORMAT":
        return this.#format(slot);
      case "LIST":
      case "MAP":
        return collection(this, slot);
      default:
        return scalar(this, slot);
    }
  }

  /** @param {Slot} slot */
  #format(slot) {
    const { formatters } = this.#draft.declarations;
    const entry = member(slot.value, "className");
    const name = { ...slot, value: entry?.value, path: [...slot.path, entry?.key ?? "className"] };
    const kind = kindOf(formatters, textOf(entry?.value));
    /** @param {string} chosen */
    const choose = (chosen) => this.write(chosen ? name : slot, kindOf(formatters, chosen)?.className);
    const names = formatters.map((formatter) => formatter.name);
    return html`<div class="nested stack">
      ${select(this, name, names, kind?.name ?? textOf(entry?.value), choose)} ${this.problems(name)}
      ${kind ? this.settings(kind.keys, slot) : nothing}
    </div>`;
  }
}
