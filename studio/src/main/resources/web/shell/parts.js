// Small pieces that every page uses.
import { html, nothing, render } from "lit";
import { messageOf } from "./api.js";

/** @typedef {"accent" | "good" | "warn" | "bad"} Tone */

/** @param {string} name one of Lucide's */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <use href="/lib/lucide-static/sprite.svg#${name}"></use>
  </svg>`;

/**
 * Says why there is nothing to show, and what to do about it.
 * @param {{icon: string, title: string, text: unknown, actions?: unknown, tone?: Tone}} state
 */
export const emptyState = (state) =>
  html`<div class="empty ${state.tone ?? ""}">
    ${icon(state.icon)}
    <h2>${state.title}</h2>
    <p>${typeof state.text === "string" ? prose(state.text) : state.text}</p>
    ${state.actions ? html`<div class="row">${state.actions}</div>` : nothing}
  </div>`;

/**
 * Shows what stands in backticks as code.
 * @param {string} text
 */
export const prose = (text) =>
  text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

const TONE_ICONS = { accent: "info", good: "circle-check", warn: "triangle-alert", bad: "circle-alert" };

/**
 * @param {Tone} tone
 * @param {unknown} content
 */
export const notice = (tone, content) =>
  html`<div class="notice ${tone}" role=${tone === "bad" ? "alert" : "status"}>
    ${icon(TONE_ICONS[tone])}
    <div class="spacer">${typeof content === "string" ? prose(content) : content}</div>
  </div>`;

/**
 * A row of tabs, which the arrow keys move along.
 * @template {string} T
 * @param {{id: T, label: string, badge?: unknown}[]} choices
 * @param {T} chosen
 * @param {(id: T) => void} choose
 */
export function tabs(choices, chosen, choose) {
  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  const step = ({ key, target }) => {
    const next = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
    if (next instanceof HTMLElement) {
      next.focus();
      next.click();
    }
  };
  return html`<div class="tabs" role="tablist" @keydown=${step}>
    ${choices.map(
      ({ id, label, badge }) =>
        html`<button
          role="tab"
          aria-selected=${id === chosen}
          tabindex=${id === chosen ? 0 : -1}
          @click=${() => choose(id)}
        >
          ${label}${badge}
        </button>`,
    )}
  </div>`;
}

const toasts = Object.assign(document.createElement("div"), { className: "toasts", ariaLive: "polite" });
document.body.append(toasts);

/**
 * @param {string} message
 * @param {Tone} [tone]
 */
export function toast(message, tone = "good") {
  const holder = toasts.appendChild(document.createElement("div"));
  render(notice(tone, message), holder);
  setTimeout(() => holder.remove(), tone === "good" ? 3000 : 7000);
}

/** @param {unknown} error */
export const toastError = (error) => toast(messageOf(error), "bad");

/**
 * Text to take elsewhere, with a button that copies it.
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  /** @param {Event & {currentTarget: HTMLElement}} event */
  const copy = ({ currentTarget }) => {
    currentTarget.parentElement?.querySelector("input")?.select();
    // The clipboard's own API is missing where the studio is reached by plain HTTP from another machine.
    if (document.execCommand("copy")) toast("Copied.");
  };
  return html`<div class="field">
    <span>${label}</span>
    <div class="row">
      <input class="mono spacer" readonly aria-label=${label} .value=${value} />
      <button type="button" class="button icon-only" aria-label="Copy" title="Copy" @click=${copy}>
        ${icon("copy")}
      </button>
    </div>
  </div>`;
}
