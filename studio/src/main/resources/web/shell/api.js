// Talks to the studio's server, with the token that the page was opened with.
import { parseExactly } from "./json.js";

const STORED = "tracklight.token";

/**
 * The token moves from the link to this origin's storage, so that it shows in no screenshot or bookmark. One that is
 * not the owner's, as in a link meant for a program, does not take the place of the one that is there.
 */
async function takeToken() {
  const given = new URLSearchParams(location.search).get("token");
  if (given === null) return;
  history.replaceState(null, "", location.pathname + location.hash);
  if ((await fetch("/api/access", { headers: { Authorization: `Bearer ${encodeURIComponent(given)}` } })).ok) {
    localStorage.setItem(STORED, given);
  }
}

await takeToken();

/** @type {string | null} */
let borrowed = null;

/**
 * Uses another token than the owner's, such as that of a shared link, until it is given null. It is not stored.
 * @param {string | null} token
 */
export function useToken(token) {
  borrowed = token;
}

const token = () => borrowed ?? localStorage.getItem(STORED) ?? "";

export class ApiError extends Error {
  /**
   * @param {number} status 0 where the studio did not answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(token())}`, "Content-Type": "application/json" };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal }).catch((error) => {
    throw signal?.aborted ? error : new ApiError(0, "The studio does not answer. Is it still running?");
  });
  if (!response.ok) {
    const answer = await response.json().catch(() => ({}));
    throw new ApiError(response.status, answer.error ?? response.statusText);
  }
  return response;
}

/**
 * Sends and takes JSON. Throws an {@link ApiError}.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} undefined for an empty answer
 */
export async function api(method, path, body, signal) {
  const text = await (await send(method, path, body, signal)).text();
  return text === "" ? undefined : parseExactly(text);
}

/**
 * Has the browser save what a path serves.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await send("GET", path)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} path */
export function openSocket(path) {
  const url = new URL(path, location.origin.replace(/^http/, "ws"));
  url.searchParams.set("token", token());
  return new WebSocket(url);
}

/**
 * A file's path as part of a URL.
 * @param {string} path
 */
export const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @typedef {{folder: string, files: {path: string, size: number, modified: number}[], truncated: boolean}} Listing */

/** @returns {Promise<Listing>} */
export const listFiles = () => api("GET", "/api/files");

/** @param {string} path */
export const isModel = (path) => /\.streaming$/i.test(path);
