// What the server says of a run, and how the page words it.
import { compact, count } from "../shell/format.js";

/**
 * @typedef {keyof typeof STATES} State
 * @typedef {{id: string, state: State, cluster: boolean, stoppable: boolean, since: number}} Summary
 * @typedef {{name: string, className: string, kind: string, inputs: string[], in: number, out: number,
 *   rejected: number, untaken: number, inRate: number, outRate: number}} NodeFigures
 * @typedef {{time: number, node: string | null, level: "info" | "warning" | "error", text: string}} Message
 * @typedef {{time: number, node: string, place: string, reason: string, text: string}} Letter
 * @typedef {{summary: Summary, now: number, nodes: NodeFigures[], messages: Message[], letters: Letter[],
 *   deadLetterFiles: string[], log: string | null, output: string | null}} Run
 */

export const STATES = {
  NONE: { label: "Not running", tone: "" },
  SUBMITTING: { label: "Submitting", tone: "accent" },
  SUBMITTED: { label: "Submitted", tone: "accent" },
  STARTING: { label: "Starting", tone: "accent" },
  RUNNING: { label: "Running", tone: "good" },
  SILENT: { label: "Not reporting", tone: "warn" },
  STOPPING: { label: "Stopping", tone: "warn" },
  STOPPED: { label: "Stopped", tone: "" },
  FINISHED: { label: "Finished", tone: "" },
  FAILED: { label: "Failed", tone: "bad" },
};

/** A worker repeats a lasting trouble once a minute, so an older one has passed. */
const TROUBLE_LASTS_MILLIS = 75_000;

/**
 * The node's latest warning or error, if it still stands.
 * @param {Run} run
 * @param {string} node
 */
export function troubleOf(run, node) {
  const latest = run.messages.findLast((message) => message.node === node);
  const recent = latest && (run.now - latest.time < TROUBLE_LASTS_MILLIS || run.summary.state === "FAILED");
  return recent && latest.level !== "info" ? latest : undefined;
}

/** @param {number} perSecond */
export const rate = (perSecond) => `${compact(perSecond)}/s`;

/**
 * The line under a node's name on the graph.
 * @param {Run} run
 * @param {NodeFigures} node
 */
export function figuresOf(run, node) {
  const flow = run.summary.state === "RUNNING" ? rate(node.outRate) : `${compact(node.out)} out`;
  return node.rejected > 0
    ? `${flow} · ${node.rejected < 10_000 ? count(node.rejected) : compact(node.rejected)} rejected`
    : flow;
}
