// The forms that start a model here, or submit it to a cluster.
import { html } from "lit";
import { api } from "../shell/api.js";
import { ask } from "../shell/dialog.js";

const LAST_CLUSTER = "tracklight.cluster";

/** @type {Map<string, string>} By model. They may be secrets, so they last only as long as the tab. */
const typedVariables = new Map();

/** @param {string} lines */
function variablesIn(lines) {
  const pairs = lines.split("\n").filter((line) => line.trim() !== "");
  return Object.fromEntries(
    pairs.map((line, index) => {
      const equals = line.indexOf("=");
      if (equals < 1) throw new Error(`Variable ${index + 1} must be written as NAME=VALUE.`);
      return [line.slice(0, equals).trim(), line.slice(equals + 1)];
    }),
  );
}

/**
 * Starts a model, with the variables that it was last given.
 * @param {string} model
 * @param {object} [options]
 */
export const start = (model, options = {}) =>
  api("POST", "/api/runs", { model, variables: variablesIn(typedVariables.get(model) ?? ""), ...options });

/**
 * @param {string} model
 * @param {FormData} answer
 * @param {object} options
 */
function startAsAnswered(model, answer, options) {
  const lines = String(answer.get("variables"));
  variablesIn(lines);
  typedVariables.set(model, lines);
  return start(model, { fresh: answer.has("fresh"), ...options });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} help
 */
const option = (name, label, help) =>
  html`<label class="run-option">
    <input type="checkbox" name=${name} /><span>${label}<br /><small class="muted">${help}</small></span>
  </label>`;

/** @param {string} model */
const commonFields = (model) =>
  html`${option("fresh", "Start over", "Sets the saved state aside, so that all input is read again.")}
    <label class="field">
      <span>Variables</span>
      <textarea
        name="variables"
        class="mono"
        rows="3"
        placeholder="NAME=VALUE"
        spellcheck="false"
        .value=${typedVariables.get(model) ?? ""}
      ></textarea>
      <small>One on each line, for <code>\${NAME}</code> in the model.</small>
    </label>`;

/** @param {string} model */
export const askToStart = (model) =>
  ask({
    title: `Start ${model}`,
    confirm: "Start",
    body: html`${option("once", "Run once", "Ends when what is there now has been read and delivered.")}
    ${commonFields(model)}`,
    submit: (answer) => startAsAnswered(model, answer, { once: answer.has("once") }),
  });

/** @param {string} model */
export function askToSubmit(model) {
  /** @type {Record<string, string>} */
  const last = { studio: location.origin, ...JSON.parse(localStorage.getItem(LAST_CLUSTER) ?? "{}") };
  const fields = [
    { name: "nimbus", label: "Nimbus", example: "nimbus.example.org:6627", required: true },
    {
      name: "checkpointDir",
      label: "State folder",
      example: "The model's checkPointDir",
      help: "A folder that all workers share, or an hdfs:// or s3:// URL.",
    },
    { name: "bind", label: "Address that listening nodes bind to", example: "The model's bindAddress" },
    {
      name: "studio",
      label: "This studio, as the workers reach it",
      required: true,
      help: "They send their figures, layers and notifications there.",
    },
  ];
  return ask({
    title: `Submit ${model} to a cluster`,
    confirm: "Submit",
    body: html`${fields.map(
      ({ name, label, example, help, required }) =>
        html`<label class="field">
          <span>${label}</span>
          <input name=${name} ?required=${required} placeholder=${example ?? ""} .value=${last[name] ?? ""} />
          <small ?hidden=${!help}>${help}</small>
        </label>`,
    )}
    ${option("replace", "Replace the running version", "Stops it at a last checkpoint, and takes over its state.")}
    ${commonFields(model)}`,
    submit: (answer) => {
      const cluster = Object.fromEntries(fields.map(({ name }) => [name, String(answer.get(name)).trim()]));
      localStorage.setItem(LAST_CLUSTER, JSON.stringify(cluster));
      return startAsAnswered(model, answer, { ...cluster, replace: answer.has("replace") });
    },
  });
}
