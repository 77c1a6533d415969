// What the tabs under a run's graph show.
import { html, nothing } from "lit";
import { count, time } from "../shell/format.js";
import { emptyState, icon, prose } from "../shell/parts.js";
import { rate, troubleOf } from "./run.js";

/** @import { Run } from "./run.js" */

/**
 * @param {Run} run
 * @param {(node: string) => void} showLetters
 */
export function nodesPanel(run, showLetters) {
  const heads = ["In", "Out", "In rate", "Out rate", "Rejected"];
  return html`<table class="table run-nodes">
    <thead>
      <tr>
        <th>Node</th>
        ${heads.map((head) => html`<th class="number">${head}</th>`)}
        <th>Status</th>
      </tr>
    </thead>
    <tbody>
      ${run.nodes.map((node) => {
        const trouble = troubleOf(run, node.name);
        const untaken = node.untaken > 0 ? `${count(node.untaken)} sent while nobody was connected` : "";
        return html`<tr>
          <th scope="row">${node.name} <span class="muted">${node.className}</span></th>
          ${[count(node.in), count(node.out), rate(node.inRate), rate(node.outRate)].map((figure) => html`<td class="number">${figure}</td>`)}
          <td class="number">
            ${
              node.rejected === 0
                ? html`<span class="muted">0</span>`
                : html`<button
                    class="badge warn"
                    aria-label="Dead letters of ${node.name}"
                    @click=${() => showLetters(node.name)}
                  >
                    ${count(node.rejected)}${icon("arrow-right")}
                  </button>`
            }
          </td>
          <td class=${trouble ? "trouble bad" : "muted"}>
            ${trouble ? html`<span class="muted">${time(trouble.time)}</span> ${prose(trouble.text)}` : untaken}
          </td>
        </tr>`;
      })}
    </tbody>
  </table>`;
}

/**
 * @param {Run} run
 * @param {string | null} node the only one to show
 * @param {() => void} showAll
 */
export function lettersPanel(run, node, showAll) {
  const letters = run.letters.filter((letter) => node === null || letter.node === node).reverse();
  if (letters.length === 0) {
    return emptyState({
      icon: "mail-check",
      tone: "good",
      title: "Nothing has been rejected",
      text: "A record that cannot be read, computed or delivered shows here, with its place and the reason.",
    });
  }
  return html`<div class="run-caption row muted">
      ${node === null ? nothing : html`<button class="badge accent" aria-label="Show all nodes" @click=${showAll}>${node}${icon("x")}</button>`}
      <span>The latest of each node. All are in <code>${run.deadLetterFiles.join(", ")}</code></span>
    </div>
    <table class="table run-letters">
      <thead>
        <tr>
          ${["Time", "Node", "Reason", "Record"].map((head) => html`<th>${head}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${letters.map(
          (letter) =>
            html`<tr>
              <td class="muted">${time(letter.time)}</td>
              <td>${letter.node}</td>
              <td>${prose(letter.reason)}<br /><span class="muted">${letter.place}</span></td>
              <td><code>${letter.text}</code></td>
            </tr>`,
        )}
      </tbody>
    </table>`;
}

/**
 * Stays at its last line, unless the user has scrolled away from it.
 * @param {string} text
 */
const terminal = (text) => html`<div class="run-terminal" tabindex="0"><pre>${text}</pre></div>`;

/** @param {Run} run */
export function logPanel(run) {
  // A local process prints its workers' messages itself.
  const reported = run.log === null || run.summary.cluster ? run.messages : [];
  const lines = reported.map(({ time: at, node, level, text }) =>
    [time(at), level === "info" ? null : `${level}:`, node && `${node}:`, text].filter(Boolean).join(" "),
  );
  const text = (run.log ?? "") + lines.join("\n");
  return text
    ? terminal(text)
    : emptyState({ icon: "scroll-text", title: "No messages", text: "The run has had nothing to say." });
}

/** @param {Run} run */
export const outputPanel = (run) =>
  run.output
    ? terminal(run.output)
    : emptyState({
        icon: "terminal",
        title: "No console output",
        text: "What a ConsoleSender prints shows here, for a run that was started from the studio.",
      });
