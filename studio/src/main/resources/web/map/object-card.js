import { html, nothing } from "lit";
import { colourOf } from "../layers/layers.js";
import { placeText, propertyList } from "../layers/values.js";
import { time } from "../shell/format.js";
import { icon } from "../shell/parts.js";
import { latitudeOf, longitudeOf } from "./mercator.js";
import { layerColour } from "./palette.js";

/** @param {string} layer */
export const layerDot = (layer) => html`<span class="dot" style="--tone: var(${layerColour(colourOf(layer))})"></span>`;

/**
 * The properties of the map's chosen object, to lay over it.
 * @param {import("./object-map.js").ObjectMap | undefined} map
 * @param {(choice: import("./object-map.js").Choice) => unknown} [actions]
 */
export function objectCard(map, actions) {
  if (!map?.chosen) return nothing;
  const { chosen, track, following } = map;
  const placed = track && Number.isFinite(track.x + track.y);
  return html`<section class="card object-card" aria-label="Object">
    <header class="row">
      <div class="spacer ellipsis">
        <div class="row">
          ${layerDot(chosen.layer)}
          <h2 class="ellipsis">${chosen.id}</h2>
        </div>
        <div class="muted ellipsis">${chosen.layer} · ${track ? time(track.feature.time) : "not on the map now"}</div>
        ${placed ? html`<div class="muted number position">${placeText(longitudeOf(track.x), latitudeOf(track.y))}</div>` : nothing}
      </div>
      <button class="button quiet small icon-only" aria-label="Close" @click=${() => map.choose(null)}>
        ${icon("x")}
      </button>
    </header>
    ${track ? propertyList(track.feature.properties ?? {}) : nothing}
    <footer class="row">
      <button class="button small" aria-pressed=${following} @click=${() => map.follow(!following)}>
        ${icon("locate-fixed")}Follow
      </button>
      ${actions?.(chosen)}
    </footer>
  </section>`;
}
