// What lies over the ground: ways, marks, names, and whatever the reader has chosen. See ground.js for `frame`.

import { fontOf, paint, stamp } from "./figures.js";
import { nameOf } from "./hexes.js";

// Marks are drawn as if a hex's side had at least so many CSS pixels, so that they can be found from afar.
const LEAST_SIDE = { domain: 19, siege: 19, army: 21, sighting: 21, site: 16, rumour: 16, way: 20 };
// More marks than this in view would hide the map, so they stay smaller.
const CROWD = 150;
// Names are written in this order, each from a side of so many CSS pixels, unless it would cover another.
const NAMED_FROM = { domain: 0, army: 9, site: 9, hex: 13 };
const TYPE = { least: 13, most: 26 }, MOST_NAMES = 250, LONGEST_NAME = 32;

export class Sheet {
  constructor(pen, chart, frame) {
    Object.assign(this, { pen, chart, frame, look: chart.look, density: frame.pixels / frame.points });
  }

  pixelOf(hex) {
    const [x, y] = this.chart.layout.centre(hex), { left, top, pixels } = this.frame;
    return [(x - left) * pixels, (y - top) * pixels];
  }

  holds(hex) {
    const [x, y] = this.chart.layout.centre(hex), { left, top, right, bottom } = this.frame;
    return x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1;
  }

  scale(leastSide = 0) {
    return (Math.max(this.frame.points, leastSide) * this.density) / this.look.radius;
  }

  #markScale(kind) {
    return this.scale((LEAST_SIDE[kind] ?? 0) * (this.crowded ? 0.35 : 1));
  }

  way(hexes, colour = this.look.selection.at(-1).stroke) {
    if (hexes.length < 2) return;
    const path = new Path2D(), scale = this.scale(LEAST_SIDE.way);
    for (const hex of hexes) path.lineTo(...this.pixelOf(hex).map((each) => each / scale));
    paint(this.pen, this.look.route, 0, 0, scale, { own: colour, path });
  }

  // A line around some hexes, or around one, large enough to be seen.
  outline(hexes) {
    if (hexes.length === 1) return paint(this.pen, this.look.selection, ...this.pixelOf(hexes[0]), this.scale(7), { thinnest: 2 * this.density });
    const inside = new Set(hexes.map(nameOf)), path = new Path2D(), scale = this.scale();
    for (const hex of hexes.filter((each) => this.holds(each))) {
      const [x, y] = this.pixelOf(hex).map((each) => each / scale);
      this.chart.layout.neighbours(hex).forEach((neighbour, side) => {
        if (inside.has(nameOf(neighbour))) return;
        const [dx, dy] = this.look.sides[side], half = Math.tan(Math.PI / 6);
        path.moveTo(x + dx - dy * half, y + dy + dx * half);
        path.lineTo(x + dx + dy * half, y + dy - dx * half);
      });
    }
    paint(this.pen, this.look.selection, 0, 0, scale, { path, thinnest: 2 * this.density });
  }

  mark({ kind, hex, figure, colour, at = [0, 0], size = 1, alpha = 1 }) {
    const [x, y] = this.pixelOf(hex), scale = this.#markScale(kind);
    this.pen.globalAlpha = alpha;
    stamp(this.pen, this.chart.figures[figure], x + at[0] * scale, y + at[1] * scale, scale * size, { own: colour });
    this.pen.globalAlpha = 1;
  }

  ways() {
    for (const { hex, way, colour } of this.chart.stamps) this.way([hex, ...way], colour);
  }

  marks(named) {
    const stamps = this.chart.stamps.filter(({ hex }) => this.holds(hex));
    this.crowded = stamps.length > CROWD;
    for (const each of stamps) this.mark(each);
    if (named) this.names([...stamps, ...this.chart.names.filter(({ hex }) => this.holds(hex))]);
  }

  names(things) {
    const { pen } = this, taken = [];
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", strokeStyle: this.look.halo });
    for (const [style, from] of Object.entries(NAMED_FROM)) {
      if (this.frame.points < Math.max(from, this.crowded ? NAMED_FROM.site : 0)) continue;
      const lettering = this.look.labels[style];
      const size = Math.min(Math.max(lettering.size * this.scale(), TYPE.least * this.density), TYPE.most * this.density);
      Object.assign(pen, { font: fontOf(lettering, size), fillStyle: lettering.colour, lineWidth: (size * lettering.halo) / lettering.size });
      for (const { hex, name, kind } of things.filter(({ lettering = "hex" }) => lettering === style).slice(0, MOST_NAMES)) {
        const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
        const scale = this.#markScale(kind), [x, middle] = this.pixelOf(hex);
        const y = middle + (lettering.below - lettering.size / 2) * scale + size / 2, half = pen.measureText(text).width / 2;
        if (taken.some((other) => Math.abs(other.x - x) < other.half + half + 2 && Math.abs(other.y - y) < (other.size + size) / 2)) continue;
        taken.push({ x, y, half, size });
        pen.strokeText(text, x, y);
        pen.fillText(text, x, y);
      }
    }
  }
}
