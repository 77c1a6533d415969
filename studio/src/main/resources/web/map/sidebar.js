// The lists beside the map.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { keyOf, MOST_EVENTS } from "../layers/feed.js";
import { colourOf } from "../layers/layers.js";
import { ago, compact, count, time } from "../shell/format.js";
import { icon } from "../shell/parts.js";
import { layerDot } from "./object-card.js";
import { layerColour } from "./palette.js";

/** @typedef {import("../layers/types.js").Layer} Layer */
/** @typedef {import("../layers/types.js").FenceEvent} FenceEvent */
/** @typedef {import("../layers/feed.js").Feed} Feed */
/** @typedef {import("./object-map.js").Choice} Choice */

const MOST_MATCHES = 50;

/** @type {Record<string, {icon: string, tone: string, verb: string}>} */
const STATUSES = {
  ENTER: { icon: "log-in", tone: "good", verb: "entered" },
  EXIT: { icon: "log-out", tone: "", verb: "left" },
  DWELL: { icon: "timer", tone: "warn", verb: "dwells in" },
  CROSS: { icon: "move-right", tone: "accent", verb: "crossed" },
};

/** @param {Layer} layer */
function activity({ count: objects, updatesPerSecond: rate, lastUpdate }) {
  const pace = rate >= 0.05 ? `${compact(rate)}/s` : lastUpdate ? ago(lastUpdate) : "idle";
  return `${count(objects)} ${objects === 1 ? "object" : "objects"} · ${pace}`;
}

/**
 * @param {Layer} layer
 * @param {boolean} shown
 * @param {{toggle: () => void, edit: () => void}} actions
 */
export const layerRow = (layer, shown, { toggle, edit }) =>
  html`<li class="layer">
    <label class="list-item">
      <input
        type="checkbox"
        style="accent-color: var(${layerColour(colourOf(layer.name))})"
        aria-label=${layer.name}
        .checked=${shown}
        @change=${toggle}
      />
      <span class="spacer ellipsis">
        <b>${layer.name}</b>
        <small class="muted number">${activity(layer)}</small>
      </span>
    </label>
    ${layer.needsCrs ? html`<button class="badge warn" @click=${edit}>Set its CRS</button>` : nothing}
    ${layer.rejected && !layer.needsCrs ? html`<button class="badge warn" @click=${edit}>${compact(layer.rejected)} rejected</button>` : nothing}
    <button class="button quiet small icon-only" aria-label="Settings of ${layer.name}" title="Settings" @click=${edit}>
      ${icon("settings-2")}
    </button>
  </li>`;

/** @typedef {FenceEvent & {layer: string}} LayerEvent */

/**
 * @param {Feed[]} feeds
 * @returns {LayerEvent[]}
 */
export const latestEvents = (feeds) =>
  feeds
    .flatMap(({ name, events }) => events.map((event) => ({ ...event, layer: name })))
    .sort((a, b) => b.time - a.time)
    .slice(0, MOST_EVENTS);

/** @param {FenceEvent} event */
export const sentenceOf = ({ id, status, fence }) => `${id} ${STATUSES[status]?.verb ?? status} ${fence}`;

/**
 * @param {LayerEvent[]} events
 * @param {(event: LayerEvent) => void} visit
 */
export function eventList(events, visit) {
  if (!events.length) {
    return html`<p class="muted hint">
      Entries and exits show here when a layer comes through a <code>GeoTaggerMapper</code>.
    </p>`;
  }
  const row = (/** @type {LayerEvent} */ event) => {
    const look = STATUSES[event.status] ?? { icon: "map-pin", tone: "", verb: event.status };
    return html`<li>
      <button class="list-item" title=${sentenceOf(event)} @click=${() => visit(event)}>
        <span class="event-icon ${look.tone}">${icon(look.icon)}</span>
        <span class="spacer ellipsis">
          <b>${event.id}</b> <span class="muted">${look.verb}</span> ${event.fence}
          <small class="muted number">${time(event.time)} · ${event.layer}</small>
        </span>
      </button>
    </li>`;
  };
  return html`<ul aria-label="Fence events">
    ${repeat(events, (event) => event.layer + keyOf(event), row)}
  </ul>`;
}

/**
 * The objects whose ID or text holds the words, with an exact ID first.
 * @param {Feed[]} feeds
 * @param {string} words
 * @returns {Choice[]}
 */
export function search(feeds, words) {
  const wanted = words.toLowerCase();
  const holds = (/** @type {unknown} */ value) => typeof value === "string" && value.toLowerCase().includes(wanted);
  const found = feeds.filter(({ tracks }) => tracks.byId.has(words)).map(({ name }) => ({ layer: name, id: words }));
  for (const { name, tracks } of feeds) {
    for (const [id, { feature }] of tracks.byId) {
      if (found.length >= MOST_MATCHES) return found;
      if (id !== words && (holds(id) || Object.values(feature.properties ?? {}).some(holds)))
        found.push({ layer: name, id });
    }
  }
  return found;
}

/**
 * @param {Choice[]} found
 * @param {(choice: Choice) => void} choose
 */
export const matchList = (found, choose) =>
  html`<ul aria-label="Matches">
      ${found.map(
        (choice) =>
          html`<li>
            <button class="list-item" @click=${() => choose(choice)}>
              ${layerDot(choice.layer)}<b class="spacer ellipsis">${choice.id}</b
              ><span class="muted ellipsis">${choice.layer}</span>
            </button>
          </li>`,
      )}
    </ul>
    ${found.length ? nothing : html`<p class="muted hint">No object on the map has that in its ID or text.</p>`}
    ${found.length >= MOST_MATCHES ? html`<p class="muted hint">These are the first ${MOST_MATCHES}.</p>` : nothing}`;
