import { api, messageOf } from "../shell/api.js";

const PAUSE_MILLIS = 150;

/**
 * Keeps the server's answer to a question that changes as the user types. One request is under way at most.
 * @template Answer
 */
export class Analysis {
  /** To the last question that was answered. @type {Answer | undefined} */
  answer;
  failure = "";
  #path;
  #changed;
  /** @type {object | undefined} */
  #next;
  /** @type {Promise<void> | undefined} */
  #working;

  /**
   * @param {string} path
   * @param {() => void} changed
   */
  constructor(path, changed) {
    this.#path = path;
    this.#changed = changed;
  }

  /** Whether the answer is out of date. */
  get busy() {
    return this.#working !== undefined;
  }

  async settled() {
    await this.#working;
    return this.answer;
  }

  /** @param {object} question */
  ask(question) {
    this.#next = question;
    this.#working ??= this.#work();
  }

  async #work() {
    while (this.#next) {
      await new Promise((wake) => setTimeout(wake, this.answer || this.failure ? PAUSE_MILLIS : 0));
      const question = this.#next;
      this.#next = undefined;
      try {
        this.answer = await api("POST", this.#path, question);
        this.failure = "";
      } catch (error) {
        this.failure = messageOf(error);
      }
      this.#changed();
    }
    this.#working = undefined;
    this.#changed();
  }
}
