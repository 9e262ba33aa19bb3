// A GM's changes go to the server one at a time, in the order in which they were made.

const PATIENCE_MS = 15000;

export class Sender {
  #last = Promise.resolve();
  waiting = 0;

  // `settled` is called whenever nothing more waits.
  constructor(map, token, settled) {
    Object.assign(this, { map, token, settled });
  }

  // `work` is called in its turn.
  queue(work) {
    this.waiting++;
    this.#last = this.#last.then(work).finally(() => --this.waiting || this.settled());
  }

  // Gives the server's reply, or { refused } with the reason.
  async send(path, fields = {}) {
    const body = new URLSearchParams({ ...fields, _token: this.token });
    try {
      const reply = await fetch(this.map + path, { method: "POST", body, headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (reply.ok) return await reply.json();
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      return { refused: page.querySelector("main .card p")?.textContent ?? `The server answered with error ${reply.status}.` };
    } catch {
      return { refused: "The server did not answer." };
    }
  }
}
