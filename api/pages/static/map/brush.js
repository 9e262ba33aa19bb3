// The brush. A stroke is drawn at once, and stays only if the server takes it.

import { EXPLORED, RIVER, ROAD, SEEN } from "./chart.js";
import { paint } from "./figures.js";
import { nameOf, nameable } from "./hexes.js";
import { complain, say } from "./screen.js";

// What is sent for each choice, and how it is shown meanwhile.
const PAINTS = {
  road: { fields: { road: true }, set: ROAD },
  "no-road": { fields: { road: false }, clear: ROAD },
  river: { fields: { river: true }, set: RIVER },
  "no-river": { fields: { river: false }, clear: RIVER },
  erase: { fields: { erase: true }, erase: true },
};
const STATES = { unknown: 0, seen: SEEN, explored: EXPLORED };
export const TERRAIN = "terrain:";

export class Brush {
  // Those that the chart does not have yet.
  strokes = [];
  // The id of the one that the server would take back.
  latest;

  constructor(viewport, sender, choices) {
    Object.assign(this, { viewport, sender, choices });
  }

  get reach() {
    return Number(this.choices.reach.value);
  }

  #paint() {
    const chosen = this.choices.paint.value, terrain = chosen.slice(TERRAIN.length), extend = this.choices.extend.checked;
    return { path: "/paint", ...(PAINTS[chosen] ?? { fields: { terrain, extend }, terrain, extend }) };
  }

  // The chart has what all the players know, so a stroke for one of them does not show on it.
  // A wide brush of "seen" is drawn around what is explored, and must not take that away.
  #fog() {
    const state = this.choices.fog.value, player = this.choices.player_ids?.value;
    if (player) return { path: "/reveal", fields: { state, player_ids: player }, outlined: true };
    return { path: "/reveal", fields: { state }, set: STATES[state], clear: SEEN | EXPLORED, spares: state === "seen" ? EXPLORED : 0 };
  }

  tool(kind) {
    const begin = (hex) => this.#begin(kind === "fog" ? this.#fog() : this.#paint(), hex);
    return { begin, press: (hex) => begin(hex).end(), draw: (sheet, hex) => this.#draw(sheet, hex) };
  }

  #draw(sheet, pointed) {
    const { chart } = this.viewport;
    for (const { paint: { terrain, extend, outlined }, hexes } of this.strokes) {
      const own = extend && chart.terrains.find(({ name }) => name === terrain)?.colour;
      for (const hex of own ? hexes.values() : []) if (chart.cell(hex) < 0) paint(sheet.pen, chart.look.ground, ...sheet.pixelOf(hex), sheet.scale(), { own });
      if (outlined) sheet.outline([...hexes.values()]);
    }
    if (pointed) sheet.outline(chart.layout.within(pointed, this.reach));
  }

  #begin(paint, first) {
    const stroke = { paint, hexes: new Map() }, { viewport, reach } = this;
    const dab = (centre) => {
      const { chart } = viewport, under = chart.layout.within(centre, reach);
      const takes = (hex) => (paint.extend ? nameable(hex) : chart.cell(hex) >= 0 && !(chart.features[chart.cell(hex)] & paint.spares));
      const fresh = under.filter((hex) => !stroke.hexes.has(nameOf(hex)) && takes(hex));
      for (const hex of fresh) stroke.hexes.set(nameOf(hex), hex);
      chart.dab(paint, fresh);
      if (fresh.length) viewport.redraw(chart.layout.box(fresh, 3));
    };
    let last = first;
    this.strokes.push(stroke);
    dab(first);
    return {
      enter(hex) {
        viewport.chart.layout.line(last, hex).forEach(dab);
        last = hex;
      },
      cancel: () => this.forget([stroke]),
      end: () => (stroke.hexes.size ? this.#send(stroke) : this.forget([stroke])),
    };
  }

  forget(strokes) {
    this.strokes = this.strokes.filter((each) => !strokes.includes(each));
    this.viewport.chart.repaint(this.strokes);
    this.viewport.redraw();
  }

  #send(stroke) {
    stroke.sent = true;
    this.sender.queue(async () => {
      const reply = await this.sender.send(stroke.paint.path, { ...stroke.paint.fields, hexes: [...stroke.hexes.keys()].join(" ") });
      stroke.reply = reply;
      if (reply.refused) {
        this.forget([stroke]);
        return complain(`That stroke was not saved. ${reply.refused}`);
      }
      this.latest = reply.latest;
      say(reply.message);
    });
  }

  takeBack() {
    // If that one comes to nothing, the one before it must not go in its place.
    const underWay = this.strokes.findLast(({ sent, reply }) => sent && !reply);
    this.sender.queue(async () => {
      if (underWay && !underWay.reply.made) return;
      if (!this.latest) return say("There is no stroke to take back.");
      const reply = await this.sender.send(`/strokes/${this.latest}/take-back`);
      if (reply.refused) return complain(`The stroke was not taken back. ${reply.refused}`);
      this.latest = reply.latest;
      say(reply.message);
    });
  }
}
