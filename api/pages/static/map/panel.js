// The panel is the server's. It is fetched for each hex, and watching.js and desk.js do the rest.

const part = () => document.getElementById("overview");
const shownHex = () => document.getElementById("panel")?.dataset.hex;

export class Panel {
  // What was typed for another hex waits for the reader to come back.
  #typed = new Map();
  #asking;

  // `shown` takes the panel's element and whether it was sought, and `failed` what went wrong.
  constructor({ map, viewAs }, shown, failed) {
    Object.assign(this, { map, viewAs, shown, failed, query: new URLSearchParams(location.search) });
    document.addEventListener("htmx:load", ({ target }) => target === part() && !this.#asking && this.#tell());
    document.addEventListener("submit", (event) => event.target.matches("[data-panel]") && this.#send(event, event.target));
    document.addEventListener("change", (event) => event.target.matches("[data-measure] :is([type=radio], [type=checkbox])") && this.#send(event, event.target.form));
    document.addEventListener("click", (event) => this.#follow(event));
  }

  #send(event, form) {
    event.preventDefault();
    this.load(new FormData(form), { sought: true });
  }

  #follow(event) {
    const link = event.target.closest("#side a[href]");
    if (link?.pathname !== this.map || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const query = new URLSearchParams(link.search);
    if ((query.get("view_as") ?? this.viewAs) !== this.viewAs) return;
    event.preventDefault();
    this.load(query, { sought: true });
  }

  #tell(sought) {
    // On the table's screen, a link would open the GM's own page.
    for (const link of this.viewAs ? part().querySelectorAll("a[href]") : []) if (link.pathname !== this.map) link.removeAttribute("href");
    this.shown(document.getElementById("panel"), sought);
  }

  start() {
    this.#tell();
  }

  refresh() {
    if (!this.#asking) return this.load(this.query, { quiet: true });
  }

  // `wait` is in milliseconds, for a reader who may be only passing through.
  async load(asked, { sought, wait, quiet }) {
    const query = (this.query = new URLSearchParams(asked)), asking = new AbortController();
    if (this.viewAs) query.set("view_as", this.viewAs);
    this.#asking?.abort();
    this.#asking = asking;
    part()?.setAttribute("aria-busy", "true");
    try {
      if (wait) await new Promise((go) => setTimeout(go, wait));
      const reply = await fetch(`${this.map}?${query}`, { headers: { "X-Seen": "" }, signal: asking.signal });
      const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("overview");
      if (asking.signal.aborted) return;
      if (reply.status >= 500) throw new Error(reply.statusText);
      if (!fresh || !part()) return location.reload();
      this.query = new URL(reply.url).searchParams;
      history.replaceState(null, "", reply.url.replace(/\?$/, ""));
      this.#swap(fresh);
      this.#tell(sought);
    } catch {
      if (!asking.signal.aborted && !quiet) this.failed("The server does not answer, so the panel is not that of the chosen hex.");
    } finally {
      if (this.#asking === asking) {
        this.#asking = undefined;
        part()?.removeAttribute("aria-busy");
      }
    }
  }

  #swap(fresh) {
    const old = part(), focused = old.contains(document.activeElement) && document.activeElement;
    const written = stopsOf(old).some((control) => control.form?.getAttribute("method") === "post" && isTyped(control));
    if (written) this.#typed.set(shownHex(), old);
    htmx.trigger(old, "htmx:abort");
    old.replaceWith(fresh);
    htmx.process(fresh);
    keepFolds(old, fresh);
    const typed = this.#typed.get(shownHex());
    if (typed) {
      this.#typed.delete(shownHex());
      for (const form of typed.querySelectorAll("[data-measure]")) form.remove();
      keepFolds(typed, fresh);
      keepTyping(typed, fresh);
    }
    htmx.trigger(fresh, "htmx:load");
    if (focused) (stopsOf(fresh).find((stop) => stopName(stop) === stopName(focused)) ?? fresh.parentElement).focus({ preventScroll: true });
  }
}
