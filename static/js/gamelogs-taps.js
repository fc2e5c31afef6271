// Sends taps to the site one after another, and says so when it cannot be reached.

const PATIENCE_MS = 15000;

export const fieldsOf = ({ target: form, submitter }) => [
  ...new FormData(form),
  ...(submitter?.name ? [[submitter.name, submitter.value]] : []),
  ...(submitter?.dataset.phrases ? [["known", submitter.dataset.phrases]] : []),
];

// The page may have come from the worker's cache, with a token that is nobody's.
export const csrfToken = (root) => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? root.dataset.csrf;

export class Taps {
  queue = [];

  // `state` gives the fields that go with every tap, and `show` takes the answer and its tap.
  constructor(root, { state, show }) {
    Object.assign(this, { root, state, show, trouble: root.querySelector("#trouble") });
    this.trouble.addEventListener("close", () => {
      if (this.trouble.returnValue === "retry") this.sendNext();
      else this.queue = [];
    });
    this.trouble.querySelector("[data-retry]").addEventListener("click", () => this.trouble.close("retry"));
  }

  get isBusy() {
    return this.queue.length > 0;
  }

  // A `quiet` tap that fails is dropped without a word.
  send(fields, { quiet = false } = {}) {
    this.queue.push({ fields, quiet });
    if (this.queue.length === 1) this.sendNext();
  }

  async sendNext() {
    this.root.setAttribute("aria-busy", "true");
    const [{ fields, quiet }] = this.queue;
    const { html, trouble } = await this.fetch(fields);
    if (trouble && !quiet) return this.explain(trouble);
    this.queue.shift();
    if (this.queue.length) queueMicrotask(() => this.sendNext());
    else this.root.removeAttribute("aria-busy");
    if (!trouble) this.show(html, fields);
  }

  async fetch(fields) {
    try {
      const response = await fetch(this.root.dataset.url, {
        method: "POST",
        body: new URLSearchParams([...fields, ...Object.entries(this.state())]),
        headers: { "X-CSRFToken": csrfToken(this.root) },
        signal: AbortSignal.timeout?.(PATIENCE_MS),
      });
      if (response.ok) return { html: await response.text() };
      return { trouble: response.status === 429 ? "busy" : "failed" };
    } catch {
      return { trouble: "offline" };
    }
  }

  // The tap stays in the queue until the child tries again, or closes the message.
  explain(reason) {
    const message = this.trouble.querySelector("[data-offline]");
    message.textContent = message.dataset[reason];
    this.root.removeAttribute("aria-busy");
    this.trouble.returnValue = "";
    this.trouble.showModal();
  }
}
