// The tile server that this browser uses in place of the built-in map. Each change fires `tileschange` on the window.
import { html } from "lit";
import { ask } from "../shell/dialog.js";

const STORED = "tracklight.tiles";
const VERSION = 1;
/** Those that Leaflet fills in. It throws on any other. */
const PLACES = /\{(?:[szxyr]|-y)\}/g;

/** @returns {{url: string, credit: string} | null} */
export function tileSource() {
  const stored = JSON.parse(localStorage.getItem(STORED) ?? "null");
  return stored?.version === VERSION ? stored : null;
}

/** @param {FormData} answer */
function store(answer) {
  const [url, credit] = ["url", "credit"].map((name) => String(answer.get(name)).trim());
  if (url === "") {
    localStorage.removeItem(STORED);
  } else if (!/^https?:\/\/\S+$/i.test(url) || ![/\{z\}/, /\{x\}/, /\{-?y\}/].every((place) => place.test(url))) {
    throw new Error("A tile URL starts with http:// or https://, and holds {z}, {x} and {y}.");
  } else if (/[{}]/.test(url.replace(PLACES, ""))) {
    throw new Error(
      "Only {z}, {x}, {y}, {-y}, {s} and {r} are filled in. Write other values, such as a key, into the URL.",
    );
  } else {
    localStorage.setItem(STORED, JSON.stringify({ version: VERSION, url, credit }));
  }
  dispatchEvent(new Event("tileschange"));
}

export function chooseTiles() {
  const source = tileSource();
  return ask({
    title: "Base map",
    confirm: "Apply",
    submit: store,
    body: html`
      <p class="muted">
        The built-in map shows coasts, borders and cities, and needs no network. For streets or imagery, name a tile
        server. This browser remembers it.
      </p>
      <label class="field">
        <span>Tile URL</span>
        <input
          name="url"
          class="mono"
          placeholder="https://tiles.example.org/{z}/{x}/{y}.png"
          .value=${source?.url ?? ""}
        />
        <small>Leave it empty for the built-in map. The server learns which places you look at.</small>
      </label>
      <label class="field">
        <span>Attribution</span>
        <input name="credit" placeholder="© OpenStreetMap contributors" .value=${source?.credit ?? ""} />
        <small>The credit that the server's terms ask for, as plain text.</small>
      </label>
    `,
  });
}
