// Stamping the look's figures on a canvas (domains/services/map/pictures/figures.py). All is in its pixels.

// Up to this scale a figure is drawn once and then copied, since a tile may have hundreds of it.
const COPIED = 0.4, REACH = 135, MOST_COPIES = 48;
const paths = new WeakMap(), copies = new WeakMap();

export const density = () => Math.min(devicePixelRatio, 2);

export function newCanvas(width, height = width) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

function pathOf(layer) {
  if (!paths.has(layer)) paths.set(layer, new Path2D(layer.d));
  return paths.get(layer);
}

// With `path`, the figure lends only its paints. No line is thinner than `thinnest`.
export function paint(pen, figure, x, y, scale, { own, path, thinnest = 0.6 } = {}) {
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  pen.lineJoin = "round";
  const alpha = pen.globalAlpha;
  for (const layer of figure) {
    const shape = path ?? pathOf(layer);
    pen.globalAlpha = alpha * (layer.alpha ?? 1);
    if (layer.fill) {
      pen.fillStyle = layer.fill === "own" ? own : layer.fill;
      pen.fill(shape);
    }
    if (layer.stroke) {
      pen.strokeStyle = layer.stroke === "own" ? own : layer.stroke;
      pen.lineWidth = Math.max(layer.width, thinnest / scale);
      pen.lineCap = layer.cap ?? "round";
      pen.setLineDash(layer.dash ?? []);
      pen.stroke(shape);
    }
  }
  pen.restore();
}

export function stamp(pen, figure, x, y, scale, options = {}) {
  if (!figure.length) return;
  if (scale > COPIED) return paint(pen, figure, x, y, scale, options);
  const half = Math.ceil(REACH * scale) + 2, key = `${scale} ${options.own}`;
  if (!copies.has(figure) || copies.get(figure).size > MOST_COPIES) copies.set(figure, new Map());
  const made = copies.get(figure);
  if (!made.has(key)) {
    made.set(key, newCanvas(2 * half));
    paint(made.get(key).getContext("2d"), figure, half, half, scale, options);
  }
  pen.drawImage(made.get(key), Math.round(x) - half, Math.round(y) - half);
}

// One shape in many places, as one path, so that no seam shows between them.
export function wash(pen, figure, places, scale, options = {}) {
  if (!places.length) return;
  const path = new Path2D(), shape = pathOf(figure[0]);
  for (const { x, y } of places) path.addPath(shape, { e: x / scale, f: y / scale });
  paint(pen, figure, 0, 0, scale, { ...options, path });
}

export const fontOf = ({ weight, family }, size) => `${weight} ${size}px "${family}"`;

// A small picture of some figures, for a button.
export function swatch(figures, own, reach = 100, size = 32) {
  const canvas = newCanvas(size * 2);
  for (const figure of figures) paint(canvas.getContext("2d"), figure, size, size, size / reach, { own });
  return Object.assign(canvas, { className: "swatch" });
}
