/** Stands in for a WebSocket that will not open, with plain HTTP requests. web/polling.py is its other end. */

export class Polling {
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onclose = null;
  /** The id that the gateway gave this tab. */
  #tab = "";
  #closing = new AbortController();
  /** Settles when the last message has gone. Each waits for the one before, so they arrive in order. */
  #sent = Promise.resolve();

  /** @param {string} url of the socket */
  constructor(url) {
    this.#listen(url).catch(() => this.onclose?.());
  }

  /** @param {string} message */
  send(message) {
    this.#sent = this.#sent
      .then(async () => {
        await this.#post(address("send"), { body: message });
      })
      .catch(() => this.onclose?.());
  }

  close() {
    this.#closing.abort();
    // If this is lost, the gateway closes the tab once it has been silent.
    if (this.#tab) this.#post(address("close"), { keepalive: true, signal: null }).catch(() => {});
  }

  /** Fetches one update after another, until a request fails or is aborted. @param {string} url */
  async #listen(url) {
    let response = await this.#post(url);
    this.#tab = response.headers.get("War-Tab") ?? "";
    for (let had = 1; ; had++) {
      const data = await response.text();
      this.onmessage?.({ data });
      response = await this.#post(`${address("next")}&had=${had}`);
    }
  }

  /** @param {string} url @param {RequestInit} options */
  async #post(url, options = {}) {
    const headers = { "War-Tab": this.#tab };
    const response = await fetch(url, { method: "POST", headers, signal: this.#closing.signal, ...options });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response;
  }
}

/** @param {"send" | "next" | "close"} errand */
function address(errand) {
  return `/polled/${errand}?language=${document.documentElement.lang}`;
}
