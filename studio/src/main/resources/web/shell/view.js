import { LitElement } from "lit";

/** An element that renders into the page itself, so that the shared styles and labels reach it. */
export class View extends LitElement {
  #life = new AbortController();

  /** @override */
  createRenderRoot() {
    return this;
  }

  /** Is aborted when the element leaves the page. Give it to listeners and requests. */
  get signal() {
    return this.#life.signal;
  }

  /** @override */
  connectedCallback() {
    if (this.signal.aborted) this.#life = new AbortController();
    super.connectedCallback();
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#life.abort();
  }

  /**
   * Does the work now, and again that long after each time, while the element is in a tab that can be seen.
   * @param {number} millis
   * @param {() => unknown} work catches its own failures
   */
  async every(millis, work) {
    const { signal } = this;
    await work();
    while (!signal.aborted) {
      await new Promise((wake) => setTimeout(wake, millis));
      if (!signal.aborted && !document.hidden) await work();
    }
  }
}

/** What the frame shows for `#/NAME/ARGUMENT?query`. Another argument makes a new element; another query does not. */
export class Page extends View {
  /** Decoded, and set before the element is connected. */
  argument = "";

  query = new URLSearchParams();

  /** A page with unsaved work asks the user here. */
  async mayLeave() {
    return true;
  }
}
