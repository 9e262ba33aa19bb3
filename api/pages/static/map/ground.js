// One tile of the ground, in the passes that domains/services/map/pictures/look.py lists.
// A `frame` is a box of the plane, with its `size` in pixels, and the `pixels` and CSS `points` of a hex's side.

import { EXPLORED, RIVER, ROAD, SEEN } from "./chart.js";
import { fontOf, stamp, wash } from "./figures.js";
import { nameOf, nameable } from "./hexes.js";

// The least side of a hex, in CSS pixels, at which each thing is drawn.
const SYMBOLS = 7, GRID = 10, LINES = 2.2, NUMBERS = 30;
// Over what the players do not know, on a GM's map.
export const FOG = { fill: "#1b2030", alpha: 0.34 };
const BLANK_GRID = { stroke: "#8f7d5c", alpha: 0.2 };

const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
const mixed = (under, over, share) => under.map((own, channel) => own + (over[channel] - own) * share);
const maskOf = (around, test) => around.reduce((mask, cell, side) => (test(cell) ? mask | (1 << side) : mask), 0);
const isUnknown = (features) => !(features & (SEEN | EXPLORED));

function placesIn(chart, frame, wanted) {
  const [[firstColumn, firstRow], [lastColumn, lastRow]] = chart.layout.span(frame), places = [];
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const hex = [column, row], cell = chart.cell(hex);
      if (!wanted(cell, hex)) continue;
      const [x, y] = chart.layout.centre(hex);
      places.push({ hex, cell, x: (x - frame.left) * frame.pixels, y: (y - frame.top) * frame.pixels });
    }
  }
  return places;
}

// From afar a tile has thousands of hexes, each only a few pixels of one colour.
// With `bare`, only what lies over the terrain.
function drawAsPixels(pen, chart, frame, shown, bare) {
  const size = Math.round((frame.size * frame.points) / frame.pixels), image = new ImageData(size, size);
  const pixels = new Uint32Array(image.data.buffer), colours = new Map(), { look, layout } = chart;

  function colourOf(cell) {
    const land = shown.lands && chart.owners.get(cell), features = chart.features[cell];
    const plain = (chart.terrain[cell] << 8) | (features & (SEEN | EXPLORED)), key = land ? plain + land.colour : plain;
    if (colours.has(key)) return colours.get(key);
    let colour = channels(chart.terrainOf(cell).colour), alpha = bare ? 0 : 1;
    const cover = (fill, share) => {
      colour = alpha ? mixed(colour, channels(fill), share) : channels(fill);
      alpha += (1 - alpha) * share;
    };
    if (shown.fog && features & SEEN) cover(look.veil[0].fill, look.veil[0].alpha);
    if (shown.fog && isUnknown(features)) cover(FOG.fill, FOG.alpha);
    if (land) cover(land.colour, 0.4);
    colours.set(key, new Uint32Array(Uint8Array.of(...colour, 255 * alpha).buffer)[0]);
    return colours.get(key);
  }

  // Hexes are taken for bricks, which at this size they cannot be told from.
  const [acrossStart, alongStart] = layout.turned(frame.left, frame.top), [acrossStep, alongStep] = layout.turned(1, size);
  for (let across = 0, lineBefore; across < size; across++) {
    const line = Math.round((acrossStart + (across + 0.5) / frame.points) / 1.5), start = across * acrossStep;
    for (let along = 0, last, colour; along < size; along++) {
      const pixel = start + along * alongStep;
      if (line === lineBefore) {
        pixels[pixel] = pixels[pixel - acrossStep];
        continue;
      }
      const place = Math.round((alongStart + (along + 0.5) / frame.points) / Math.sqrt(3) - (line & 1 ? 0 : 0.5));
      if (place !== last) {
        const cell = chart.cell(layout.turned(line, (last = place)));
        colour = cell < 0 ? 0 : colourOf(cell);
      }
      pixels[pixel] = colour;
    }
    lineBefore = line;
  }
  const small = new OffscreenCanvas(size, size);
  small.getContext("2d").putImageData(image, 0, 0);
  pen.drawImage(small, 0, 0, frame.size, frame.size);
}

function drawTerrain(pen, chart, places, scale) {
  for (const { cell, x, y } of places) stamp(pen, chart.look.ground, x, y, scale, { own: chart.terrainOf(cell).colour, thinnest: 1.6 });
  for (const { hex, cell, x, y } of places) {
    const { symbols, water } = chart.terrainOf(cell), [column, row] = hex;
    stamp(pen, symbols[(column * 7 + row * row + column * row) % 3], x, y, scale);
    if (water) stamp(pen, chart.look.coast[maskOf(around(chart, hex), (each) => each >= 0 && !chart.terrainOf(each).water)], x, y, scale);
  }
}

const around = (chart, hex) => chart.layout.neighbours(hex).map((each) => chart.cell(each));

function drawRivers(pen, chart, places, scale) {
  const { look, features } = chart, flows = (cell) => features[cell] & RIVER && !chart.terrainOf(cell).water;
  for (const { hex, x, y } of places.filter(({ cell }) => flows(cell))) {
    const cells = around(chart, hex), mask = maskOf(cells, flows);
    const mouth = look.mouths[mask].find((side) => chart.terrainOf(cells[side])?.water);
    stamp(pen, look.river[mouth === undefined ? mask : mask | (1 << mouth)], x, y, scale);
    if (mouth !== undefined) stamp(pen, look.estuary[mouth], x, y, scale);
  }
}

function drawRoads(pen, chart, places, scale) {
  const paved = (cell) => chart.features[cell] & ROAD;
  for (const { hex, x, y } of places.filter(({ cell }) => paved(cell))) stamp(pen, chart.look.road[maskOf(around(chart, hex), paved)], x, y, scale);
}

function drawFog(pen, { look, features }, places, scale) {
  wash(pen, look.veil, places.filter(({ cell }) => features[cell] & SEEN), scale);
  wash(pen, [{ ...look.veil[0], ...FOG }], places.filter(({ cell }) => isUnknown(features[cell])), scale);
}

function drawLands(pen, chart, places, scale) {
  const { look, owners } = chart, owned = places.filter(({ cell }) => owners.has(cell));
  for (const land of new Set(owned.map(({ cell }) => owners.get(cell)))) {
    const own = owned.filter(({ cell }) => owners.get(cell) === land);
    wash(pen, look.land, own, scale, { own: land.colour });
    for (const { hex, x, y } of own) {
      stamp(pen, look.border[maskOf(around(chart, hex), (each) => each >= 0 && owners.get(each) !== land)], x, y, scale, { own: land.colour });
    }
  }
}

function drawNumbers(pen, { look }, places, frame, scale) {
  const lettering = look.labels.number, least = (9.5 * frame.pixels) / frame.points;
  Object.assign(pen, { font: fontOf(lettering, Math.max(lettering.size * scale, least)), fillStyle: lettering.colour, textAlign: "center", textBaseline: "middle" });
  for (const { hex, x, y } of places) pen.fillText(nameOf(hex), x, y + lettering.below * scale);
}

function drawFromAfar(pen, chart, frame, shown, drawPicture) {
  const scale = frame.pixels / chart.look.radius;
  const lined = frame.points < LINES ? [] : placesIn(chart, frame, (cell) => cell >= 0 && chart.features[cell] & (ROAD | RIVER));
  drawAsPixels(pen, chart, frame, drawPicture ? {} : shown);
  drawRivers(pen, chart, lined, scale);
  drawPicture?.();
  drawRoads(pen, chart, lined, scale);
  if (drawPicture) drawAsPixels(pen, chart, frame, shown, true);
}

export function drawGround(pen, chart, frame, shown, drawPicture) {
  if (frame.points < SYMBOLS) return drawFromAfar(pen, chart, frame, shown, drawPicture);
  const { look } = chart, scale = frame.pixels / look.radius, places = placesIn(chart, frame, (cell) => cell >= 0);
  if (frame.points >= GRID && !chart.whole) {
    wash(pen, [{ ...look.grid[0], ...BLANK_GRID }], placesIn(chart, frame, (cell, hex) => cell < 0 && nameable(hex)), scale);
  }
  drawTerrain(pen, chart, places, scale);
  drawRivers(pen, chart, places, scale);
  drawPicture?.();
  if (frame.points >= GRID) wash(pen, look.grid, places, scale);
  drawRoads(pen, chart, places, scale);
  if (shown.fog) drawFog(pen, chart, places, scale);
  if (shown.lands) drawLands(pen, chart, places, scale);
  if (shown.numbers && frame.points >= NUMBERS) drawNumbers(pen, chart, places, frame, scale);
}
