// Saving, running and leaving a model, with the questions that they may raise.
import { start } from "../runs/orders.js";
import { ApiError } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { linkTo } from "../shell/pages.js";

/** @import { Draft } from "./draft.js" */

/** @type {(error: unknown, status: number) => boolean} */
const hasStatus = (error, status) => error instanceof ApiError && error.status === status;

/**
 * @param {Draft} draft
 * @returns {Promise<boolean>} whether the draft is now on disk
 */
export async function save(draft) {
  try {
    await draft.save();
    return true;
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
  }
  const theirs = await draft.readFile().catch((error) => (hasStatus(error, 404) ? null : Promise.reject(error)));
  const answer = await ask(
    theirs
      ? {
          title: "The file was changed elsewhere",
          body: `${draft.path} is no longer as you opened it. If you take the file's text, Undo brings yours back.`,
          confirm: "Take the file's text",
          others: ["Overwrite it"],
        }
      : { title: "The file is gone", body: `${draft.path} was moved or deleted.`, confirm: "Save it again" },
  );
  if (!answer) return false;
  if (theirs && answer.get("choice") !== "Overwrite it") {
    draft.adopt(theirs);
    return false;
  }
  await draft.save(theirs?.version ?? null);
  return true;
}

/** @param {Draft} draft */
export async function run(draft) {
  await start(draft.path);
  location.hash = linkTo("runs", draft.path);
}

/** @param {Draft} draft */
export async function mayLeave(draft) {
  if (!draft.unsaved) return true;
  const answer = await ask({
    title: "Save your changes?",
    body: `${draft.path} has changes that are not saved.`,
    confirm: "Save",
    others: ["Discard"],
  });
  return answer !== null && (answer.get("choice") === "Discard" || save(draft));
}
