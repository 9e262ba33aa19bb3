// The GM's picture, in the tiles that the server cuts and fogs (domains/services/map/pictures/own/tiles.py).

import { meet } from "./hexes.js";

const MOST_KEPT = 80;

export class Picture {
  #tiles = new Map();

  // `arrived` takes the box of the plane that can now be drawn better.
  constructor(arrived) {
    this.arrived = arrived;
  }

  follow(chart) {
    if (chart.tiles_version !== this.chart?.tiles_version) this.#tiles.clear();
    this.chart = chart;
    return this;
  }

  draw(pen, frame, alpha) {
    const { side, finest } = this.chart.tiles, zoom = Math.max(0, Math.min(Math.ceil(Math.log2(frame.pixels) - 0.3), finest));
    const span = side / 2 ** zoom, pixel = (at, start) => Math.round((at - start) * frame.pixels);
    pen.globalAlpha = alpha;
    for (let y = Math.floor(frame.top / span); y * span < frame.bottom; y++) {
      for (let x = Math.floor(frame.left / span); x * span < frame.right; x++) {
        const box = { left: x * span, top: y * span, right: (x + 1) * span, bottom: (y + 1) * span };
        if (!meet(box, this.chart.box)) continue;
        this.#ask(zoom, x, y, box);
        const [left, top] = [pixel(box.left, frame.left), pixel(box.top, frame.top)];
        const part = this.#best(zoom, x, y);
        if (part) pen.drawImage(...part, left, top, pixel(box.right, frame.left) - left, pixel(box.bottom, frame.top) - top);
      }
    }
    pen.globalAlpha = 1;
  }

  #ask(zoom, x, y, box) {
    const key = `${zoom} ${x} ${y}`, { map, viewAs } = this.chart.address;
    let image = this.#tiles.get(key);
    if (!image) {
      // The version keeps the browser from answering with the tile that it had under other fog.
      const query = new URLSearchParams({ zoom, x, y, version: this.chart.tiles_version, ...(viewAs && { view_as: viewAs }) });
      image = Object.assign(new Image(), { src: `${map}/tile.webp?${query}` });
      image.addEventListener("load", () => this.arrived(box));
      image.addEventListener("error", () => this.#tiles.delete(key));
    }
    this.#tiles.delete(key);
    this.#tiles.set(key, image);
    if (this.#tiles.size > MOST_KEPT) this.#tiles.delete(this.#tiles.keys().next().value);
  }

  // Until a tile has come, its part of a coarser one stands in.
  #best(zoom, x, y) {
    for (let up = 0; up <= zoom; up++) {
      const image = this.#tiles.get(`${zoom - up} ${x >> up} ${y >> up}`), size = this.chart.tiles.side / 2 ** up, within = 2 ** up - 1;
      if (image?.complete && image.naturalWidth) return [image, (x & within) * size, (y & within) * size, size, size];
    }
  }
}
