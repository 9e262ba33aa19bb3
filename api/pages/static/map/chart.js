// The map as the server says that the reader knows it (domains/services/map/chart.py).

import { Layout, nameOf, same } from "./hexes.js";

export const ROAD = 1, RIVER = 2, SEEN = 4, EXPLORED = 8;

function bytesOf(text) {
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let place = 0; place < letters.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

// `held` is the chart before, whose look need not be sent again.
export async function fetchChart({ map, viewAs }, held) {
  const url = new URL(`${map}/chart.json`, location.href);
  if (viewAs) url.searchParams.set("view_as", viewAs);
  if (held) url.searchParams.set("look", held.orientation);
  const reply = await fetch(url, { headers: { "X-Seen": "" } });
  if (!reply.ok) throw new Error(`The map was refused with ${reply.status}.`);
  const sent = await reply.json();
  return new Chart({ ...sent, address: { map, viewAs }, look: sent.look ?? held.look });
}

class Chart {
  constructor(sent) {
    Object.assign(this, sent);
    this.layout = new Layout(sent.orientation);
    this.stored = { terrain: bytesOf(sent.terrain), features: bytesOf(sent.features) };
    this.owners = new Map(sent.lands.flatMap((land) => land.cells.map((cell) => [cell, land])));
    const corners = this.columns ? [this.origin, [this.origin[0] + this.columns - 1, this.origin[1] + this.rows - 1]] : [];
    const hexes = [...corners, ...this.stamps.map(({ hex }) => hex)];
    this.box = this.layout.box(hexes.length ? hexes : [[1, 1]], 1.8);
    this.repaint([]);
  }

  #place([column, row]) {
    const x = column - this.origin[0], y = row - this.origin[1];
    return x >= 0 && x < this.columns && y >= 0 && y < this.rows ? y * this.columns + x : -1;
  }

  // Its place in the layers, or -1 if the reader has no such hex.
  cell(hex) {
    const place = this.#place(hex);
    return place >= 0 && this.terrain[place] ? place : -1;
  }

  terrainOf(cell) {
    return this.terrains[this.terrain[cell] - 1];
  }

  // What the server has, under the strokes that it has yet to confirm.
  repaint(strokes) {
    this.terrain = this.stored.terrain.slice();
    this.features = this.stored.features.slice();
    for (const { paint, hexes } of strokes) this.dab(paint, hexes.values());
  }

  dab({ terrain, extend, erase, set = 0, clear = 0 }, hexes) {
    const code = this.terrains.findIndex(({ name }) => name === terrain) + 1;
    for (const hex of hexes) {
      const cell = extend ? this.#place(hex) : this.cell(hex);
      if (cell < 0) continue;
      if (code || erase) this.terrain[cell] = code;
      this.features[cell] = (this.features[cell] & ~clear) | set;
    }
  }

  // The hexes that players have seen or explored, if there are any.
  found() {
    const hexes = [];
    this.features.forEach((features, cell) => {
      if (features & (SEEN | EXPLORED)) hexes.push([this.origin[0] + (cell % this.columns), this.origin[1] + Math.floor(cell / this.columns)]);
    });
    return hexes.length ? hexes : undefined;
  }

  stampsAt(hex) {
    return this.stamps.filter((stamp) => same(stamp.hex, hex));
  }

  describe(hex) {
    const cell = this.cell(hex), features = this.features[cell], land = this.owners.get(cell);
    const known = features & EXPLORED ? "" : features & SEEN ? "only seen" : "unknown to the players";
    const ground = [this.terrainOf(cell)?.name, features & ROAD && "road", features & RIVER && "river", known];
    return [
      nameOf(hex),
      this.names.find((each) => same(each.hex, hex))?.name,
      cell < 0 ? (this.whole ? "off the map" : "unknown") : ground.filter(Boolean).join(", "),
      ...this.stampsAt(hex).map(({ name, note }) => (note ? `${name} (${note})` : name)),
      land && `lands of ${land.name}`,
    ].filter(Boolean).join(" · ");
  }
}
