// The folder's models, and the latest run of the chosen one.
import { html, nothing } from "lit";
import "../graph/model-graph.js";
import { api, ApiError, encodePath, isModel, listFiles } from "../shell/api.js";
import { compact, count, time } from "../shell/format.js";
import { loadStyle } from "../shell/load.js";
import { linkTo } from "../shell/pages.js";
import { emptyState, icon, notice, tabs, toastError } from "../shell/parts.js";
import { Page } from "../shell/view.js";
import { askToStart, askToSubmit, start } from "./orders.js";
import { lettersPanel, logPanel, nodesPanel, outputPanel } from "./panels.js";
import { figuresOf, rate, STATES, troubleOf } from "./run.js";

/** @import { Tone } from "../shell/parts.js" */
/** @import { Run, Summary } from "./run.js" */

await loadStyle("/ui/runs/runs.css");

/** @type {Partial<Record<Summary["state"], string>>} */
const EXPLANATIONS = {
  SUBMITTED: "Nimbus has the topology. Its figures show once its workers have started, if they can reach this studio.",
  SILENT: "Its workers have stopped reporting, so these are their last figures.",
};

class RunsPage extends Page {
  /** @type {string[] | undefined} */
  #models;
  /** @type {Summary[]} */
  #summaries = [];
  /** @type {Run | undefined} */
  #run;
  /** @type {"nodes" | "letters" | "log" | "output" | undefined} unset until the user chooses */
  #tab;
  /** @type {string | null} */
  #node = null;

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.every(1000, () => this.#refresh());
  }

  get #path() {
    return `/api/runs/${encodePath(this.argument)}`;
  }

  async #refresh() {
    try {
      const models = this.#models ?? (await listFiles()).files.map(({ path }) => path).filter(isModel);
      this.#summaries = await api("GET", "/api/runs");
      this.#run = this.#summaries.some(({ id }) => id === this.argument) ? await api("GET", this.#path) : undefined;
      this.#models = models;
      const first = this.#summaries.find(({ state }) => state === "RUNNING")?.id ?? this.#ids()[0];
      if (!this.argument && first && this.isConnected) location.replace(linkTo("runs", first));
      this.requestUpdate();
    } catch (error) {
      // The frame tells of a studio that is away.
      if (!(error instanceof ApiError)) throw error;
    }
  }

  #ids() {
    return [...new Set([...(this.#models ?? []), ...this.#summaries.map(({ id }) => id)])].sort();
  }

  /** @param {Promise<unknown>} action */
  async #do(action) {
    await action.catch(toastError);
    await this.#refresh();
  }

  /** @param {string | null} node */
  #showLetters(node) {
    this.#node = node;
    this.#tab = "letters";
    this.requestUpdate();
  }

  /** @override */
  render() {
    if (!this.#models) return nothing;
    if (this.#ids().length === 0) {
      return html`<header class="page-header"><h1>Runs</h1></header>
        ${emptyState({
          icon: "activity",
          title: "There is no model to run",
          text: "Draw one in the editor, or put a .streaming file in the studio's folder.",
          actions: html`<a class="button primary" href=${linkTo("editor")}>Open the editor</a>`,
        })}`;
    }
    return html`<div class="split">
      <nav class="sidebar" aria-label="Models">
        <header class="page-header"><h1>Runs</h1></header>
        <div class="run-list">${this.#ids().map((id) => this.#listItem(id))}</div>
      </nav>
      <section class="run-main">${this.argument ? [this.#header(), this.#body()] : nothing}</section>
    </div>`;
  }

  /** @param {string} id */
  #listItem(id) {
    const summary = this.#summaries.find((each) => each.id === id);
    const { label, tone } = STATES[summary?.state ?? "NONE"];
    return html`<a class="list-item" href=${linkTo("runs", id)} aria-current=${id === this.argument} title=${id}>
      <span class="dot ${tone}"></span>
      <div>
        <span class="ellipsis">${id.replace(/\.streaming$/i, "")}</span>
        <small class="muted">${label}${summary?.cluster ? " · cluster" : ""}</small>
      </div>
    </a>`;
  }

  #header() {
    const model = this.argument;
    const summary = this.#run?.summary;
    const { label, tone } = STATES[summary?.state ?? "NONE"];
    const elsewhere = summary?.state === "RUNNING" && !summary.stoppable && !summary.cluster;
    const stop = html`<button class="button danger" @click=${() => this.#do(api("DELETE", this.#path))}>
      ${icon("square")}${summary?.state === "STOPPING" ? "Stop at once" : "Stop"}
    </button>`;
    const starters = html`
      <button class="button" @click=${() => this.#do(askToSubmit(model))}>${icon("server")}Submit to a cluster</button>
      <button
        class="button icon-only"
        aria-label="Start with options"
        title="Start with options"
        @click=${() => this.#do(askToStart(model))}
      >
        ${icon("sliders-horizontal")}
      </button>
      <button class="button primary" @click=${() => this.#do(start(model))}>${icon("play")}Start</button>
    `;
    const known = this.#models?.includes(model);
    return html`<header class="page-header">
      <h1 class="ellipsis">${model}</h1>
      <span class="badge ${tone}" role="status" aria-label="State">${label}</span>
      <span class="muted spacer">
        ${summary ? `${summary.cluster ? "On a cluster" : "On this machine"}, from ${time(summary.since)}` : ""}
        ${elsewhere ? "· Ctrl-C in its terminal stops it" : ""}
      </span>
      ${known ? html`<a class="button quiet" href=${linkTo("editor", model)}>${icon("pencil")}Edit</a>` : nothing}
      ${summary?.stoppable ? stop : known && !elsewhere ? starters : nothing}
    </header>`;
  }

  #body() {
    const run = this.#run;
    if (!run) {
      return this.#models?.includes(this.argument)
        ? emptyState({
            icon: "play",
            title: "Ready to run",
            text: "Start it to see each node's rate, rejections and errors. It resumes from its last checkpoint, if it has one.",
          })
        : emptyState({ icon: "file-question", title: "There is no such model", text: "Choose one on the left." });
    }
    const explanation = EXPLANATIONS[run.summary.state];
    const failed = run.summary.state === "FAILED";
    return html`${explanation ? notice("accent", explanation) : nothing}
    ${failed ? notice("bad", run.log?.match(/^.*\berror: .*$/m)?.[0] ?? "The run ended before it had delivered everything.") : nothing}
    ${run.nodes.length > 0 ? [this.#totals(run), this.#graph(run)] : nothing} ${this.#details(run)}`;
  }

  /** @param {Run} run */
  #totals(run) {
    /**
     * @param {string | null} kind
     * @param {"in" | "out" | "inRate" | "rejected"} figure
     */
    const sum = (kind, figure) =>
      run.nodes.reduce((total, node) => total + (kind === null || node.kind === kind ? node[figure] : 0), 0);
    const totals = [
      ["Rate", rate(sum("receiver", "inRate"))],
      ["Read", count(sum("receiver", "in"))],
      ["Written", count(sum("sender", "out"))],
      ["Rejected", count(sum(null, "rejected")), sum(null, "rejected") > 0 ? "warn" : ""],
    ];
    return html`<dl class="run-totals">
      ${totals.map(
        ([label, value, tone]) =>
          html`<div class=${tone ?? ""}>
            <dt>${label}</dt>
            <dd class="number">${value}</dd>
          </div>`,
      )}
    </dl>`;
  }

  /** @param {Run} run */
  #graph(run) {
    const nodes = run.nodes.map((node) => {
      const trouble = troubleOf(run, node.name);
      /** @type {Tone | undefined} */
      const tone = trouble ? "bad" : node.rejected > 0 ? "warn" : undefined;
      const badge = trouble ? "!" : node.rejected > 0 ? compact(node.rejected) : undefined;
      const tip = trouble?.text ?? (node.rejected > 0 ? "Click for its dead letters" : undefined);
      return {
        id: node.name,
        className: node.className,
        group: node.kind,
        detail: figuresOf(run, node),
        tone,
        badge,
        tip,
      };
    });
    const edges = run.nodes.flatMap(({ name, inputs }) => inputs.map((from) => ({ from, to: name })));
    /** @param {CustomEvent<{node?: string}>} event */
    const pick = ({ detail }) => {
      const rejects = run.nodes.some(({ name, rejected }) => name === detail.node && rejected > 0);
      this.#node = rejects ? (detail.node ?? null) : null;
      this.#tab = rejects ? "letters" : "nodes";
      this.requestUpdate();
    };
    return html`<div class="run-graph">
      <tl-model-graph
        .nodes=${nodes}
        .edges=${edges}
        .selected=${this.#node ?? undefined}
        @pick=${pick}
      ></tl-model-graph>
    </div>`;
  }

  /** @param {Run} run */
  #details(run) {
    const rejected = run.nodes.reduce((total, node) => total + node.rejected, 0);
    const tab = this.#tab ?? (run.nodes.length === 0 || run.summary.state === "FAILED" ? "log" : "nodes");
    const panels = {
      nodes: () => nodesPanel(run, (node) => this.#showLetters(node)),
      letters: () => lettersPanel(run, this.#node, () => this.#showLetters(null)),
      log: () => logPanel(run),
      output: () => outputPanel(run),
    };
    const badge = rejected > 0 ? html`<span class="badge warn number">${count(rejected)}</span>` : nothing;
    return html`<div class="run-details">
      ${tabs(
        [
          { id: "nodes", label: "Nodes" },
          { id: "letters", label: "Dead letters", badge },
          { id: "log", label: "Log" },
          { id: "output", label: "Console" },
        ],
        tab,
        (chosen) => {
          this.#tab = chosen;
          this.#node = null;
          this.requestUpdate();
        },
      )}
      <div role="tabpanel">${panels[tab]()}</div>
    </div>`;
  }
}

customElements.define("tl-runs-page", RunsPage);
