import { html } from "lit";
import { loadStyle } from "../shell/load.js";
import { icon } from "../shell/parts.js";

await loadStyle("/ui/graph/graph.css");

/** The first that fits a class's name. @type {[RegExp, string][]} */
const ICONS = [
  [/Notification/, "bell"],
  [/Dashboard/, "layout-dashboard"],
  [/SMS/, "message-square"],
  [/Console/, "terminal"],
  [/Simulator/, "dices"],
  [/Video/, "video"],
  [/File/, "file-text"],
  [/Http/, "globe"],
  [/Sql|^Es/, "database"],
  [/Kafka|JMS|Mqtt|Neuron|Memory/, "mails"],
  [/Socket|Udp/, "cable"],
  [/Geocode/, "map-pin"],
  [/^Geo/, "land-plot"],
  [/Speed/, "gauge"],
  [/Distance/, "ruler"],
  [/Proximity/, "radar"],
  [/Project/, "map"],
  [/Script/, "code"],
  [/Join/, "combine"],
  [/Window|Count/, "sigma"],
  [/Trend/, "trending-up"],
  [/Gap/, "timer-off"],
  [/Clean/, "route"],
  [/Calculate|Insert/, "square-function"],
  [/Delete|FeatureMap/, "columns-3"],
  [/Receiver$/, "log-in"],
  [/Filter$/, "filter"],
  [/Sender$/, "send"],
];

/** @param {string} className */
export const shortName = (className) => className.slice(className.lastIndexOf(".") + 1).trim();

/**
 * A class's icon, in its group's colour.
 * @param {string} className
 * @param {string} [group] `receiver`, `filter`, `map` or `sender`; by default, what the name ends in
 */
export function nodeIcon(className, group) {
  const name = shortName(className);
  const colour = group ?? /(receiver|filter|map|sender)(?:per)?$/.exec(name.toLowerCase())?.[1];
  const shape = ICONS.find(([pattern]) => pattern.test(name))?.[1] ?? "box";
  return html`<span class="node-icon" data-group=${colour ?? ""}>${icon(shape)}</span>`;
}
