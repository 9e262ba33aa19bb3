// A chart in Leaflet. Latitude and longitude are y and x, in sides of a hex. Only what is in view is drawn.

import "../vendor/leaflet/leaflet.js";
import { density, fontOf, newCanvas } from "./figures.js";
import { drawGround } from "./ground.js";
import { meet } from "./hexes.js";
import { Sheet } from "./marks.js";
import { Picture } from "./picture.js";

const TILE = 256, MARGIN = 128;
// A hex's side has 2 ** (zoom / 4) pixels. Steps so fine let a map fill its frame and still be drawn sharp.
const PLANE = {
  ...L.CRS.Simple,
  transformation: new L.Transformation(1, 0, 1, 0),
  scale: (zoom) => 2 ** (zoom / 4),
  zoom: (scale) => 4 * Math.log2(scale),
};
const ZOOM = { least: -24, close: 20, fitted: 23, most: 29 };

const boundsOf = ({ left, top, right, bottom }) => L.latLngBounds([top, left], [bottom, right]);

export class Viewport {
  // `decorate` is given the sheet, to draw what is chosen under the marks. `crown` draws over them.
  decorate = () => {};
  crown = () => {};
  // While terrain is traced, there is no fog over it and the picture is faint.
  shown = { fog: true, lands: true, names: true, numbers: true, picture: true, tracing: false };
  #tiles = new Map();
  #sheet = newCanvas(1);
  #stale = new Set();
  #frame;

  constructor(element, chart, options = {}) {
    const calm = matchMedia("(prefers-reduced-motion)").matches;
    this.element = element;
    this.map = L.map(element, {
      crs: PLANE, maxZoom: ZOOM.most, zoomDelta: 3, wheelPxPerZoomLevel: 18, zoomAnimationThreshold: 12, zoomAnimation: !calm, inertia: !calm,
      fadeAnimation: false, attributionControl: false, keyboard: false, boxZoom: false, tapHold: false, trackResize: false, ...options,
    });
    this.show(chart);
    const Ground = L.GridLayer.extend({ createTile: (place) => this.#newTile(place) });
    const ground = new Ground({ tileSize: TILE, minZoom: ZOOM.least, updateWhenIdle: false, updateWhenZooming: false, updateInterval: 50 });
    ground.on("tileunload", ({ tile }) => this.#tiles.delete(tile));
    // Its maker may try several views before settling on one.
    queueMicrotask(() => ground.addTo(this.map));
    this.overlay = L.svgOverlay(this.#sheet, [[0, 0], [1, 1]]).addTo(this.map);
    this.map.on("zoomend", () => this.redrawMarks());
    this.map.on("drag moveend", () => this.overlay.getBounds().contains(this.map.getBounds()) || this.redrawMarks());
    new ResizeObserver((_, observer) => (element.isConnected ? this.#resize() : this.#close(observer))).observe(element);
    const fonts = Object.values(chart.look.labels).map((lettering) => fontOf(lettering, 12)).filter((font) => !document.fonts.check(font));
    if (fonts.length) Promise.allSettled(fonts.map((font) => document.fonts.load(font))).then(() => this.redraw());
  }

  show(chart) {
    this.chart = chart;
    this.element.style.setProperty("--paper", chart.look.paper);
    this.picture = chart.tiles && (this.picture ?? new Picture((box) => this.redraw(box))).follow(chart);
    this.#limitZoom();
    this.redraw();
  }

  pointOf(hex) {
    return L.latLng(this.chart.layout.centre(hex).reverse());
  }

  hexAt({ lng, lat }) {
    return this.chart.layout.at(lng, lat);
  }

  hexUnder(event) {
    return this.hexAt(this.map.mouseEventToLatLng(event));
  }

  fit(hexes, closest = ZOOM.fitted) {
    const box = hexes ? this.chart.layout.box(hexes, 2.5) : this.chart.box;
    this.map.fitBounds(boundsOf(box), { maxZoom: closest, animate: false });
  }

  // Close enough to read, with the hex in the middle.
  goTo(hex) {
    this.map.setView(this.pointOf(hex), Math.max(this.map.getZoom() ?? 0, ZOOM.close), { animate: false });
  }

  inView(hex) {
    return this.map.getBounds().contains(this.pointOf(hex));
  }

  keepInView(hex) {
    const side = Math.min(1.5 * PLANE.scale(this.map.getZoom()) + 24, this.element.clientHeight / 3);
    this.map.panInside(this.pointOf(hex), { padding: [side, side], animate: false });
  }

  // The ground in a box of the plane, or all of it, at the next frame.
  redraw(box) {
    for (const [tile, frame] of this.#tiles) if (!box || meet(box, frame)) this.#stale.add(tile);
    this.redrawMarks();
  }

  redrawMarks() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      for (const tile of this.#stale) if (this.#tiles.has(tile)) this.#drawTile(tile, this.#tiles.get(tile));
      this.#stale.clear();
      this.#drawSheet();
    });
  }

  #close(observer) {
    observer.disconnect();
    this.map.remove();
  }

  #resize() {
    if (!this.element.clientWidth) return;
    this.map.invalidateSize({ animate: false });
    this.#limitZoom();
  }

  #limitZoom() {
    const { left, top, right, bottom } = this.chart.box, { clientWidth, clientHeight } = this.element;
    const whole = PLANE.zoom(Math.min(clientWidth / (right - left), clientHeight / (bottom - top)));
    this.map.options.minZoom = Math.max(ZOOM.least, Math.min(Math.floor(whole) - 2, 12));
  }

  #newTile({ x, y, z }) {
    const tile = newCanvas(Math.round(TILE * density())), points = PLANE.scale(z), span = TILE / points;
    const frame = { left: x * span, top: y * span, right: (x + 1) * span, bottom: (y + 1) * span, points, pixels: tile.width / span, size: tile.width };
    this.#tiles.set(tile, frame);
    this.#drawTile(tile, frame);
    return tile;
  }

  #drawTile(tile, frame) {
    const pen = tile.getContext("2d"), { picture, fog, tracing } = this.shown;
    pen.clearRect(0, 0, tile.width, tile.height);
    drawGround(pen, this.chart, frame, { ...this.shown, fog: fog && !tracing }, picture && this.picture ? () => this.picture.draw(pen, frame, tracing ? 0.5 : 1) : undefined);
  }

  #drawSheet() {
    const zoom = this.map.getZoom();
    if (zoom === undefined || !this.element.isConnected) return;
    const { min, max } = this.map.getPixelBounds(), points = PLANE.scale(zoom), pixels = points * density();
    const [left, top, right, bottom] = [min.x - MARGIN, min.y - MARGIN, max.x + MARGIN, max.y + MARGIN].map((each) => each / points);
    const frame = { left, top, right, bottom, points, pixels };
    Object.assign(this.#sheet, { width: Math.round((right - left) * pixels), height: Math.round((bottom - top) * pixels) });
    this.overlay.setBounds(boundsOf(frame));
    const sheet = new Sheet(this.#sheet.getContext("2d"), this.chart, frame);
    sheet.ways();
    this.decorate(sheet);
    sheet.marks(this.shown.names);
    this.crown(sheet);
  }
}
