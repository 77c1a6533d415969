import { html } from "lit";
import { icon } from "../shell/parts.js";

/**
 * A small button with an icon for its label.
 * @param {string} name the icon's
 * @param {string} label
 * @param {(event: Event) => unknown} press
 */
export const iconButton = (name, label, press, usable = true) =>
  html`<button
    type="button"
    class="button quiet small icon-only"
    aria-label=${label}
    title=${label}
    ?disabled=${!usable}
    @click=${press}
  >
    ${icon(name)}
  </button>`;
