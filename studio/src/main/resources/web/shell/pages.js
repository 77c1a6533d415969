import { api, encodePath } from "./api.js";

/**
 * @typedef {object} PageEntry
 * @property {string} name the first part of the route; the page's element is `tl-NAME-page`
 * @property {string} title
 * @property {string} [icon] a page with none is not in the navigation
 * @property {() => Promise<unknown>} load
 * @property {() => Promise<number>} [count] shown on the icon, unless it is 0
 * @property {boolean} [bare] shown with no navigation, to visitors who lack the owner's token too
 */

/** @type {PageEntry[]} The first is the home page. */
export const pages = [
  { name: "editor", title: "Editor", icon: "workflow", load: () => import("../editor/editor-page.js") },

  { name: "runs", title: "Runs", icon: "activity", load: () => import("../runs/page.js") },

  // Map
  { name: "map", title: "Map", icon: "map", load: () => import("../map/map-page.js") },

  // Dashboards
  {
    name: "dashboards",
    title: "Dashboards",
    icon: "layout-dashboard",
    load: () => import("../dashboards/dashboards-page.js"),
  },
  { name: "shared", title: "Dashboard", bare: true, load: () => import("../dashboards/shared-page.js") },

  // Explorer
  { name: "explorer", title: "Explorer", icon: "history", load: () => import("../explorer/explorer-page.js") },

  // Inbox
  {
    name: "inbox",
    title: "Inbox",
    icon: "inbox",
    load: () => import("../inbox/inbox-page.js"),
    count: () => api("GET", "/api/inbox/unread"),
  },
];

/**
 * @param {string} name
 * @param {string} [argument]
 * @param {Record<string, string>} [query]
 */
export function linkTo(name, argument = "", query = {}) {
  const search = String(new URLSearchParams(query));
  return `#/${name}${argument && `/${encodePath(argument)}`}${search && `?${search}`}`;
}

/** @param {string} hash */
export function routeOf(hash) {
  const url = new URL(hash.replace(/^#?\/*/, "/"), location.origin);
  const [name, ...rest] = url.pathname.slice(1).split("/");
  // Unlike decodeURIComponent, this takes a stray percent sign.
  const argument = new URLSearchParams(`a=${rest.join("/").replace(/[+&]/g, encodeURIComponent)}`).get("a") ?? "";
  return { entry: name ? pages.find((page) => page.name === name) : pages[0], argument, query: url.searchParams };
}
