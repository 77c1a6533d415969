// Turns the compiler's names and sentences into what the page shows.
import { html, nothing } from "lit";
import { notice, prose } from "../shell/parts.js";

/** @import { Problem } from "./types.js" */

/** iServer's own spellings. */
const LABELS = new Map(
  Object.entries({
    nType: "Type",
    typ: "Type",
    fieldInfos: "Fields",
    readInterva: "Read interval",
    jdniName: "JNDI name",
    groupid: "Group ID",
    info: "Sources",
    checkPointDir: "State folder",
    rowsOneTime: "Rows at a time",
    sparkParameter: "Checkpoints",
    tracklight: "Topology",
    srcToDesNamePair: "New names",
    srcToDesIndexPair: "New positions",
  }),
);

/** @param {string} key */
export function labelOf(key) {
  const words = key
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/\b(url|id|ip|epsg|tls|csv|json|api|ca|sql|qos)\b/g, (short) => short.toUpperCase());
  return LABELS.get(key) ?? words[0].toUpperCase() + words.slice(1);
}

/**
 * As {@link prose}, without the links that lead to other pages of the manual.
 * @param {string} markdown
 */
export const helpText = (markdown) => prose(markdown.replace(/\[([^\]]+)\]\([\w./:#-]+\)/g, "$1"));

/**
 * The compiler's messages start in lower case.
 * @param {string} text
 */
export const sentence = (text) => prose(text.replace(/^[a-z]/, (letter) => letter.toUpperCase()));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const TONES = /** @type {const} */ ({ error: "bad", warning: "warn", note: "accent" });

/** @param {{message: string, hint: string}} problem */
export const explanation = ({ message, hint }) =>
  html`<span>${sentence(message)}</span>${hint ? html`<small class="hint">${sentence(hint)}</small>` : nothing}`;

/** @param {Problem} problem */
export const problemNotice = (problem) => notice(TONES[problem.severity], explanation(problem));
