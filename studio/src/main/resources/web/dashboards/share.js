import { html, nothing } from "lit";
import { api } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { linkTo } from "../shell/pages.js";
import { copyField, icon, notice, toast, toastError } from "../shell/parts.js";

/** @typedef {import("./types.js").Saved} Saved */

/**
 * Makes, shows and revokes a dashboard's read-only link.
 * @param {string} id
 * @returns {Promise<string | null>} the link's token afterwards
 */
export async function share(id) {
  const path = `/api/dashboards/${encodeURIComponent(id)}`;
  /** @type {[Saved, {loopbackOnly: boolean}]} */
  const [{ dashboard, link: before }, { loopbackOnly }] = await Promise.all([
    api("GET", path),
    api("GET", "/api/access"),
  ]);
  const layers = [...new Set(dashboard.widgets.flatMap((widget) => widget.layers))];
  const terms = html`<p>
      Anyone with the link can watch this dashboard, and read all the data and history of its
      layers${layers.length ? html`: <b>${layers.join(", ")}</b>` : nothing}. They can change nothing.
    </p>
    ${
      loopbackOnly
        ? notice(
            "accent",
            html`The studio listens on this machine only. Start it with <code>--bind</code> for others to reach it.`,
          )
        : nothing
    }`;
  const title = "Share the dashboard";
  let link = before;
  if (!link) {
    await ask({
      title,
      body: terms,
      confirm: "Create a link",
      submit: async () => ({ link } = await api("POST", `${path}/link`)),
    });
  }
  if (!link) return null;
  const url = `${location.origin}/${linkTo("shared", "", { token: link })}`;
  // It is no submit button, so that Enter in the link's field revokes nothing.
  const revoke = async (/** @type {{target: HTMLElement}} */ { target }) => {
    ({ link } = await api("DELETE", `${path}/link`));
    toast("The link no longer works.");
    target.closest("dialog")?.close();
  };
  await ask({
    title,
    body: html`${copyField("Read-only link", url)}
      <div class="row">
        <a class="button small" href=${url} target="_blank" rel="noopener">${icon("external-link")}Open</a>
        <button
          type="button"
          class="button small danger"
          @click=${(/** @type {any} */ event) => revoke(event).catch(toastError)}
        >
          ${icon("unlink")}Revoke the link
        </button>
      </div>
      ${terms}`,
  });
  return link;
}
