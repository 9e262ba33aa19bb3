// The hand that moves domains and sites: by dragging, or by a tap on the thing and another on its hex.

import { swatch } from "./figures.js";
import { nameOf, nameable, same } from "./hexes.js";
import { complain, say } from "./screen.js";

const movable = ({ kind }) => kind === "domain" || kind === "site";

export class Hand {
  // What the next tap puts down. One that is not on the map has no `hex`.
  #held;
  // What has been put down, by id, until the chart has it there.
  moved = new Map();

  constructor(viewport, sender, tray) {
    Object.assign(this, { viewport, sender, tray });
    tray.addEventListener("pointerdown", (event) => this.#dragFromTray(event));
  }

  get #unplaced() {
    return this.viewport.chart.unplaced.filter(({ id }) => !this.moved.has(id)).map((thing) => ({ ...thing, hex: undefined }));
  }

  showTray() {
    const focused = this.tray.contains(document.activeElement) && document.activeElement.value;
    this.tray.replaceChildren(
      ...this.#unplaced.map((thing) => {
        const button = Object.assign(document.createElement("button"), { type: "button", value: thing.id, ariaPressed: thing.id === this.#held?.id });
        button.append(swatch([this.viewport.chart.figures[thing.figure]], thing.colour, 58), thing.name);
        button.addEventListener("click", () => {
          this.#hold(thing);
          this.viewport.element.focus({ preventScroll: true });
        });
        return button;
      }),
    );
    [...this.tray.children].find(({ value }) => value === focused)?.focus();
  }

  #hold(thing) {
    this.#held = thing;
    if (thing) say(`Choose a hex for ${thing.name}.`);
    for (const button of this.tray.children) button.ariaPressed = button.value === thing?.id;
    this.viewport.redrawMarks();
  }

  enter() {
    this.#hold(this.#unplaced[0]);
  }

  drop() {
    this.#hold(undefined);
  }

  // Pressed again, a hex offers the next of the things in it.
  press(hex, nearest) {
    const here = this.viewport.chart.stampsAt(hex).filter(movable), held = this.#held;
    if (held && !same(held.hex, hex)) return this.#put(held, hex);
    const next = held ? here[here.findIndex(({ id }) => id === held.id) + 1] : (nearest ?? here[0]);
    this.#hold(next);
    if (!next) say(this.viewport.chart.describe(hex));
  }

  begin(hex, { lng, lat }) {
    const { chart } = this.viewport, [x, y] = chart.layout.centre(hex);
    const far = ({ at }) => Math.hypot(x + at[0] / chart.look.radius - lng, y + at[1] / chart.look.radius - lat);
    const [thing] = chart.stampsAt(hex).filter(movable).sort((one, other) => far(one) - far(other)), before = this.#held;
    let last;
    return thing && {
      enter: (next) => ([this.#held, last] = [thing, next]),
      end: () => (!last ? this.press(hex, thing) : same(last, hex) ? this.#hold(before) : this.#put(thing, last)),
      cancel: () => this.#hold(before),
    };
  }

  #dragFromTray(event) {
    const button = event.target.closest("button"), thing = this.#unplaced.find(({ id }) => id === button?.value), { element } = this.viewport;
    if (!thing) return;
    // A finger's events would otherwise all go to the button, and the map would not show where it is.
    event.target.releasePointerCapture(event.pointerId);
    this.#hold(thing);
    const ended = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (end) => {
        ended.abort();
        if (type === "pointerup" && element.contains(end.target)) this.#put(thing, this.viewport.hexUnder(end));
      }, { signal: ended.signal });
    }
  }

  draw(sheet, pointed) {
    for (const thing of this.moved.values()) sheet.mark(thing);
    if (this.#held?.hex) sheet.outline([this.#held.hex]);
    if (!this.#held || !pointed) return;
    sheet.outline([pointed]);
    sheet.mark({ ...this.#held, hex: pointed, at: [0, 0], size: 1, alpha: 0.85 });
  }

  #put(thing, hex, offersBack = true) {
    if (hex && !nameable(hex)) return complain(`${thing.name} was not moved. That is off the map.`);
    const put = { ...thing, hex, at: [0, 0], size: 1 }, [from, to] = [thing.hex, hex].map((each) => (each ? nameOf(each) : ""));
    const [path, fields] = thing.kind === "domain" ? ["/place", { domain_id: thing.id }] : [`/sites/${thing.id}/move`, {}];
    const shown = thing.hex ? { "_shown:hex": JSON.stringify(from) } : {};
    if (hex) this.moved.set(thing.id, put);
    this.showTray();
    this.#hold(offersBack && !thing.hex ? this.#unplaced[0] : undefined);
    this.sender.queue(async () => {
      const reply = await this.sender.send(path, { ...fields, ...shown, hex: to });
      put.reply = reply;
      if (reply.refused) {
        this.forget([put]);
        if (!thing.hex) this.#hold(thing);
        return complain(`${thing.name} was not moved. ${reply.refused}`);
      }
      const back = offersBack && (thing.hex || thing.kind === "domain") && { label: "Put it back", take: () => this.#put(put, thing.hex, false) };
      say(`${reply.message}${this.#held ? ` Choose a hex for ${this.#held.name}.` : ""}`, back || undefined);
    });
  }

  forget(things) {
    for (const thing of things) if (this.moved.get(thing.id) === thing) this.moved.delete(thing.id);
    this.showTray();
    this.viewport.redrawMarks();
  }
}
