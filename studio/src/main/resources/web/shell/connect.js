import { html } from "lit";
import { api } from "./api.js";
import { ask } from "./dialog.js";
import { copyField, notice } from "./parts.js";

/** Shows the addresses and tokens with which other programs reach the live layers. */
export async function showConnections() {
  /** @type {{loopbackOnly: boolean, broadcast: string, read: string}} */
  const access = await api("GET", "/api/access");
  const dataflow = `${location.origin.replace(/^http/, "ws")}/iserver/services/LAYER/dataflow`;
  await ask({
    title: "Connect other programs",
    body: html`
      ${notice(
        "accent",
        access.loopbackOnly
          ? "The studio listens on this machine only. Programs here need no token; pages of another origin do."
          : "Other machines can reach the studio, so every program needs a token.",
      )}
      ${copyField("Send features (DataFlow)", `${dataflow}/broadcast?token=${access.broadcast}`)}
      ${copyField("Subscribe to a layer (DataFlow)", `${dataflow}/subscribe?token=${access.read}`)}
      ${copyField("Open in QGIS or GDAL (OGC API Features)", `${location.origin}/ogc?token=${access.read}`)}
      ${copyField("Watch a run that you start yourself", `TRACKLIGHT_STUDIO='${location.origin}/?token=${access.broadcast}'`)}
      <p class="muted">None of these tokens can edit or run a model.</p>
    `,
  });
}
