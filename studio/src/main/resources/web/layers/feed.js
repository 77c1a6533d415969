import { api, openSocket } from "../shell/api.js";
import { parseExactly } from "../shell/json.js";
import { fencesOf } from "../map/fence-painter.js";
import { Tracks } from "../map/tracks.js";
import { colourOf, layerPath } from "./layers.js";

/** @typedef {import("./types.js").Change} Change */
/** @typedef {import("./types.js").FenceEvent} FenceEvent */

export const MOST_EVENTS = 100;
const RETRY_MILLIS = 2000;
/** A layer of up to that many objects starts with trails from its history, of about that many positions in all. */
const RECALLED_OBJECTS = 500;
const RECALLED_POSITIONS = 5000;

/** @type {Map<string, Feed>} */
const feeds = new Map();

/** A layer's present state, kept current over one WebSocket for all who show it. */
export class Feed {
  tracks = new Tracks();
  /** @type {import("../map/fence-painter.js").Fence[]} */
  fences = [];
  /** @type {FenceEvent[]} newest first */
  events = [];
  /** @type {"connecting" | "live" | "away"} */
  state = "connecting";
  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {WebSocket | undefined} */
  #socket;
  #closed = false;
  #fencesEdition = 0;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.colour = colourOf(name);
    this.#connect();
  }

  /**
   * Calls the listener after each change, until the signal is aborted.
   * @param {string} name
   * @param {AbortSignal} signal
   * @param {() => void} listener
   */
  static watch(name, signal, listener) {
    const feed = feeds.get(name) ?? new Feed(name);
    feeds.set(name, feed);
    feed.#listeners.add(listener);
    signal.addEventListener("abort", () => {
      feed.#listeners.delete(listener);
      // A widget that is moved, or the next page, picks it up with its trails.
      setTimeout(() => feed.#closeIfUnwatched(), 1000);
    });
    return feed;
  }

  #closeIfUnwatched() {
    if (this.#listeners.size || this.#closed) return;
    this.#closed = true;
    this.#socket?.close();
    feeds.delete(this.name);
  }

  #connect() {
    if (this.#closed) return;
    const socket = (this.#socket = openSocket(layerPath(this.name, "/watch")));
    socket.onmessage = ({ data }) => {
      this.#take(parseExactly(data));
      // A page that is busy or hidden draws no frame, and so asks for nothing.
      requestAnimationFrame(() => socket.readyState === WebSocket.OPEN && socket.send("next"));
    };
    socket.onclose = () => {
      this.state = "away";
      this.#tell();
      setTimeout(() => this.#connect(), RETRY_MILLIS);
    };
  }

  /** @param {Change} change */
  #take(change) {
    this.state = "live";
    this.tracks.apply(change);
    if (change.reset) this.events = [];
    this.#addEvents(change.events.toReversed());
    if (change.reset) this.#recall();
    if (change.reset || change.fences !== this.#fencesEdition) this.#loadFences(change.fences);
    this.#tell();
  }

  /** @param {FenceEvent[]} added */
  #addEvents(added) {
    if (!added.length) return;
    const once = new Map([...added, ...this.events].map((event) => [keyOf(event), event]));
    this.events = [...once.values()].sort((a, b) => b.time - a.time).slice(0, MOST_EVENTS);
  }

  async #recall() {
    this.#addEvents((await this.#get("/events", { limit: MOST_EVENTS })) ?? []);
    this.#tell();
    const { latest, byId } = this.tracks;
    if (!latest || byId.size > RECALLED_OBJECTS) return;
    const { time } = latest.feature;
    for (let seconds = Math.min(600, RECALLED_POSITIONS / byId.size); seconds > 2; seconds /= 3) {
      const past = await this.#get("/history", {
        from: time - Math.round(1000 * seconds),
        limit: 2 * RECALLED_POSITIONS,
      });
      // One that is cut short lacks its newest part.
      if (past?.truncated) continue;
      this.tracks.recall(past?.features ?? []);
      break;
    }
    this.#tell();
  }

  /** @param {number} edition */
  async #loadFences(edition) {
    this.#fencesEdition = edition;
    const collection = await this.#get("/fences");
    if (edition === this.#fencesEdition) this.fences = collection ? fencesOf(collection) : [];
    this.#tell();
  }

  /**
   * Gives nothing for a layer that is not there yet, or while the studio is away. Either ends with a reset.
   * @param {string} path
   * @param {Record<string, number>} [query]
   */
  #get(path, query) {
    return api("GET", layerPath(this.name, path, query)).catch(() => undefined);
  }

  #tell() {
    this.#listeners.forEach((listener) => listener());
  }
}

/** @param {FenceEvent} event */
export const keyOf = ({ time, id, status, fence }) => JSON.stringify([time, id, status, fence]);
